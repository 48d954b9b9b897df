//! The negative binomial distribution.

use core::marker::PhantomData;

use super::by_search::{Searched, by_search};
use super::counts::{LARGE_MEAN, MOST, holds};
use super::distribution::MOST_TRIES;
use super::domain::{Checked, require};
use super::gamma_attempt::GammaNoise;
use super::inversion::Inversion;
use super::parameters::required;
use super::{
    Count, Distribution, Gamma, Inverted, Parameter, ParameterError, Parameterized, Poisson,
    Retries,
};
use crate::engines::split;
use crate::math::{self, Real};
use crate::noise::Noise;
use crate::stage::{LEN, stages};
use crate::{Rng, inlined, sides};

/// A fraction, and the noise of a rate.
type MixtureNoise = (u64, GammaNoise<f64>);

/// The negative binomial distribution: failures before the `n`th success.
///
/// Unless its tail is short enough to search, it is a Poisson count whose rate is a gamma.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct NegativeBinomial<T> {
    rate: Gamma<f64>,
    inversion: Inversion<true>,
    is_mixture: u64,
    count: PhantomData<T>,
}

impl<T: Count> NegativeBinomial<T> {
    /// Takes any real `n` from 1e-300 and a `p` above 0 and up to 1, for which
    /// `(n + 10 √n + 100) (1 - p) / p` is at most 1e15, or 2.1e9 for `i32`.
    #[inline(always)]
    pub fn new(n: f64, p: f64) -> Result<Self, ParameterError> {
        Self::from_arguments([n, p])
    }
}

impl<T: Count> Searched<T, true> for NegativeBinomial<T> {
    #[inline(always)]
    fn is_large(&self) -> bool {
        self.is_mixture != 0
    }

    #[inline(always)]
    fn inversion(&self) -> Inversion<true> {
        self.inversion
    }

    #[inline(always)]
    fn fraction((fraction, _): MixtureNoise) -> u64 {
        fraction
    }

    #[inline(always)]
    fn attempt_large(&self, (fraction, noise): MixtureNoise) -> (T, bool) {
        let (rate, has_rate) = self.rate.attempt(self.rate.regime(), noise);
        let (poisson, [low, high]) = (Poisson::<T>::prepare([rate]), split(fraction));
        let (count, is_sure) = poisson.attempt(poisson.regime(), (high, low));
        (count, has_rate & is_sure)
    }

    #[inline(always)]
    fn attempt_each_large(
        len: usize,
        element: impl Fn(usize) -> (Self, MixtureNoise),
        mut put: impl FnMut(usize, (T, bool)),
    ) {
        let (mut rates, mut has_rates) = ([0.0; LEN], [false; LEN]);
        let gamma = inlined(
            #[inline(always)]
            |lane| {
                let (own, (_, noise)) = element(lane);
                (own.rate, noise)
            },
        );
        let regimes = sides(
            len,
            #[inline(always)]
            |lane| gamma(lane).0.regime(),
        );
        Gamma::attempt_each(
            len,
            regimes,
            gamma,
            #[inline(always)]
            |lane, attempt| (rates[lane], has_rates[lane]) = attempt,
        );
        // The Poisson step reads and writes arrays, or it would compile many copies of both closures.
        stages!(words);
        words.fill(
            len,
            #[inline(always)]
            |lane| split(element(lane).1.0),
        );
        let (mut counts, mut are_sure) = ([T::wrap(0); LEN], [false; LEN]);
        Poisson::<T>::attempt_each(
            len,
            [true; 2],
            #[inline(always)]
            |lane| {
                let [low, high] = words.get(lane);
                (Poisson::prepare([rates[lane]]), (high, low))
            },
            #[inline(always)]
            |lane, attempt| (counts[lane], are_sure[lane]) = attempt,
        );
        for lane in 0..len {
            put(lane, (counts[lane], has_rates[lane] & are_sure[lane]));
        }
    }

    /// Only the rate can be rejected, so the fraction is kept.
    #[inline(always)]
    fn retry_large(&self, (fraction, mut noise): MixtureNoise, rng: &mut Rng) -> T {
        let mut tries_left = math::rolled(MOST_TRIES);
        loop {
            let (rate, has_rate) = self.rate.attempt(self.rate.regime(), noise);
            tries_left -= 1;
            if has_rate || tries_left == 0 {
                return Poisson::<T>::prepare([rate]).quantile(fraction);
            }
            noise = Noise::draw(rng);
        }
    }
}

by_search!(
    NegativeBinomial,
    MixtureNoise,
    NEGATIVE_BINOMIAL,
    Own,
    is_large,
    fn of_rank(&self, rank: u32) -> T {
        T::wrap(rank.into())
    }
);

impl<T: Count> Parameterized for NegativeBinomial<T> {
    const NAME: &str = "negative_binomial";
    const ABOUT: &str = "Negative binomial: failures before the nth success";
    const PARAMETERS: &[Parameter] =
        &[required("n", "The number of successes"), required("p", "The probability of a success")];

    type Argument = f64;
    type Arguments = [f64; 2];

    #[inline(always)]
    fn check([n, p]: [f64; 2]) -> Checked {
        require((1e-300..=1e30).contains(&n), "n", "from 1e-300 to 1e30")?;
        require((1e-300..=1.0).contains(&p), "p", "above 0 and at most 1")?;
        let greatest_rate = (Real::mul_add(n.any_sqrt(), 10.0, n) + 100.0) * ((1.0 - p) / p);
        require(greatest_rate <= MOST, "(n + 10 √n + 100) (1 - p) / p", "at most 1e15")?;
        holds::<T>(greatest_rate * 1.001, "a count with this n and p")
    }

    #[inline(always)]
    fn prepare([n, p]: [f64; 2]) -> Self {
        let (q, odds) = (1.0 - p, (1.0 - p) / p);
        let is_mixture = !(n * odds < LARGE_MEAN && p >= 0.15);
        let inversion = match is_mixture {
            true => Inversion::NONE,
            false => Inversion { rarity: -n * math::ln(p), first: n * q, step: q },
        };
        Self {
            rate: Gamma::prepare([n, odds]),
            inversion,
            is_mixture: is_mixture.into(),
            count: PhantomData,
        }
    }
}
