//! What `f32` and `f64` have in common, so that each formula is written once.

use core::ops::{Add, Mul, Neg, Sub};

use super::{coefficients, hardware, log};
use crate::exports::Number;

/// `f32` or `f64`.
pub trait Real:
    'static
    + Number
    + PartialOrd
    + From<f32>
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
{
    #[doc(hidden)]
    const SIN: &[Self];
    #[doc(hidden)]
    const COS: &[Self];
    /// The type's name: `f32` or `f64`.
    const NAME: &str;
    /// Whether it is the narrower of the two.
    const IS_F32: bool = size_of::<Self>() == 4;

    /// The nearest value to `x`.
    fn nearest(x: f64) -> Self;
    /// `self * factor + addend`, rounded once.
    fn mul_add(self, factor: Self, addend: Self) -> Self;
    /// The correctly rounded square root of a value in [2^-60, 2^60).
    fn sqrt(self) -> Self;
    /// The natural logarithm of a positive, normal, finite value, within 2 ulp.
    fn ln(self) -> Self;
    /// `-self` if the top bit of `sign` is set, else `self`.
    fn flip_sign(self, sign: u32) -> Self;
    /// The greatest value below `self`.
    fn next_down(self) -> Self;
    /// Whether this is neither infinite nor NaN.
    fn is_finite(self) -> bool;
    /// Whether this is nearer to zero than the least normal value, and not zero.
    fn is_subnormal(self) -> bool;
}

/// The items that differ between the two widths only in their names.
macro_rules! forward {
    ($float:ident, $fma:ident, $sqrt:ident, $ln:ident) => {
        const NAME: &str = stringify!($float);

        #[inline(always)]
        fn nearest(x: f64) -> Self {
            x as $float
        }

        #[inline(always)]
        fn mul_add(self, factor: Self, addend: Self) -> Self {
            hardware::$fma(self, factor, addend)
        }

        #[inline(always)]
        fn sqrt(self) -> Self {
            hardware::$sqrt(self)
        }

        #[inline(always)]
        fn ln(self) -> Self {
            log::$ln(self)
        }

        #[inline(always)]
        fn next_down(self) -> Self {
            $float::next_down(self)
        }

        #[inline(always)]
        fn is_finite(self) -> bool {
            $float::is_finite(self)
        }

        #[inline(always)]
        fn is_subnormal(self) -> bool {
            $float::is_subnormal(self)
        }
    };
}

impl Real for f32 {
    const SIN: &[Self] = &coefficients::SIN_F32;
    const COS: &[Self] = &coefficients::COS_F32;

    forward!(f32, fma_f32, sqrt_f32, ln_f32);

    #[inline(always)]
    fn flip_sign(self, sign: u32) -> Self {
        Self::from_bits(self.to_bits() ^ sign & 1 << 31)
    }
}

impl Real for f64 {
    const SIN: &[Self] = &coefficients::SIN_F64;
    const COS: &[Self] = &coefficients::COS_F64;

    forward!(f64, fma_f64, sqrt_f64, ln_f64);

    #[inline(always)]
    fn flip_sign(self, sign: u32) -> Self {
        Self::from_bits(self.to_bits() ^ u64::from(sign & 1 << 31) << 32)
    }
}
