//! The binomial distribution.

use core::f64::consts::TAU;
use core::marker::PhantomData;

use super::bernoulli::probability;
use super::by_search::{Searched, by_search};
use super::counts::{MOST, holds};
use super::domain::{Checked, require};
use super::hat::{Candidate, CountNoise, Hat, Next, stirling};
use super::inversion::Inversion;
use super::parameters::required;
use super::{Count, Inverted, Parameter, ParameterError, Parameterized, Retries};
use crate::math::{Real, at_least, at_most, ln_1p, round, to_integer};

/// The binomial distribution: successes in `n` trials, exact at every size.
///
/// It counts the rarer of the two outcomes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Binomial<T> {
    trials: f64,
    /// The means of the rarer outcome and of the other, and their reciprocals.
    pub(super) means: [f64; 2],
    per_means: [f64; 2],
    /// The constant parts of a probability's factor and deviance.
    factor: f64,
    offset: f64,
    pub(super) inversion: Inversion<true>,
    pub(super) hat: Hat,
    /// The trials as an integer, and -1 if failures are the rarer outcome.
    origin: i64,
    direction: i64,
    count: PhantomData<T>,
}

impl<T: Count> Binomial<T> {
    /// Takes a whole number of trials up to 1e15, and a probability from 0 to 1.
    #[inline(always)]
    pub fn new(n: f64, p: f64) -> Result<Self, ParameterError> {
        Self::from_arguments([n, p])
    }

    /// Builds it with no check, for a caller that may have the [`odds_and_rarity`] of `p` at hand.
    #[inline(always)]
    pub(crate) fn with_odds(
        trials: f64,
        p: f64,
        odds_and_rarity: impl FnOnce() -> [f64; 2],
    ) -> Self {
        let rarer = rarer(p);
        let means @ [mean, rest] = [trials * rarer, trials - trials * rarer];
        let mut binomial = Self {
            trials,
            means,
            per_means: [0.0; 2],
            factor: 0.0,
            offset: 0.0,
            inversion: Inversion::NONE,
            hat: Hat::NONE,
            origin: to_integer(trials),
            direction: if p > 0.5 { -1 } else { 1 },
            count: PhantomData,
        };
        if binomial.is_large() {
            let b = Real::mul_add(Real::sqrt(mean * (1.0 - rarer)), 2.53, 1.15);
            let a = Real::mul_add(b, 0.0248, Real::mul_add(rarer, 0.01, -0.0873));
            binomial.hat = Hat::new(a, b, 1.13 + 2.1 / b, mean);
            binomial.per_means = [1.0 / mean, 1.0 / rest];
            let per_both = binomial.per_means[0] * binomial.per_means[1];
            binomial.factor = per_both * per_both * (trials * (1.0 / TAU));
            binomial.offset = stirling(trials, 1.0 / trials);
        } else {
            let [odds, rarity] = odds_and_rarity();
            binomial.inversion =
                Inversion { rarity: trials * rarity, first: trials * odds, step: -odds };
        }
        binomial
    }

    #[inline(always)]
    fn value(&self, rarer: i64) -> T {
        let successes = if self.direction < 0 { self.origin.wrapping_sub(rarer) } else { rarer };
        T::wrap(successes.cast_unsigned())
    }

    /// A probability is that of two Poisson counts, given their sum.
    #[inline(always)]
    pub(super) fn candidate(&self, proposed: f64) -> Candidate<T> {
        let count = at_most(at_least(proposed, 0.0), self.trials);
        let (next, other) = (count + 1.0, self.trials - count + 1.0);
        Candidate {
            value: self.value(to_integer(count)),
            is_possible: count == proposed,
            factor: next * other * self.factor,
            counts: [
                Next { next, mean: self.means[0], per_mean: self.per_means[0] },
                Next { next: other, mean: self.means[1], per_mean: self.per_means[1] },
            ],
            offset: self.offset,
        }
    }
}

by_search!(
    Binomial,
    CountNoise,
    BINOMIAL,
    Afresh,
    is_large,
    fn of_rank(&self, rank: u32) -> T {
        self.value(i64::from(rank).min(self.origin))
    }
);

#[inline(always)]
fn rarer(p: f64) -> f64 {
    if p > 0.5 { 1.0 - p } else { p }
}

/// The rarer outcome's odds, and -ln of the other's probability.
#[inline(always)]
pub(crate) fn odds_and_rarity(p: f64) -> [f64; 2] {
    [rarer(p) / (1.0 - rarer(p)), -ln_1p(-rarer(p))]
}

impl<T: Count> Parameterized for Binomial<T> {
    const NAME: &str = "binomial";
    const ABOUT: &str = "Binomial: successes in n trials";
    const PARAMETERS: &[Parameter] =
        &[required("n", "The number of trials"), required("p", "The probability of a success")];

    type Argument = f64;
    type Arguments = [f64; 2];

    #[inline(always)]
    fn check([n, p]: [f64; 2]) -> Checked {
        require((0.0..=MOST).contains(&n) && round(n) == n, "n", "a whole number from 0 to 1e15")?;
        probability(p)?;
        holds::<T>(n, "n")
    }

    #[inline(always)]
    fn prepare([trials, p]: [f64; 2]) -> Self {
        Self::with_odds(
            trials,
            p,
            #[inline(always)]
            || odds_and_rarity(p),
        )
    }
}
