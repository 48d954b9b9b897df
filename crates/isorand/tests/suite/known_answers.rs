//! The known-answer file, on every back end.

use isorand::distributions::Bits;
use isorand::engines::{Philox, Xoroshiro128p};
use isorand::{Cpu, Device, Generator, Simd, check};
use rand::{Rng, RngExt, SeedableRng};

pub fn assert_all_pass(device: &Device) {
    let outcomes = check::run(device);
    assert!(outcomes.len() > 75);
    let failed: Vec<_> = outcomes.iter().filter(|outcome| outcome.result.is_err()).collect();
    assert!(failed.is_empty(), "{device}: {failed:#?}");
}

#[test]
fn every_simd_level() {
    for simd in Simd::available() {
        assert_all_pass(&Device::Cpu(Cpu::new().with_simd(simd).unwrap()));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu() {
    assert_all_pass(&Device::Cuda(crate::devices::gpu()));
}

#[test]
fn the_philox_engine_reads_the_bulk_stream() {
    let mut rng = Generator::with_subsequence(9, 4);
    rng.advance(5).unwrap();
    let mut engine = Philox::new(9, 4, 5);
    let words: Vec<_> = (0..21).map(|_| engine.next_u32()).collect();
    assert_eq!(words, rng.vec::<u32>(Bits, 21).unwrap());

    let seed = (9u128 | 4 << 64).to_le_bytes();
    assert_eq!(Philox::from_seed(seed), Philox::new(9, 4, 0));
    // Random123's first vector.
    assert_eq!(Philox::seed_from_u64(0).next_u64(), 0xe169_c58d_6627_e8d5);
}

#[test]
fn rand_draws_numbas_uniforms_from_xoroshiro() {
    let mut engine = Xoroshiro128p::seed_from_u64(1);
    let drawn = [(); 3].map(|()| engine.random::<f64>() as f32);
    assert_eq!(drawn, [0.133_123_14, 0.378_059_7, 0.230_551_7]);
}
