//! Checkpoints carry on exactly, and damaged ones are refused.

use isorand::distributions::StandardUniform;
use isorand::engines::*;
use isorand::{
    Checkpoint, Device, EngineName, Error, Generator, Rng, Sequence, Sobol, StateWords, States,
    Subsequences,
};
use proptest::prelude::*;

use crate::devices::seeded_runner;

/// Files that Python wrote, which every release must read.
macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../../tests/vectors/checkpoints/1/", $name, ".bin"))
            .as_slice()
    };
}

fn fixtures() -> [(&'static [u8], Checkpoint); 5] {
    let mut rng = Generator::with_subsequence(u64::MAX, 2);
    rng.advance(10).unwrap();
    rng.spawn(3).unwrap();
    let mut sequence = Sequence::with_subsequence(EngineName::Xorwow, 7, 2).unwrap();
    sequence.advance(10).unwrap();
    let mut sobol = Sobol::scrambled(3, 7).unwrap();
    sobol.advance(10).unwrap();
    let states = States::<Xoroshiro128p>::new(&Device::default(), 3, 7, 0).unwrap();
    let rngs = [0, 1].map(|thread| Rng::new(7, thread, 0));
    [
        (fixture!("generator"), rng.into()),
        (fixture!("sequence"), sequence.into()),
        (fixture!("sobol"), sobol.into()),
        (fixture!("xoroshiro128p"), states.to_words().unwrap().into()),
        (fixture!("rng"), StateWords::from(&rngs[..]).into()),
    ]
}

fn reason(bytes: &[u8]) -> String {
    Checkpoint::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn fixtures_are_read_and_written_alike() {
    for (bytes, checkpoint) in fixtures() {
        assert_eq!(checkpoint.to_bytes(), bytes);
        assert_eq!(Checkpoint::from_bytes(bytes).unwrap().to_bytes(), bytes);
    }
    let words = StateWords::try_from(Checkpoint::from_bytes(fixture!("rng")).unwrap()).unwrap();
    assert_eq!(words.to_rngs().unwrap()[1].bits(), Rng::new(7, 1, 0).bits());
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused() {
    for (bytes, _) in fixtures() {
        for place in 0..bytes.len() {
            assert!(Checkpoint::from_bytes(&bytes[..place]).is_err());
            for bit in 0..8 {
                let mut damaged = bytes.to_vec();
                damaged[place] ^= 1 << bit;
                assert!(Checkpoint::from_bytes(&damaged).is_err());
            }
        }
        assert!(reason(&bytes[..bytes.len() - 1]).contains("damaged or cut short"));
        assert!(reason(&[b"isorand 2", &bytes[9..]].concat()).contains("format 2"));
    }
}

#[test]
fn property_a_good_checksum_over_nonsense_is_read_or_refused() {
    let edits =
        prop::collection::vec((any::<prop::sample::Index>(), "[0-9a-z\"{}:,.\n-]{0,3}"), 1..4);
    let run = seeded_runner(5000).run(&(0..5usize, edits), |(number, edits)| {
        static FILES: [&[u8]; 5] = [
            fixture!("generator"),
            fixture!("sequence"),
            fixture!("sobol"),
            fixture!("xoroshiro128p"),
            fixture!("rng"),
        ];
        let mut bytes = FILES[number][..FILES[number].len() - 4].to_vec();
        for (place, text) in edits {
            let place = place.index(bytes.len());
            bytes.splice(place..=place, text.bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        match Checkpoint::from_bytes(&bytes) {
            Ok(read) => prop_assert_eq!(
                Checkpoint::from_bytes(&read.to_bytes()).unwrap().to_bytes(),
                read.to_bytes()
            ),
            Err(error) => prop_assert!(matches!(error, Error::Checkpoint(_))),
        }
        Ok(())
    });
    run.unwrap();
}

#[test]
fn a_file_carries_on_and_another_kind_is_refused() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Generator::new(3));
    let path = folder.path().join("run.checkpoint");
    for _ in 0..2 {
        rng.advance(7).unwrap();
        Checkpoint::from(rng.clone()).save(&path).unwrap();
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let read = Checkpoint::load(&path).unwrap();
    assert!(Sobol::try_from(read.clone()).unwrap_err().to_string().contains("holds a generator"));
    assert_eq!(
        Generator::try_from(read).unwrap().vec::<f64>(StandardUniform, 9),
        rng.vec(StandardUniform, 9)
    );
}

on_each_device! {
    fn states_move_between_devices(device) {
        macro_rules! of_each {
            ($($name:ident: $engine:ident,)*) => {$(
                for (from, to, len) in [(device, &Device::default(), 1001), (&Device::default(), device, 1001), (device, device, 0)] {
                    let draws = $engine::SUBSEQUENCE_LOG2.is_none().then_some(99);
                    let states = States::<$engine>::of(from, Subsequences::new(len, 5, 2, draws).unwrap()).unwrap();
                    let bytes = Checkpoint::from(states.to_words().unwrap()).to_bytes();
                    let words = Checkpoint::from_bytes(&bytes).unwrap().try_into().unwrap();
                    assert!(States::<$engine>::restore(to, &words).unwrap().to_vec() == states.to_vec());
                    assert!(words.to_rngs().is_err());
                }
            )*};
        }
        isorand_core::for_each_thread_engine!(of_each);
        let xorwow = States::<Xorwow>::new(device, 2, 1, 0).unwrap().to_words().unwrap();
        assert!(States::<Mrg32k3a>::restore(device, &xorwow).is_err());
    }
}
