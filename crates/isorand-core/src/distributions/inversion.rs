//! Counts with a small mean, by a search along their CDF.
//!
//! The search in `f64` defines the value. One in `f32` comes first: it needs only the fraction's
//! high word, and settles every element that is not close to a step of the CDF.

use core::hint::select_unpredictable;

use super::{Block, unit_f64};
use crate::math::{self, Real, TAKES_SHORTCUTS, half_to};
use crate::stage::LEN;
use crate::{inlined, unrolled};

/// Elements whose searches a CPU makes side by side.
const LANES: usize = 32;

/// A distribution in which P(k) / P(k - 1) is `(first + (k - 1) step) / k`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Inversion<const HAS_STEP: bool> {
    /// -ln P(0): below 128, and below 64 for an estimate.
    pub rarity: f64,
    pub first: f64,
    pub step: f64,
}

impl<const HAS_STEP: bool> Inversion<HAS_STEP> {
    /// For parameters that call for another method.
    pub const NONE: Self = Self { rarity: 0.0, first: 0.0, step: 0.0 };

    /// The count at this fraction of 2^64. It never falls as the fraction grows.
    #[inline(always)]
    pub fn count(&self, fraction: u64) -> u32 {
        /// Both sides are multiplied by k / 64 at step k, which spares a division, and stay in range.
        const SHRINK: f64 = 1.0 / 64.0;
        const MOST_STEPS: u32 = 500;
        // A little short of 1 / P(0), so that rounding never lets a search run on.
        let total = math::exp_in_range(self.rarity) * (1.0 - half_to(43));
        let (mut target, mut sum, mut term) = (unit_f64(fraction) * total, 1.0, 1.0);
        let (mut count, mut weight, mut factor) = (0, 0.0, self.first * SHRINK);
        while target >= sum && count < MOST_STEPS {
            (count, weight, term) = (count + 1, weight + SHRINK, term * factor);
            (target, sum) = (target * weight, Real::mul_add(sum, weight, term));
            if HAS_STEP {
                factor += self.step * SHRINK;
            }
        }
        count
    }

    /// The count at a fraction with this high word, and whether it is sure to be that.
    #[inline(always)]
    pub fn estimate(&self, word: u32) -> (u32, bool) {
        let mut search = Searches::<1>::OVER;
        search.set(0, self, word);
        search.run::<HAS_STEP>();
        search.get(0)
    }
}

/// The [estimates](Inversion::estimate) of a part's elements: twice each count, plus 1 if it is sure.
pub(super) struct Ranks([u32; LEN]);

impl Ranks {
    /// Searches for the first `len`, all in step so that the loops are vectorised. The rest are unsure.
    #[inline(always)]
    pub fn estimate<const HAS_STEP: bool>(
        len: usize,
        element: impl Fn(usize) -> (Inversion<HAS_STEP>, u32),
    ) -> Self {
        let mut ranks = [0; LEN];
        for (start, ranks) in (0..len).step_by(LANES).zip(ranks.as_chunks_mut::<LANES>().0) {
            let mut searches = Searches::<LANES>::OVER;
            for lane in 0..LANES.min(len - start) {
                let (inversion, word) = element(start + lane);
                searches.set(lane, &inversion, word);
            }
            searches.run::<HAS_STEP>();
            for (lane, rank) in ranks.iter_mut().enumerate() {
                let (count, is_sure) = searches.get(lane);
                *rank = count << 1 | u32::from(is_sure);
            }
        }
        Self(ranks)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> (u32, bool) {
        (self.0[lane] >> 1, self.0[lane] & 1 != 0)
    }
}

/// Steps between two looks at whether a search is over.
const STRIDE: usize = 4;
const STRIDES: usize = 16;
/// Step k multiplies a term by its ratio times k / 16, which spares a division and stays in range.
const SHRINK: f32 = 1.0 / 16.0;
/// What then turns each step's term into its probability.
const UNSHRINK: [f32; STRIDE * STRIDES] = {
    let (mut factors, mut factor, mut step) = ([0.0; STRIDE * STRIDES], 1.0, 0);
    while step < factors.len() {
        factor /= (step + 1) as f64 * SHRINK as f64;
        (factors[step], step) = (factor as f32, step + 1);
    }
    factors
};

struct Searches<const N: usize> {
    /// The fraction less the CDF, before the latest stride and after each of its steps.
    rests: [[f32; N]; STRIDE + 1],
    /// The count before the latest stride.
    passed: [i32; N],
    term: [f32; N],
    first: [f32; N],
    step: [f32; N],
    /// More than a rest can be wrong by.
    margin: [f32; N],
}

impl<const N: usize> Searches<N> {
    const OVER: Self = Self {
        rests: [[-1.0; N]; STRIDE + 1],
        passed: [0; N],
        term: [0.0; N],
        first: [0.0; N],
        step: [0.0; N],
        margin: [0.0; N],
    };

    #[inline(always)]
    fn set<const HAS_STEP: bool>(&mut self, lane: usize, of: &Inversion<HAS_STEP>, word: u32) {
        // P(0) is off by about 2 roundings for each unit of rarity, and a step adds up to 7. The
        // mean is at most 3 rarities.
        const MARGIN: f32 = 32.0 * half_to(24) as f32;
        let rarity = of.rarity as f32;
        self.term[lane] = math::rough_exp(-rarity);
        self.rests[STRIDE][lane] = Real::mul_add(word as f32, half_to(32) as f32, -self.term[lane]);
        (self.first[lane], self.step[lane]) = (of.first as f32 * SHRINK, of.step as f32);
        self.margin[lane] = Real::mul_add(rarity, MARGIN, MARGIN);
    }

    /// A GPU's strides are written out, so that their factors are constants.
    #[inline(always)]
    fn run<const HAS_STEP: bool>(&mut self) {
        let mut goes_on = true;
        let mut stride = inlined(
            #[inline(always)]
            |number| {
                if goes_on {
                    self.stride::<HAS_STEP>(number);
                    goes_on =
                        self.rests[STRIDE].iter().fold(false, |any, &rest| any | (rest >= 0.0));
                }
                goes_on
            },
        );
        if TAKES_SHORTCUTS {
            unrolled::<STRIDES>(
                #[inline(always)]
                |number| _ = stride(number),
            );
        } else {
            let mut number = 0;
            while number < STRIDES && stride(number) {
                number += 1;
            }
        }
    }

    #[inline(always)]
    fn stride<const HAS_STEP: bool>(&mut self, number: usize) {
        let factors: [f32; STRIDE] = Block::from_fn(
            #[inline(always)]
            |step| UNSHRINK[number * STRIDE + step],
        );
        for lane in 0..N {
            let (first, mut rest) = (self.first[lane], self.rests[STRIDE][lane]);
            let moves = (N == 1) | (number == 0) | (rest >= 0.0);
            // The term of a search that is over would become subnormal, and slow.
            let mut term = select_unpredictable(moves, self.term[lane], 0.0);
            let step = inlined(
                #[inline(always)]
                |step: usize| {
                    self.rests[step][lane] =
                        select_unpredictable(moves, rest, self.rests[step][lane]);
                    if step < STRIDE {
                        let before = (number * STRIDE + step) as f32 * SHRINK;
                        let ratio = Real::mul_add(self.step[lane], before, first);
                        term *= if HAS_STEP { ratio } else { first };
                        rest = Real::mul_add(term, -factors[step], rest);
                    }
                },
            );
            unrolled::<{ STRIDE + 1 }>(step);
            self.term[lane] = term;
            self.passed[lane] =
                select_unpredictable(moves, (number * STRIDE) as i32, self.passed[lane]);
        }
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> (u32, bool) {
        // A search that ran out of strides has no negative rest.
        let last = self.rests[STRIDE][lane];
        let (mut count, mut is_sure) =
            (self.passed[lane] + STRIDE as i32, last < -self.margin[lane]);
        unrolled::<STRIDE>(
            #[inline(always)]
            |step| {
                let rest = self.rests[step][lane];
                count += rest.to_bits().cast_signed() >> 31;
                is_sure &= rest.abs() > self.margin[lane];
            },
        );
        (count.cast_unsigned(), is_sure)
    }
}

#[cfg(test)]
mod tests {
    use super::super::probes::{around_the_change, log_uniform};
    use super::*;
    use crate::Rng;
    use crate::engines::join;

    /// Returns whether the estimate at a random word was sure.
    fn assert_right_when_sure<const HAS_STEP: bool>(
        of: Inversion<HAS_STEP>,
        rng: &mut Rng,
    ) -> bool {
        let count = of.count(rng.wide_bits());
        for word in around_the_change(u32::MAX.into(), |word| of.count(word << 32) > count) {
            let exact = [0, u32::MAX].map(|low| of.count(join(low, word as u32)));
            let (rough, is_sure) = of.estimate(word as u32);
            assert!(!is_sure || exact == [rough; 2], "{of:?} at {word}");
        }
        of.estimate(rng.bits()).1
    }

    #[test]
    fn property_a_sure_estimate_is_the_count() {
        let (mut rng, mut sure) = (Rng::new(1, 0, 0), 0);
        for turn in 0..3000 {
            let mean = if turn % 2 == 0 {
                32.0 * rng.uniform::<f64>()
            } else {
                log_uniform(&mut rng, [1e-9, 32.0])
            };
            let poisson = Inversion::<false> { rarity: mean, first: mean, step: 0.0 };
            let n = libm::ceil(2.0 * mean * log_uniform(&mut rng, [1.0, 1e3]));
            let odds = mean / (n - mean);
            let binomial =
                Inversion::<true> { rarity: n * libm::log1p(odds), first: n * odds, step: -odds };
            let q = 0.85 * rng.uniform::<f64>();
            let n = mean * (1.0 - q) / q;
            let failures =
                Inversion::<true> { rarity: -n * libm::log1p(-q), first: n * q, step: q };
            sure += u32::from(assert_right_when_sure(poisson, &mut rng))
                + u32::from(assert_right_when_sure(binomial, &mut rng))
                + u32::from(assert_right_when_sure(failures, &mut rng));
        }
        assert!(sure > 8800, "{sure}");
    }
}
