//! Raw random words.

use super::Distribution;
use super::parameters::without_parameters;
use crate::engines::pairs;
use crate::engines::serial::AnySerial;
use crate::{Rng, Tag};

/// Every bit pattern of a `u32` or a `u64`, equally likely.
///
/// The `u32` form is the standard Philox4x32-10 stream, word for word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bits;

impl Distribution<u32> for Bits {
    type Block = [u32; 4];
    const TAG: Tag = Tag::BITS_U32;

    #[inline(always)]
    fn block(&self, words: [u32; 4]) -> Self::Block {
        words
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> u32 {
        rng.bits()
    }

    fn serial(&self) -> Option<AnySerial> {
        Some(AnySerial::BitsU32)
    }
}

impl Distribution<u64> for Bits {
    type Block = [u64; 2];
    const TAG: Tag = Tag::BITS_U64;

    #[inline(always)]
    fn block(&self, words: [u32; 4]) -> Self::Block {
        pairs(words)
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> u64 {
        rng.wide_bits()
    }

    fn serial(&self) -> Option<AnySerial> {
        Some(AnySerial::BitsU64)
    }
}

without_parameters!(Bits, "bits", "Raw random words");
