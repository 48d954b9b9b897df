//! The Poisson distribution.

use core::f64::consts::TAU;
use core::marker::PhantomData;

use super::counts::{CountNoise, Hat, Inversion, LARGE_MEAN, MOST, deviance, fraction, holds};
use super::parameters::{Checked, optional, ordinary, require};
use super::{Count, Distribution, Inverted, Parameter, ParameterError, Parameterized, Retries};
use crate::Tag;
use crate::math::{Real, at_least, to_integer};

/// The Poisson distribution, exact at every rate.
///
/// ```
/// use isorand_core::{Address, Distribution, distributions::Poisson};
///
/// let events: i64 = Poisson::new(4.0)?.at(Address::default());
/// assert!(events < 40);
/// # Ok::<(), isorand_core::distributions::ParameterError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Poisson<T> {
    rate: f64,
    per_rate: f64,
    inversion: Inversion,
    hat: Hat,
    count: PhantomData<T>,
}

impl<T: Count> Poisson<T> {
    /// Takes a rate from 0 to 1e15, or to 2.1e9 for `i32`.
    #[inline(always)]
    pub fn new(lam: f64) -> Result<Self, ParameterError> {
        Self::from_arguments([lam])
    }

    #[inline(always)]
    pub(super) fn attempt_on(&self, is_large: bool, fraction: u64, test: u32) -> (T, bool) {
        if !is_large {
            return (self.of_rank(self.inversion.count(fraction)), true);
        }
        let proposal = self.hat.propose(fraction, test);
        let count = at_least(proposal.count, 0.0);
        let factor = (count + 1.0) * (self.per_rate * self.per_rate * (1.0 / TAU));
        let passes = proposal.passes(factor, deviance(count + 1.0, self.rate, self.per_rate));
        (T::wrap(to_integer(count).cast_unsigned()), passes & (count == proposal.count))
    }
}

impl<T: Count> Distribution<T> for Poisson<T> {
    type Noise = CountNoise;
    const TAG: Tag = Tag::POISSON;
    const RETRIES: Retries = Retries::Afresh;

    #[inline(always)]
    fn attempt(&self, is_large: bool, noise: CountNoise) -> (T, bool) {
        self.attempt_on(is_large, fraction(noise), noise.1.1)
    }

    #[inline(always)]
    fn regime(&self) -> bool {
        self.rate >= LARGE_MEAN
    }
}

impl<T: Count> Inverted<T> for Poisson<T> {
    fn is_worth_a_guide(&self) -> bool {
        !self.regime()
    }

    fn rank(&self, fraction: u64) -> u64 {
        self.inversion.count(fraction).into()
    }

    #[inline(always)]
    fn of_rank(&self, rank: u32) -> T {
        T::wrap(rank.into())
    }

    #[inline(always)]
    fn leading_word(noise: CountNoise) -> u32 {
        noise.0
    }
}

impl<T: Count> Parameterized for Poisson<T> {
    const NAME: &str = "poisson";
    const ABOUT: &str = "Poisson";
    const PARAMETERS: &[Parameter] = &[optional("lam", 1.0, "The rate, which is the mean")];

    type Argument = f64;
    type Arguments = [f64; 1];

    #[inline(always)]
    fn check([lam]: [f64; 1]) -> Checked {
        require((0.0..=MOST).contains(&lam), "lam", "from 0 to 1e15")?;
        ordinary("lam", lam)?;
        holds::<T>(lam * 1.001, "a count with this lam")
    }

    #[inline(always)]
    fn prepare([rate]: [f64; 1]) -> Self {
        let mut poisson = Self {
            rate,
            per_rate: 0.0,
            inversion: Inversion::NONE,
            hat: Hat::NONE,
            count: PhantomData,
        };
        if poisson.regime() {
            let b = Real::mul_add(Real::sqrt(rate), 2.53, 0.931);
            // Hörmann's own area leaves the hat up to 0.4% short at these rates.
            let area = 1.125 + 1.25 / (b - 3.4);
            poisson.hat = Hat::new(Real::mul_add(b, 0.02483, -0.059), b, area, rate, 0.43 - 0.5);
            poisson.per_rate = 1.0 / rate;
        } else {
            poisson.inversion = Inversion::new(rate, rate, 0.0);
        }
        poisson
    }
}
