//! Raw random words.

use super::{Distribution, ParameterError, Parameterized};
use crate::Tag;
use crate::engines::pairs;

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
}

impl Distribution<u64> for Bits {
    type Block = [u64; 2];
    const TAG: Tag = Tag::BITS_U64;

    #[inline(always)]
    fn block(&self, words: [u32; 4]) -> Self::Block {
        pairs(words)
    }
}

impl Parameterized for Bits {
    const NAME: &str = "bits";
    const ABOUT: &str = "Raw random words";

    fn from_parameters(_: &[f64]) -> Result<Self, ParameterError> {
        Ok(Self)
    }
}
