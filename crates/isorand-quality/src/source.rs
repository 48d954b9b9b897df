//! The streams of words that can be tested.

use anyhow::Result;
use clap::ValueEnum;
use isorand::engines::{Engine, Xoroshiro128p};
use isorand::{Device, Rng, States};

/// Neighbouring subsequences that take turns, a word each, as the threads of a kernel do.
pub const INTERLEAVED: usize = 4096;

/// Writes the next word of every subsequence.
pub type Words = Box<dyn FnMut(&mut [u32; INTERLEAVED])>;

#[derive(Clone, Copy, ValueEnum)]
pub enum Source {
    /// `Rng`, subsequences 0 to 4095 interleaved
    Rng,
    /// The lowest bits of one xoroshiro128+ state, which are linear: Crush must fail them
    XoroshiroLowBits,
}

impl Source {
    pub fn words(self, seed: u64) -> Result<Words> {
        Ok(match self {
            Self::Rng => {
                let mut rngs: Vec<_> =
                    (0..INTERLEAVED as u64).map(|k| Rng::new(seed, k, 0)).collect();
                Box::new(move |words| {
                    words.iter_mut().zip(&mut rngs).for_each(|(w, rng)| *w = rng.bits())
                })
            }
            Self::XoroshiroLowBits => {
                let mut state =
                    States::<Xoroshiro128p>::new(&Device::default(), 1, seed, 0)?.to_vec()?[0];
                // TestU01 reads a word from the top down.
                Box::new(move |words| words.fill_with(|| (state.bits() as u32).reverse_bits()))
            }
        })
    }
}
