//! A sequential generator for one thread of a kernel.

use crate::Tag;
use crate::engines::Sfc32;

/// A sequential generator for one thread of a kernel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rng {
    engine: Sfc32,
}

impl Rng {
    /// The generator at this address, for the price of one Philox block.
    #[inline(always)]
    pub fn new(seed: u64, subsequence: u64, position: u64) -> Self {
        Self { engine: Sfc32::from_words(Tag::RNG.words(seed, subsequence, position)) }
    }

    /// The next raw word.
    #[inline(always)]
    pub fn bits(&mut self) -> u32 {
        self.engine.bits()
    }
}
