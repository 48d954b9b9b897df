//! The natural logarithm.

use super::coefficients::{LN_BELOW_ONE_F32, LN_F32, LN_F64};
use super::{Real, half_to, hardware, polynomial};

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

/// Exactly `-2 * ln(|x|)`, for a normal `x` no larger than 1, in as few instructions as `ln` alone.
#[inline(always)]
pub fn minus_two_ln_abs(x: f32) -> f32 {
    // Counting down from 1 keeps the exponent clear of the sign bit.
    let doublings = (SQRT_HALF_F32 + 0x7f_ffff).wrapping_sub(x.to_bits()) & 0x7f80_0000;
    let twice_mantissa = f32::from_bits(x.to_bits().wrapping_add(doublings).wrapping_add(1 << 23));
    let of_mantissa = ln_1p_times(2.0 - hardware::abs_f32(twice_mantissa), -2.0);
    Real::mul_add(doublings as i32 as f32, 2.0 * LN_2_SCALED, of_mantissa)
}

/// -ln(`word` / 2^32) for a word above 0, with its relative accuracy kept near 0.
///
/// Shifted to the top and read as signed, the word is its mantissa less 1, so no subtraction rounds it.
#[inline(always)]
pub fn minus_ln_fraction(word: u32) -> f32 {
    let doublings = hardware::leading_zeros(word);
    let f = (word << (doublings % 32)) as i32 as f32 * half_to(32) as f32;
    let of_mantissa = Real::mul_add(polynomial(&LN_BELOW_ONE_F32, f) * f, f, f);
    Real::mul_add(doublings as i32 as f32, core::f32::consts::LN_2, -of_mantissa)
}

/// `factor` × ln(1 + x), given `f` = `factor` × x. That constant, a power of two or its negative,
/// goes into the coefficients, and so changes no rounding and costs nothing.
#[inline(always)]
fn ln_1p_times(f: f32, factor: f32) -> f32 {
    let (mut coefficients, mut divisor) = (LN_F32, 1.0);
    for coefficient in &mut coefficients {
        divisor *= factor;
        *coefficient /= divisor;
    }
    Real::mul_add(polynomial(&coefficients, f) * f, f, f)
}

/// The same split, then a series in `s = f / (2 + f)`: 7 terms, where one in `f` would need 20.
#[inline(always)]
pub(super) fn ln_f64(x: f64) -> f64 {
    finish_ln(begin_ln(x))
}

/// The exponent, `f` and `s`. A CPU does better with this half in a loop of its own.
#[inline(always)]
pub(crate) fn begin_ln(x: f64) -> [f64; 3] {
    // High halves only, so that a GPU needs no carry from the low ones.
    const SQRT_HALF: u32 = 0x3fe6_a09e;
    const ONE: u32 = 0x3ff0_0000;
    const TWO_TO_52: f64 = (1u64 << 52) as f64;
    let shifted = hardware::add_to_high_half(x.to_bits(), ONE - SQRT_HALF);
    // AVX2 cannot convert 64-bit integers, but one can be planted in a mantissa.
    let exponent = f64::from_bits(TWO_TO_52.to_bits() | shifted >> 52) - (TWO_TO_52 + 1023.0);
    let mantissa = f64::from_bits(hardware::add_to_high_half(shifted & ((1 << 52) - 1), SQRT_HALF));
    let f = mantissa - 1.0;
    [exponent, f, hardware::divide_f64(f, mantissa + 1.0)]
}

/// The other half.
#[inline(always)]
pub(crate) fn finish_ln([exponent, f, s]: [f64; 3]) -> f64 {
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
