//! The natural logarithm.

use super::coefficients::{LN_F32, LN_F64};
use super::{Real, hardware, polynomial};

/// Splits `x` into a power of two and `1 + f` in [√½, √2), and takes a polynomial in `f`.
#[inline(always)]
pub(super) fn ln_f32(x: f32) -> f32 {
    const SQRT_HALF: u32 = 0x3f35_04f3;
    // The exponent stays where it is in the word, which saves a shift.
    const LN_2_SCALED: f32 = core::f32::consts::LN_2 / (1 << 23) as f32;
    let exponent = x.to_bits().wrapping_sub(SQRT_HALF) & 0xff80_0000;
    let f = f32::from_bits(x.to_bits().wrapping_sub(exponent)) - 1.0;
    let ln_mantissa = Real::mul_add(polynomial(&LN_F32, f) * f, f, f);
    Real::mul_add(exponent as i32 as f32, LN_2_SCALED, ln_mantissa)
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
