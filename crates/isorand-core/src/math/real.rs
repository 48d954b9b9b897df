//! What `f32` and `f64` have in common, so that each formula is written once.

use core::fmt::Debug;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{coefficients, hardware, log};
use crate::distributions::{Argument, Block, Integer};
use crate::exports::Number;

/// `f32` or `f64`.
pub trait Real:
    'static
    + Number
    + Argument
    + Debug
    + Send
    + Sync
    + PartialOrd
    + From<f32>
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    #[doc(hidden)]
    const SIN: &[Self];
    #[doc(hidden)]
    const COS: &[Self];
    #[doc(hidden)]
    const EXP: &[Self];
    #[doc(hidden)]
    const QUANTILE: [&[Self]; 2];
    /// The greatest finite value.
    const MAX: Self;
    /// As many of anything as a Philox block has words of this width.
    #[doc(hidden)]
    type Lanes<U: Copy>: Block<U>;
    /// The unsigned integer of its width.
    #[doc(hidden)]
    type Word: Integer + Into<u64> + Debug + PartialEq;
    /// The type's name: `f32` or `f64`.
    const NAME: &str;
    /// Whether it is the narrower of the two.
    const IS_F32: bool = size_of::<Self>() == 4;

    /// The nearest value to `x`.
    fn nearest(x: f64) -> Self;
    /// The nearest `f32`.
    #[inline(always)]
    fn to_f32(self) -> f32 {
        self.into() as f32
    }
    /// `self * factor + addend`, rounded once.
    fn mul_add(self, factor: Self, addend: Self) -> Self;
    /// The correctly rounded square root of a value in [2^-60, 2^60).
    fn sqrt(self) -> Self;
    /// The correctly rounded square root of any value, which is slower on a GPU.
    fn any_sqrt(self) -> Self;
    /// The size of a value that is not NaN.
    fn abs(self) -> Self;
    /// A word whose top bit is the sign.
    fn sign(self) -> u32;
    /// `self` times 2 to the power in the low bits of `power`'s mantissa. Both `self` and the
    /// result must be normal.
    #[doc(hidden)]
    fn times_power_of_two(self, power: Self) -> Self;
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
    ($float:ident, $fma:ident, $sqrt:ident, $any_sqrt:ident, $ln:ident) => {
        const MAX: Self = $float::MAX;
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
        fn any_sqrt(self) -> Self {
            hardware::$any_sqrt(self)
        }

        #[inline(always)]
        fn abs(self) -> Self {
            $float::abs(self)
        }

        #[inline(always)]
        fn sign(self) -> u32 {
            (self.to_bits() >> (8 * size_of::<Self>() - 32)) as u32
        }

        #[inline(always)]
        fn times_power_of_two(self, power: Self) -> Self {
            let shifted = power.to_bits() << ($float::MANTISSA_DIGITS - 1);
            Self::from_bits(self.to_bits().wrapping_add(shifted))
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
    const EXP: &[Self] = &coefficients::EXP_F32;
    const QUANTILE: [&[Self]; 2] =
        [&coefficients::QUANTILE_MIDDLE_F32, &coefficients::QUANTILE_TAIL_F32];
    type Lanes<U: Copy> = [U; 4];
    type Word = u32;

    forward!(f32, fma_f32, sqrt_f32, any_sqrt_f32, ln_f32);

    #[inline(always)]
    fn flip_sign(self, sign: u32) -> Self {
        Self::from_bits(self.to_bits() ^ sign & 1 << 31)
    }
}

impl Real for f64 {
    const SIN: &[Self] = &coefficients::SIN_F64;
    const COS: &[Self] = &coefficients::COS_F64;
    const EXP: &[Self] = &coefficients::EXP_F64;
    const QUANTILE: [&[Self]; 2] =
        [&coefficients::QUANTILE_MIDDLE_F64, &coefficients::QUANTILE_TAIL_F64];
    type Lanes<U: Copy> = [U; 2];
    type Word = u64;

    forward!(f64, fma_f64, sqrt_f64, any_sqrt_f64, ln_f64);

    #[inline(always)]
    fn flip_sign(self, sign: u32) -> Self {
        Self::from_bits(self.to_bits() ^ u64::from(sign & 1 << 31) << 32)
    }
}
