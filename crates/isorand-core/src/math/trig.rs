//! Sine and cosine.

use super::{Real, polynomial_within};

/// sin(πx) and cos(πx) for |x| ≤ ½, each within 2 ulp of 1 of the true value.
///
/// The other half of the circle is these two negated, so no quadrant needs them swapped.
#[inline(always)]
pub fn sin_cos_pi<T: Real>(x: T) -> (T, T) {
    // In terms of `w` every coefficient is positive and the cosine's zeros are exact.
    let w = x.mul_add(-x, T::from(0.25));
    (x * polynomial_within::<T, 8>(T::SIN, w), w * polynomial_within::<T, 8>(T::COS, w))
}

/// Splits an angle of 0 to 1 turns, exactly, into an argument for [`sin_cos_pi`] and a word whose
/// top bit says that the results are to be negated.
#[inline(always)]
pub fn fold_turns(turns: f32) -> (f32, u32) {
    // Adding 2^23 leaves the nearest whole number of half turns in the low bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let rounded = Real::mul_add(turns, 2.0, ROUNDER);
    (Real::mul_add(turns, 2.0, ROUNDER - rounded), rounded.to_bits() << 31)
}
