//! Elementary functions that give the same bits everywhere.
//!
//! A platform's `log`, `sin` and `cos` differ from the next one's in the last bit. These use only
//! +, ×, ÷, FMA and square root, which IEEE 754 defines exactly.

mod coefficients;
mod log;
mod real;
mod trig;

#[cfg_attr(target_arch = "nvptx64", path = "nvptx.rs")]
#[cfg_attr(not(target_arch = "nvptx64"), path = "host.rs")]
mod hardware;

#[doc(hidden)]
pub use hardware::{divide_f64, rolled};
pub(crate) use hardware::{
    mask_and_set, mul_wide, round_top_53_bits, truncate_u32, unit_f32, xor_masked, xor3,
};
pub use log::minus_two_ln_abs;
pub use real::Real;
pub use trig::{fold_turns, sin_cos_pi};

/// The least argument of [`Real::sqrt`], 2^-60. Its arguments lie below the reciprocal of this.
pub const SQRT_LEAST: f32 = 1.0 / (1u64 << 60) as f32;

/// The natural logarithm of a positive, normal, finite `x`, within 2 ulp.
///
/// Call this and not `x.ln()`, which on a concrete type is the platform's.
#[inline(always)]
pub fn ln<T: Real>(x: T) -> T {
    x.ln()
}

/// `x`, held down to `limit`. Unlike `min`, a comparison treats zeros and NaN alike everywhere.
#[inline(always)]
pub(crate) fn at_most<T: Real>(x: T, limit: T) -> T {
    if x < limit { x } else { limit }
}

/// `x`, held up to `limit`.
#[inline(always)]
pub(crate) fn at_least<T: Real>(x: T, limit: T) -> T {
    if x > limit { x } else { limit }
}

/// The polynomial with these coefficients, lowest power first, by Horner's rule.
#[inline(always)]
fn polynomial<T: Real>(coefficients: &[T], x: T) -> T {
    let highest = coefficients.len() - 1;
    let mut sum = coefficients[highest];
    for power in (0..highest).rev() {
        sum = sum.mul_add(x, coefficients[power]);
    }
    sum
}
