//! The inverse of the normal distribution function, in Giles's variables.[^1]
//!
//! [^1]: Giles, "Approximating the erfinv function", 2010.

use super::{Real, by_width, polynomial, real};

/// The z ≥ 0 beyond which a standard normal falls with probability `tail`, which is in [2^-33, ½]
/// for `f32` and in [2^-65, ½] for `f64`.
#[inline(always)]
pub fn normal_quantile<T: Real>(tail: T) -> T {
    let twice = tail + tail;
    let w = -(twice * (real::<T>(2.0) - twice)).ln();
    let factor = if w < real(6.25) {
        polynomial(T::QUANTILE[0], w - real(3.125))
    } else {
        polynomial(T::QUANTILE[1], w.sqrt() - by_width(3.625, 4.5625))
    };
    (real::<T>(1.0) - twice) * factor
}
