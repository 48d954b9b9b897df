//! The exponential function.

use core::f64::consts::{LN_2, LOG2_E};

use super::{Real, at_least, by_width, polynomial_within, real};

/// What an `f64` lacks of ln 2.
const LN_2_REST: f64 = 2.319_046_813_846_299_6e-17;

/// Splits `x` into k ln 2 + r. Returns e^r - 1, and a float with k + `bias` in its low bits.
#[inline(always)]
fn reduce<T: Real>(x: T, bias: T) -> (T, T) {
    let rounder: T = by_width((3 << 22) as f64, (3u64 << 51) as f64);
    let planted = x.mul_add(real(LOG2_E), rounder);
    let (minus_k, rest) = (rounder - planted, by_width(LN_2 - f64::from(LN_2 as f32), LN_2_REST));
    let r = minus_k.mul_add(rest, minus_k.mul_add(real(LN_2), x));
    ((polynomial_within::<T, 11>(T::EXP, r) * r).mul_add(r, r), planted + bias)
}

/// e^`x` for an `x` between ±87 in `f32` or ±708 in `f64`, within 2 ulp.
#[inline(always)]
pub fn exp_in_range<T: Real>(x: T) -> T {
    // Adding -0 changes nothing, and costs nothing.
    let (less_one, power) = reduce(x, real(-0.0));
    (less_one + real(1.0)).times_power_of_two(power)
}

/// The same, for any `x` below that bound too: the result goes down through the subnormals to 0.
#[inline(always)]
pub fn exp<T: Real>(x: T) -> T {
    let x = at_least(x, by_width(-110.0, -750.0));
    let (bias, scale) = if x < real(-64.0) { (64.0, super::half_to(64)) } else { (0.0, 1.0) };
    let (less_one, power) = reduce(x, real(bias));
    (less_one + real(1.0)).times_power_of_two(power) * real(scale)
}

/// e^`x` - 1 for an `x` in the range of [`exp_in_range`], with its relative accuracy kept near 0.
#[inline(always)]
pub fn exp_m1<T: Real>(x: T) -> T {
    let (less_one, power) = reduce(x, real(-0.0));
    let scale = real::<T>(1.0).times_power_of_two(power);
    less_one.mul_add(scale, scale - real(1.0))
}
