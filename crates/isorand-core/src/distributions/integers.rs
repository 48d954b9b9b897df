//! Integers in a range, by multiplication and rejection.[^1]
//!
//! [^1]: Lemire, "Fast random integer generation in an interval", 2019.

use crate::Rng;

/// A try is rejected less than half the time, so this many all fail once in 2^128 draws.
const MOST_TRIES: u32 = 128;

/// An integer in [0, `span`), for a `span` of at least 1. Spans below 2^32 take narrow words.
#[inline(always)]
pub(crate) fn below(span: u64, rng: &mut Rng) -> u64 {
    match u32::try_from(span) {
        Ok(narrow) => unbiased(
            span,
            || (narrow.wrapping_neg().checked_rem(narrow)).unwrap_or(0).into(),
            || {
                let product = u64::from(rng.bits()) * span;
                (product >> 32, product & 0xffff_ffff)
            },
        ),
        Err(_) => unbiased(
            span,
            || span.wrapping_neg() % span,
            || {
                let product = u128::from(rng.wide_bits()) * u128::from(span);
                ((product >> 64) as u64, product as u64)
            },
        ),
    }
}

/// `scaled` gives the high and low half of a word times `span`. Low halves below `surplus`, the
/// number of words modulo `span`, would favour some values; it takes a division, so it waits
/// until one is small enough to matter.
#[inline(always)]
fn unbiased(span: u64, surplus: impl Fn() -> u64, mut scaled: impl FnMut() -> (u64, u64)) -> u64 {
    let (mut value, mut low) = scaled();
    if low < span {
        let (surplus, mut tries) = (surplus(), 1);
        while low < surplus && tries < MOST_TRIES {
            (value, low) = scaled();
            tries += 1;
        }
    }
    value
}
