//! The geometric distribution.

use core::marker::PhantomData;

use super::counts::holds;
use super::domain::{Checked, require};
use super::parameters::required;
use super::{Count, Distribution, Inverted, Parameter, ParameterError, Parameterized};
use crate::Tag;
use crate::engines::join;
use crate::math::{self, Real, TAKES_SHORTCUTS, half_to, ln_1p, to_integer};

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

    #[inline(always)]
    fn failures(&self, fraction: u64) -> u64 {
        let rest = rest_of(fraction) as f64 * half_to(64);
        to_integer(Real::mul_add(math::ln(rest), self.per_log, -0.5)).cast_unsigned()
    }

    /// The same, if a rough logarithm is sure of it.
    #[inline(always)]
    fn foresee(&self, fraction: u64) -> Option<u64> {
        const ROUNDER: f32 = (3 << 22) as f32;
        const SHARE: f32 = half_to(21) as f32;
        let (rest, per_log) = (rest_of(fraction) as f32 * half_to(64) as f32, self.per_log as f32);
        let failures = Real::mul_add(math::rough_ln(rest), per_log, -0.5);
        let planted = failures + ROUNDER;
        let room = Real::mul_add(failures, -SHARE, Real::mul_add(per_log - 2.0, SHARE, 0.5));
        ((failures - (planted - ROUNDER)).abs() < room)
            .then_some((planted.to_bits() & 0x3f_ffff).into())
    }
}

/// 2^64 less the fraction. With 50 bits, neighbouring logarithms differ by more than their errors,
/// and so never fall.
#[inline(always)]
fn rest_of(fraction: u64) -> u64 {
    !fraction & !0x3fff | 0x2000
}

impl<T: Count> Distribution<T> for Geometric<T> {
    type Noise = (u32, u32);
    const TAG: Tag = Tag::GEOMETRIC;

    #[inline(always)]
    fn attempt(&self, is_foreseeable: bool, (high, low): (u32, u32)) -> (T, bool) {
        let fraction = join(low, high);
        let failures = match is_foreseeable.then(|| self.foresee(fraction)).flatten() {
            Some(failures) => failures,
            None => self.failures(fraction),
        };
        (T::wrap(failures.wrapping_add(1)), true)
    }

    /// With a smaller probability, some thread of a warp is nearly always unsure.
    #[inline(always)]
    fn regime(&self) -> bool {
        TAKES_SHORTCUTS && self.per_log > -2e4
    }
}

impl<T: Count> Inverted<T> for Geometric<T> {
    fn is_worth_a_guide(&self) -> bool {
        self.per_log > -20.0
    }

    fn rank(&self, fraction: u64) -> u64 {
        self.failures(fraction)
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

#[cfg(test)]
mod tests {
    use super::super::probes::{around_the_change, log_uniform};
    use super::*;
    use crate::Rng;

    #[test]
    fn property_a_foreseen_count_is_the_exact_one() {
        let (mut rng, mut sure) = (Rng::new(1, 0, 0), 0);
        for _ in 0..10_000 {
            let of = Geometric::<i64>::new(log_uniform(&mut rng, [5e-5, 1.0])).unwrap();
            let count = of.failures(!(rng.wide_bits() >> rng.integers(0, 7).pow(2)));
            for fraction in around_the_change(u64::MAX, |fraction| of.failures(fraction) >= count) {
                let is_right =
                    of.foresee(fraction).is_none_or(|rough| rough == of.failures(fraction));
                assert!(is_right, "{of:?} at {fraction}");
            }
            sure += u32::from(of.foresee(rng.wide_bits()).is_some());
        }
        assert!(sure > 9900, "{sure}");
    }
}
