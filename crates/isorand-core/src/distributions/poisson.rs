//! The Poisson distribution.

use core::marker::PhantomData;

use super::by_search::{Searched, by_search};
use super::counts::{LARGE_MEAN, MOST, holds};
use super::domain::{Checked, ordinary, require};
use super::inversion::Inversion;
use super::parameters::optional;
use super::poisson_quantile::{Estimator, LEAST_EXACT_RATE, count_at, normal_at};
use super::{Count, Inverted, Parameter, ParameterError, Parameterized, Retries};
use crate::engines::join;
use crate::math::{self, TAKES_SHORTCUTS};
use crate::noise::Tail;
use crate::stage::stages;
use crate::{Rng, inlined, sides};

/// The high and the low half of a fraction.
type Fraction = (u32, u32);

/// The Poisson distribution, by inversion of its CDF at every rate.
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
    estimator: Estimator,
    count: PhantomData<T>,
}

impl<T: Count> Poisson<T> {
    /// Takes a rate from 0 to 1e15, or to 2.1e9 for `i32`.
    #[inline(always)]
    pub fn new(lam: f64) -> Result<Self, ParameterError> {
        Self::from_arguments([lam])
    }

    /// Whether so many estimates would be unsure that a CPU does better with none.
    #[inline(always)]
    fn is_huge(&self) -> bool {
        !TAKES_SHORTCUTS && self.rate >= (1 << 25) as f64
    }

    /// The count at this fraction of 2^64.
    #[inline(always)]
    pub(super) fn quantile(&self, fraction: u64) -> T {
        match self.rate < LEAST_EXACT_RATE {
            true => self.of_rank(self.inversion().count(fraction)),
            false => self.count_at(normal_at(fraction)),
        }
    }

    #[inline(always)]
    fn count_at(&self, z: f64) -> T {
        T::wrap(count_at(self.rate, z).cast_unsigned())
    }

    #[inline(always)]
    fn count_with(&self, excess: i32) -> T {
        T::wrap(self.estimator.base.wrapping_add(excess.into()).cast_unsigned())
    }

    /// The far tails are left to a retry, which spares every other element their polynomial.
    #[inline(always)]
    fn attempt_each_huge(
        len: usize,
        element: impl Fn(usize) -> (Self, Fraction),
        mut put: impl FnMut(usize, (T, bool)),
    ) {
        stages!(depths, normals);
        let tail = inlined(
            #[inline(always)]
            |lane| Tail::<f64>::wide(Self::fraction(element(lane).1)),
        );
        depths.fill(
            len,
            #[inline(always)]
            |lane| [math::depth(tail(lane).distance()), tail(lane).distance()],
        );
        normals.fill(
            len,
            #[inline(always)]
            |lane| [math::middle_quantile(depths.get(lane)[1], depths.get(lane)[0])],
        );
        for lane in 0..len {
            let (own, z) = (element(lane).0, tail(lane).signed(normals.get(lane)[0]));
            let is_sure = math::is_middle(depths.get(lane)[0]) & (own.rate >= LEAST_EXACT_RATE);
            put(lane, (own.count_at(z), is_sure));
        }
    }
}

impl<T: Count> Searched<T, false> for Poisson<T> {
    #[inline(always)]
    fn is_large(&self) -> bool {
        self.rate >= LARGE_MEAN
    }

    #[inline(always)]
    fn inversion(&self) -> Inversion<false> {
        Inversion { rarity: self.rate, first: self.rate, step: 0.0 }
    }

    #[inline(always)]
    fn fraction((high, low): Fraction) -> u64 {
        join(low, high)
    }

    #[inline(always)]
    fn attempt_large(&self, (high, low): Fraction) -> (T, bool) {
        if self.is_huge() {
            return (self.count_at(normal_at(join(low, high))), true);
        }
        let tail = Tail::<f32>::narrow(high);
        let z = Estimator::normal_at(tail, math::rough_depth(tail.distance()));
        let (excess, is_sure) = self.estimator.excess(tail, z);
        (self.count_with(excess), is_sure)
    }

    #[inline(always)]
    fn attempt_each_large(
        len: usize,
        element: impl Fn(usize) -> (Self, Fraction),
        mut put: impl FnMut(usize, (T, bool)),
    ) {
        let [_, has_huge] = sides(
            len,
            #[inline(always)]
            |lane| element(lane).0.is_huge(),
        );
        if has_huge {
            return Self::attempt_each_huge(len, element, put);
        }
        stages!(depths, normals, excesses);
        let tail = inlined(
            #[inline(always)]
            |lane| Tail::<f32>::narrow(element(lane).1.0),
        );
        depths.fill(
            len,
            #[inline(always)]
            |lane| [math::rough_depth(tail(lane).distance())],
        );
        normals.fill(
            len,
            #[inline(always)]
            |lane| [Estimator::normal_at(tail(lane), depths.get(lane)[0])],
        );
        excesses.fill(
            len,
            #[inline(always)]
            |lane| {
                let (excess, is_sure) =
                    element(lane).0.estimator.excess(tail(lane), normals.get(lane)[0]);
                [excess, is_sure.into()]
            },
        );
        for lane in 0..len {
            let [excess, is_sure] = excesses.get(lane);
            put(lane, (element(lane).0.count_with(excess), is_sure != 0));
        }
    }

    #[inline(always)]
    fn retry_large(&self, (high, low): Fraction, _: &mut Rng) -> T {
        self.quantile(join(low, high))
    }
}

by_search!(
    Poisson,
    Fraction,
    POISSON,
    Own,
    is_huge,
    fn of_rank(&self, rank: u32) -> T {
        T::wrap(rank.into())
    }
);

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
        let estimator = if rate >= LARGE_MEAN { Estimator::new(rate) } else { Estimator::NONE };
        Self { rate, estimator, count: PhantomData }
    }

    #[inline(always)]
    fn prepared_again(self) -> Self {
        Self::prepare([self.rate])
    }
}

#[cfg(test)]
mod tests {
    use super::super::probes::{around_the_change, log_uniform};
    use super::*;

    #[test]
    fn property_a_sure_estimate_is_the_count() {
        let (mut rng, mut sure) = (Rng::new(1, 0, 0), 0);
        for turn in 0..4000 {
            let rate = log_uniform(&mut rng, [32.0, if turn % 2 == 0 { 140.0 } else { 1e6 }]);
            let (of, near) = (Poisson::<i64>::new(rate).unwrap(), rng.wide_bits());
            let near = near >> rng.integers(0, 20);
            let count = of.quantile(if turn % 4 < 2 { near } else { !near });
            for word in around_the_change(u32::MAX.into(), |word| of.quantile(word << 32) > count) {
                let exact = [0, u32::MAX].map(|low| of.quantile(join(low, word as u32)));
                let (rough, is_sure) = of.attempt_large((word as u32, 0));
                assert!(!is_sure || exact == [rough; 2], "{rate} at {word}");
            }
            sure += u32::from(of.attempt_large((rng.bits(), 0)).1);
        }
        assert!(sure > 3980, "{sure}");
    }

    /// The oracle sums the probabilities from each far end.
    #[test]
    fn property_each_step_of_the_count_is_where_the_cdf_says() {
        let mut rng = Rng::new(2, 0, 0);
        for turn in 0..200 {
            let rate = if turn == 0 { 128.0 } else { log_uniform(&mut rng, [32.0, 1e5]) };
            let (of, reach) = (Poisson::<i64>::new(rate).unwrap(), 12.0 * libm::sqrt(rate) + 30.0);
            let (first, last) = ((rate - reach).max(0.0) as i64, (rate + reach) as i64);
            // A search resolves 1e-13, and the polynomial a fraction's last bit.
            let floor = if rate < LEAST_EXACT_RATE { 2e-13 } else { 1e-19 };
            for is_high in [false, true] {
                let mut tail = 0.0;
                for step in 0..=last - first {
                    let count = if is_high { last - step } else { first + step };
                    let k = count as f64;
                    tail += libm::exp(k * libm::log(rate) - rate - libm::lgamma(k + 1.0));
                    if tail > 0.6 {
                        break;
                    }
                    let steps_at = |probability: f64| {
                        let fraction = (probability * 2f64.powi(64)) as u64;
                        let found = of.quantile(if is_high { !fraction } else { fraction });
                        if is_high { last - found } else { found - first }
                    };
                    let slack = tail * 1e-8 + floor;
                    assert!(steps_at(tail + slack) > step, "{rate} at {count}");
                    assert!(tail < slack || steps_at(tail - slack) <= step, "{rate} at {count}");
                }
            }
        }
    }
}
