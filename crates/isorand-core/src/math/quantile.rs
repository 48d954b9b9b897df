//! The inverse of the normal distribution function, in Giles's variables.[^1]
//!
//! [^1]: Giles, "Approximating the erfinv function", 2010.

use super::coefficients::QUANTILE_ROUGH_F32;
use super::{Real, by_width, polynomial, polynomial_within, real, rough_ln};

/// One tail in a thousand is deeper.
const MIDDLE_DEPTH: f64 = 6.25;

/// The z ≥ 0 beyond which a standard normal falls with probability `tail`, which is in [2^-33, ½]
/// for `f32` and in [2^-65, ½] for `f64`.
#[inline(always)]
pub fn normal_quantile<T: Real>(tail: T) -> T {
    let w = depth(tail);
    let factor = match is_middle(w) {
        true => middle_factor(w),
        false => polynomial_within::<T, 30>(T::QUANTILE[1], w.sqrt() - by_width(3.625, 4.5625)),
    };
    between(tail) * factor
}

/// Giles's w.
#[inline(always)]
pub(crate) fn depth<T: Real>(tail: T) -> T {
    let twice = tail + tail;
    -(twice * (real::<T>(2.0) - twice)).ln()
}

#[inline(always)]
fn middle_factor<T: Real>(depth: T) -> T {
    polynomial_within::<T, 30>(T::QUANTILE[0], depth - real(MIDDLE_DEPTH / 2.0))
}

/// Whether a depth is shallow enough for [`middle_quantile`].
#[inline(always)]
pub(crate) fn is_middle<T: Real>(depth: T) -> bool {
    depth < real(MIDDLE_DEPTH)
}

/// The same quantile with no branch, given the depth.
#[inline(always)]
pub(crate) fn middle_quantile(tail: f64, depth: f64) -> f64 {
    between(tail) * middle_factor(depth)
}

/// The probability between the two tails.
#[inline(always)]
fn between<T: Real>(tail: T) -> T {
    real::<T>(1.0) - (tail + tail)
}

/// Roughly -w, the first half of [`rough_normal_quantile`]. A CPU does better with each in a loop
/// of its own.
#[inline(always)]
pub(crate) fn rough_depth(tail: f32) -> f32 {
    rough_ln(tail * Real::mul_add(tail, -4.0, 4.0))
}

/// The quantile z of a `tail` of at least 2^-16, to within 2^-20 (1 + z).
#[inline(always)]
pub(crate) fn rough_normal_quantile(tail: f32, depth: f32) -> f32 {
    Real::mul_add(tail, -2.0, 1.0) * polynomial(&QUANTILE_ROUGH_F32, -4.875 - depth)
}
