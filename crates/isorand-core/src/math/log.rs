//! The natural logarithm.

use super::coefficients::{LN_F32, LN_F64};
use super::{Real, hardware, polynomial};

const SQRT_HALF_F32: u32 = 0x3f35_04f3;
/// Exponents stay where they are in the word, which saves a shift.
const LN_2_SCALED: f32 = core::f32::consts::LN_2 / (1 << 23) as f32;

/// Splits `x` into a power of two and `1 + f` in [√½, √2), and takes a polynomial in `f`.
#[inline(always)]
pub(super) fn ln_f32(x: f32) -> f32 {
    let exponent = x.to_bits().wrapping_sub(SQRT_HALF_F32) & 0xff80_0000;
    let mantissa = f32::from_bits(x.to_bits().wrapping_sub(exponent));
    Real::mul_add(exponent as i32 as f32, LN_2_SCALED, ln_1p_times(mantissa - 1.0, 1.0))
}

/// How many doublings bring a normal `x` no larger than 1 to [√½, √2), as an exponent's bits.
/// Counting down from 1 keeps them clear of the sign bit.
#[inline(always)]
fn doublings(x: f32) -> u32 {
    (SQRT_HALF_F32 + 0x7f_ffff).wrapping_sub(x.to_bits()) & 0x7f80_0000
}

/// Exactly `-2 * ln(|x|)`, for a normal `x` no larger than 1, in as few instructions as `ln` alone.
#[inline(always)]
pub fn minus_two_ln_abs(x: f32) -> f32 {
    let doublings = doublings(x);
    let mantissa = hardware::abs_f32(f32::from_bits(x.to_bits().wrapping_add(doublings)));
    let of_mantissa = ln_1p_times(Real::mul_add(mantissa, -2.0, 2.0), -2.0);
    Real::mul_add(doublings as i32 as f32, 2.0 * LN_2_SCALED, of_mantissa)
}

/// ln(`whole` - `x`), where `whole` is 0 or 1 and the difference is normal and at most 1. It keeps
/// its relative accuracy near 1, where the subtraction would round most of `x` away.
#[inline(always)]
pub fn ln_difference<T: Real>(whole: T, x: T) -> T {
    let rest = whole - x;
    if !T::IS_F32 {
        return rest.ln() - (x - (whole - rest));
    }
    let (doublings, [whole, x]) = (doublings(rest.to_f32()), [whole.to_f32(), x.to_f32()]);
    let scale = f32::from_bits(1f32.to_bits() + doublings);
    let f = Real::mul_add(-x, scale, Real::mul_add(whole, scale, -1.0));
    Real::mul_add(doublings as i32 as f32, -LN_2_SCALED, ln_1p_times(f, 1.0)).into()
}

/// `factor` ln(1 + f), given `factor` f. It is a constant power of two or its negative, and goes
/// into the coefficients, so it changes no rounding and costs nothing.
#[inline(always)]
fn ln_1p_times(scaled: f32, factor: f32) -> f32 {
    let (mut coefficients, mut divisor) = (LN_F32, 1.0);
    for coefficient in &mut coefficients {
        divisor *= factor;
        *coefficient /= divisor;
    }
    Real::mul_add(polynomial(&coefficients, scaled) * scaled, scaled, scaled)
}

/// The same split, then a series in `s = f / (2 + f)`: 7 terms, where one in `f` would need 20.
#[inline(always)]
pub(super) fn ln_f64(x: f64) -> f64 {
    // High halves only, so that a GPU needs no carry from the low ones.
    const SQRT_HALF: u32 = 0x3fe6_a09e;
    const ONE: u32 = 0x3ff0_0000;
    const TWO_TO_52: f64 = (1u64 << 52) as f64;
    let shifted = hardware::add_to_high_half(x.to_bits(), ONE - SQRT_HALF);
    // AVX2 cannot convert 64-bit integers, but one can be planted in a mantissa.
    let exponent = f64::from_bits(TWO_TO_52.to_bits() | shifted >> 52) - (TWO_TO_52 + 1023.0);
    let mantissa = f64::from_bits(hardware::add_to_high_half(shifted & ((1 << 52) - 1), SQRT_HALF));
    let f = mantissa - 1.0;
    let s = hardware::divide_f64(f, mantissa + 1.0);
    // 2s = f - sf, and that form damps the rounding error of `s`.
    let ln_mantissa = Real::mul_add(Real::mul_add(polynomial(&LN_F64, s * s), s * s, -f), s, f);
    Real::mul_add(exponent, core::f64::consts::LN_2, ln_mantissa)
}

/// Whether a logarithm is so far below 0 that two which round to it are almost surely far apart.
#[inline(always)]
pub fn is_coarse_log<T: Real>(log: T) -> bool {
    log < super::by_width(-((1u64 << 28) as f64), -((1u64 << 57) as f64))
}

/// ln(1 + `x`) for `x` above -1, with its relative accuracy kept near 0.
#[inline(always)]
pub fn ln_1p<T: Real>(x: T) -> T {
    let sum = T::from(1.0) + x;
    sum.ln() + (x - (sum - T::from(1.0))) / sum
}
