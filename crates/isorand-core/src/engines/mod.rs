//! Sources of random bits.

pub mod philox;
mod sfc32;
mod xoroshiro128p;

pub use philox::Philox;
pub use sfc32::Sfc32;
pub use xoroshiro128p::Xoroshiro128p;

/// The low and the high half of a word.
#[inline(always)]
pub(crate) fn split(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

/// The word with these halves.
#[inline(always)]
pub(crate) fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// Four words read as two wide ones, low halves first.
#[inline(always)]
pub(crate) fn pairs(words: [u32; 4]) -> [u64; 2] {
    [join(words[0], words[1]), join(words[2], words[3])]
}

/// The inverse of [`pairs`].
#[inline(always)]
pub(crate) fn halves(words: [u64; 2]) -> [u32; 4] {
    let ([a, b], [c, d]) = (split(words[0]), split(words[1]));
    [a, b, c, d]
}
