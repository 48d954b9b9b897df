//! The Poisson distribution.

use core::f64::consts::TAU;
use core::marker::PhantomData;

use super::by_search::by_search;
use super::counts::{Candidate, CountNoise, Hat, LARGE_MEAN, MOST, Next, UnderHat, holds};
use super::domain::{Checked, ordinary, require};
use super::inversion::Inversion;
use super::parameters::optional;
use super::{Count, Inverted, Parameter, ParameterError, Parameterized, Retries};
use crate::engines::join;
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
    pub(super) fn is_large(&self) -> bool {
        self.rate >= LARGE_MEAN
    }

    #[inline(always)]
    fn inversion(&self) -> Inversion<false> {
        Inversion { rarity: self.rate, first: self.rate, step: 0.0 }
    }

    #[inline(always)]
    fn count_of_rank(&self, rank: u32) -> T {
        T::wrap(rank.into())
    }
}

impl<T: Count> UnderHat<T, 1> for Poisson<T> {
    #[inline(always)]
    fn hat(&self) -> &Hat {
        &self.hat
    }

    #[inline(always)]
    fn candidate(&self, proposed: f64) -> Candidate<T, 1> {
        let count = at_least(proposed, 0.0);
        Candidate {
            value: T::wrap(to_integer(count).cast_unsigned()),
            is_possible: count == proposed,
            factor: (count + 1.0) * (self.per_rate * self.per_rate * (1.0 / TAU)),
            counts: [Next { next: count + 1.0, mean: self.rate, per_mean: self.per_rate }],
            offset: 0.0,
        }
    }
}

by_search!(Poisson, POISSON, Afresh, |(high, (low, _)): CountNoise| join(low, high));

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
        let mut poisson = Self { rate, per_rate: 0.0, hat: Hat::NONE, count: PhantomData };
        if poisson.is_large() {
            let b = Real::mul_add(Real::sqrt(rate), 2.53, 0.931);
            // Hörmann's own area leaves the hat up to 0.4% short at these rates.
            let area = 1.125 + 1.25 / (b - 3.4);
            poisson.hat = Hat::new(Real::mul_add(b, 0.02483, -0.059), b, area, rate, 0.43 - 0.5);
            poisson.per_rate = 1.0 / rate;
        }
        poisson
    }
}
