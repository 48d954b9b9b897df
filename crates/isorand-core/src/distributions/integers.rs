//! Integers in a range, by multiplication and rejection.[^1]
//!
//! [^1]: Lemire, "Fast random integer generation in an interval", 2019.

use crate::Rng;
use crate::math::rolled;

/// A try is rejected less than half the time, so this many all fail once in 2^128 draws.
const MOST_TRIES: u32 = 128;

/// A source of numbers that are exactly uniform.
pub(crate) trait Digits: Sized {
    /// At most 2^32.
    const RADIX: u64;

    /// A number below [`Self::RADIX`].
    fn next_digit(&mut self) -> u32;

    /// 64 bits.
    fn next_wide(&mut self) -> u64;

    /// 64 bits where the radix is not 2^32: numbers of 22, 21 and 21 bits, highest first.
    #[inline(always)]
    fn wide_from_digits(&mut self) -> u64 {
        let mut wide = 0;
        for part in 0..rolled(3) {
            let bits = 21 + u32::from(part == 0);
            wide = wide << bits | below_radix(1 << bits, self);
        }
        wide
    }
}

/// An integer in [low, high), or [`Rng::NO_INTEGER`] if there is none.
#[inline(always)]
pub(crate) fn integer_between<D: Digits>(low: i64, high: i64, digits: &mut D) -> i64 {
    if high <= low {
        return Rng::NO_INTEGER;
    }
    let span = high.abs_diff(low);
    let offset =
        if span < D::RADIX { below_radix(span as u32, digits) } else { below_wide(span, digits) };
    low.wrapping_add_unsigned(offset)
}

#[inline(always)]
fn below_radix<D: Digits>(span: u32, digits: &mut D) -> u64 {
    unbiased(
        span.into(),
        || ((D::RADIX as u32).wrapping_sub(span).checked_rem(span)).unwrap_or(0).into(),
        #[inline(always)]
        || {
            let product = u64::from(digits.next_digit()) * u64::from(span);
            (product / D::RADIX, product % D::RADIX)
        },
    )
}

#[inline(always)]
fn below_wide(span: u64, digits: &mut impl Digits) -> u64 {
    unbiased(
        span,
        || span.wrapping_neg() % span,
        #[inline(always)]
        || {
            let product = u128::from(digits.next_wide()) * u128::from(span);
            ((product >> 64) as u64, product as u64)
        },
    )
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
