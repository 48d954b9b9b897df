//! Elementary functions that give the same bits everywhere.
//!
//! A platform's `log`, `sin` and `cos` differ from the next one's in the last bit. These use only
//! +, ×, ÷, FMA and square root, which IEEE 754 defines exactly.
//!
//! The rough functions are the exception. They serve only to foresee what the others would decide,
//! where the margin is wider than their errors, and so change no value.

mod coefficients;
mod exp;
mod halves;
mod log;
mod quantile;
mod real;
mod trig;

#[cfg_attr(target_arch = "nvptx64", path = "nvptx.rs")]
#[cfg_attr(not(target_arch = "nvptx64"), path = "host.rs")]
mod hardware;

pub use exp::{exp, exp_in_range, exp_m1};
pub use halves::HalfFloat;
pub(crate) use hardware::load;
pub(crate) use hardware::{
    TAKES_SHORTCUTS, mask_and_set, mul_wide, rough_exp, rough_ln, rough_reciprocal,
    rough_reciprocal_root, round_top_53_bits, scale_to, truncate_u32, unit_f32, xor_masked, xor3,
};
#[doc(hidden)]
pub use hardware::{divide_f64, rolled};
pub(crate) use log::{begin_ln, finish_ln};
pub use log::{is_coarse_log, ln_1p, minus_ln_fraction, minus_two_ln_abs};
pub use quantile::normal_quantile;
pub(crate) use quantile::{depth, is_middle, middle_quantile, rough_depth, rough_normal_quantile};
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

/// A constant in either width.
#[inline(always)]
pub(crate) fn real<T: Real>(x: f64) -> T {
    T::nearest(x)
}

/// One constant for `f32` and another for `f64`.
#[inline(always)]
pub(crate) fn by_width<T: Real>(narrow: f64, wide: f64) -> T {
    T::nearest(if T::IS_F32 { narrow } else { wide })
}

/// 2^-`exponent`.
pub(crate) const fn half_to(exponent: u32) -> f64 {
    1.0 / (1u128 << exponent) as f64
}

/// The whole number nearest to `x`, whose size is below 2^51.
#[inline(always)]
pub(crate) fn round(x: f64) -> f64 {
    x + ROUNDER - ROUNDER
}

/// The same as an integer. Unlike `as`, AVX2 can vectorise it.
#[inline(always)]
pub(crate) fn to_integer(x: f64) -> i64 {
    (x + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed()
}

/// Adding this leaves the nearest whole number in the low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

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
pub(crate) fn polynomial<T: Real, const N: usize>(coefficients: &[T; N], x: T) -> T {
    polynomial_within::<T, N>(coefficients, x)
}

/// The same for at most `MOST` coefficients.
#[inline(always)]
pub(crate) fn polynomial_within<T: Real, const MOST: usize>(coefficients: &[T], x: T) -> T {
    let highest = coefficients.len() - 1;
    let mut sum = coefficients[highest];
    crate::unrolled_below::<MOST>(
        highest,
        #[inline(always)]
        |below| sum = sum.mul_add(x, coefficients[highest - 1 - below]),
    );
    sum
}
