//! The geometric distribution.

use core::marker::PhantomData;

use super::counts::holds;
use super::parameters::{Checked, require, required};
use super::{Count, Distribution, Inverted, Parameter, ParameterError, Parameterized};
use crate::Tag;
use crate::engines::join;
use crate::math::{self, Real, half_to, ln_1p, to_integer};

/// Above the greatest exponential, which is 51 ln 2.
const REACH: f64 = 35.4;

/// The geometric distribution: trials up to and including the first success. It reaches 35.4 / p.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Geometric<T> {
    /// 1 / ln(1 - p).
    per_log: f64,
    count: PhantomData<T>,
}

impl<T: Count> Geometric<T> {
    /// Takes a probability from 1e-12, or 2e-8 for `i32`, to 1.
    #[inline(always)]
    pub fn new(p: f64) -> Result<Self, ParameterError> {
        Self::from_arguments([p])
    }

    /// With 50 bits, neighbouring logarithms differ by more than their errors, and so never fall.
    #[inline(always)]
    fn failures(&self, fraction: u64) -> i64 {
        let rest = (!fraction & !0x3fff | 0x2000) as f64 * half_to(64);
        to_integer(Real::mul_add(math::ln(rest), self.per_log, -0.5))
    }
}

impl<T: Count> Distribution<T> for Geometric<T> {
    type Noise = (u32, u32);
    const TAG: Tag = Tag::GEOMETRIC;

    #[inline(always)]
    fn attempt(&self, _: bool, (high, low): (u32, u32)) -> (T, bool) {
        (T::wrap(self.failures(join(low, high)).cast_unsigned().wrapping_add(1)), true)
    }
}

impl<T: Count> Inverted<T> for Geometric<T> {
    fn is_worth_a_guide(&self) -> bool {
        self.per_log > -20.0
    }

    fn rank(&self, fraction: u64) -> u64 {
        self.failures(fraction).cast_unsigned()
    }

    #[inline(always)]
    fn of_rank(&self, rank: u32) -> T {
        T::wrap(u64::from(rank) + 1)
    }

    #[inline(always)]
    fn leading_word((high, _): (u32, u32)) -> u32 {
        high
    }
}

impl<T: Count> Parameterized for Geometric<T> {
    const NAME: &str = "geometric";
    const ABOUT: &str = "Geometric: trials up to and including the first success";
    const PARAMETERS: &[Parameter] = &[required("p", "The probability of a success")];

    type Argument = f64;
    type Arguments = [f64; 1];

    #[inline(always)]
    fn check([p]: [f64; 1]) -> Checked {
        require((1e-12..=1.0).contains(&p), "p", "from 1e-12 to 1")?;
        holds::<T>(REACH / p + 1.0, "a count with this p")
    }

    #[inline(always)]
    fn prepare([p]: [f64; 1]) -> Self {
        Self { per_log: if p < 1.0 { 1.0 / ln_1p(-p) } else { 0.0 }, count: PhantomData }
    }
}
