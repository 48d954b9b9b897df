//! The binomial distribution.

use core::f64::consts::TAU;
use core::marker::PhantomData;

use super::bernoulli::probability;
use super::counts::{
    CountNoise, Hat, Inversion, LARGE_MEAN, MOST, deviance, fraction, holds, stirling,
};
use super::parameters::{Checked, require, required};
use super::{Count, Distribution, Inverted, Parameter, ParameterError, Parameterized, Retries};
use crate::Tag;
use crate::math::{Real, at_least, at_most, ln_1p, round, to_integer};

/// The binomial distribution: successes in `n` trials, exact at every size.
///
/// It counts the rarer of the two outcomes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Binomial<T> {
    trials: f64,
    /// The means of the rarer outcome and of the other, and their reciprocals.
    means: [f64; 2],
    per_means: [f64; 2],
    /// The constant parts of a probability's factor and deviance.
    factor: f64,
    offset: f64,
    inversion: Inversion,
    hat: Hat,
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

    #[inline(always)]
    fn value(&self, rarer: i64) -> T {
        let successes = if self.direction < 0 { self.origin.wrapping_sub(rarer) } else { rarer };
        T::wrap(successes.cast_unsigned())
    }
}

impl<T: Count> Distribution<T> for Binomial<T> {
    type Noise = CountNoise;
    const TAG: Tag = Tag::BINOMIAL;
    const RETRIES: Retries = Retries::Afresh;

    /// A probability is that of two Poisson counts, given their sum.
    #[inline(always)]
    fn attempt(&self, is_large: bool, noise: CountNoise) -> (T, bool) {
        if !is_large {
            return (self.of_rank(self.inversion.count(fraction(noise))), true);
        }
        let proposal = self.hat.propose(fraction(noise), noise.1.1);
        let count = at_most(at_least(proposal.count, 0.0), self.trials);
        let (next, other) = (count + 1.0, self.trials - count + 1.0);
        let both = deviance(next, self.means[0], self.per_means[0])
            + deviance(other, self.means[1], self.per_means[1]);
        let passes = proposal.passes(next * other * self.factor, both - self.offset);
        (self.value(to_integer(count)), passes & (count == proposal.count))
    }

    #[inline(always)]
    fn regime(&self) -> bool {
        self.means[0] >= LARGE_MEAN
    }
}

impl<T: Count> Inverted<T> for Binomial<T> {
    fn is_worth_a_guide(&self) -> bool {
        !self.regime()
    }

    fn rank(&self, fraction: u64) -> u64 {
        self.inversion.count(fraction).into()
    }

    #[inline(always)]
    fn of_rank(&self, rank: u32) -> T {
        self.value(i64::from(rank).min(self.origin))
    }

    #[inline(always)]
    fn leading_word(noise: CountNoise) -> u32 {
        noise.0
    }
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
        let rarer = if p > 0.5 { 1.0 - p } else { p };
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
        if binomial.regime() {
            let b = Real::mul_add(Real::sqrt(mean * (1.0 - rarer)), 2.53, 1.15);
            let a = Real::mul_add(b, 0.0248, Real::mul_add(rarer, 0.01, -0.0873));
            binomial.hat = Hat::new(a, b, 1.13 + 2.1 / b, mean, 0.0);
            binomial.per_means = [1.0 / mean, 1.0 / rest];
            let per_both = binomial.per_means[0] * binomial.per_means[1];
            binomial.factor = per_both * per_both * (trials * (1.0 / TAU));
            binomial.offset = stirling(trials, 1.0 / trials);
        } else {
            let odds = rarer / (1.0 - rarer);
            binomial.inversion = Inversion::new(-trials * ln_1p(-rarer), trials * odds, -odds);
        }
        binomial
    }
}
