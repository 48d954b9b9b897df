//! A checkpoint is refused, or else it is saved as it was read and carries on.

#![no_main]

use isorand::distributions::StandardUniform;
use isorand::engines::{Engine, Mrg32k3a};
use isorand::{Address, Checkpoint, Device, Dtype, Error, States};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes);
    // No mutation would find its own checksum.
    let body = &bytes[..bytes.len().saturating_sub(4)];
    read(&[body, &crc32fast::hash(body).to_le_bytes()].concat());
});

fn read(bytes: &[u8]) {
    let checkpoint = match Checkpoint::from_bytes(bytes) {
        Ok(checkpoint) => checkpoint,
        Err(error) => return assert!(matches!(error, Error::Checkpoint(_))),
    };
    let saved = checkpoint.to_bytes();
    assert_eq!(Checkpoint::from_bytes(&saved).expect("it was just saved").to_bytes(), saved);

    let cpu = Device::default();
    let uniforms: isorand::Result<Vec<f64>> = match checkpoint {
        Checkpoint::Generator(mut rng) => rng.vec(StandardUniform, 9),
        Checkpoint::Sequence(mut sequence) => sequence.vec(StandardUniform, 9),
        Checkpoint::Sobol(mut sobol) => {
            let mut point = vec![0.0; sobol.dimensions()];
            let drawn = sobol.draw(1, Dtype::F64, false, |sampler| {
                sampler.fill_bytes(&cpu, Address::default(), bytemuck::cast_slice_mut(&mut point))
            });
            drawn.map(|()| point)
        }
        // The one engine whose words can lie outside its range.
        Checkpoint::States(words) => match States::<Mrg32k3a>::restore(&cpu, &words) {
            Ok(states) => {
                states.to_vec().map(|mut all| all.iter_mut().map(Engine::uniform).collect())
            }
            Err(_) => return drop(words.to_rngs()),
        },
        _ => unreachable!("this target lacks a kind of checkpoint"),
    };
    match uniforms {
        Ok(uniforms) => assert!(uniforms.iter().all(|uniform| (0.0..1.0).contains(uniform))),
        Err(error) => assert!(error.to_string().contains("end"), "{error}"),
    }
}
