//! The Poisson count at a given probability, for a large rate: a polynomial in the normal there.[^1]
//!
//! That in `f64` defines the value. One in `f32` comes first: it needs only the fraction's high
//! word, and settles every element that is not close to a step of the CDF.
//!
//! [^1]: Giles, "Algorithm 955: approximation of the inverse Poisson cumulative distribution
//! function", 2016.

use super::Block;
use super::poisson_fit::{EXACT, ROUGH};
use crate::math::{self, Real, half_to, polynomial, round, to_integer};
use crate::noise::Tail;

/// Below this rate the far low tail comes too close to a count of 0 for a polynomial.
pub(super) const LEAST_EXACT_RATE: f64 = 128.0;

/// The standard normal at this fraction of 2^64.
#[inline(always)]
pub(super) fn normal_at(fraction: u64) -> f64 {
    let tail = Tail::<f64>::wide(fraction);
    tail.signed(math::normal_quantile(tail.distance()))
}

/// The count that is as far into its distribution as the normal `z` is.
#[inline(always)]
pub(super) fn count_at(rate: f64, z: f64) -> i64 {
    to_integer(rate).wrapping_add(to_integer(offset(rate, z)))
}

/// The count is the whole number nearest to this, plus that nearest to the rate.
#[inline(always)]
fn offset(rate: f64, z: f64) -> f64 {
    let per_rate = 1.0 / rate;
    let share = polynomial(&terms(&EXACT, per_rate), z * Real::sqrt(per_rate));
    Real::mul_add(share, rate, rate - round(rate) - 0.5)
}

#[inline(always)]
fn terms<T: Real, const N: usize>(table: &[&[T]; N], per_rate: T) -> [T; N] {
    Block::from_fn(
        #[inline(always)]
        |power| math::polynomial_within::<T, 4>(table[power], per_rate),
    )
}

/// The same in `f32`, for a rate of at least 32.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Estimator {
    /// The whole number nearest to the rate.
    pub base: i64,
    rest: f32,
    rate: f32,
    per_deviation: f32,
    /// Times `1 + |z|`, more than an offset can be wrong by.
    margin: f32,
    terms: [f32; ROUGH.len()],
}

impl Estimator {
    /// For a rate that calls for another method.
    pub const NONE: Self =
        Self { base: 0, rest: 0.0, rate: 0.0, per_deviation: 0.0, margin: 0.0, terms: [0.0; _] };

    #[inline(always)]
    pub fn new(rate: f64) -> Self {
        let per_deviation = math::rough_reciprocal_root(rate as f32);
        Self {
            base: to_integer(rate),
            rest: (rate - round(rate)) as f32 - 0.5,
            rate: rate as f32,
            per_deviation,
            // For the normal's error, and for the polynomial's.
            margin: Real::mul_add(
                rate as f32 * per_deviation,
                half_to(19) as f32,
                half_to(16) as f32,
            ),
            terms: terms(&ROUGH, per_deviation * per_deviation),
        }
    }

    /// Roughly the normal at a point, given its [depth](math::rough_depth).
    #[inline(always)]
    pub fn normal_at(tail: Tail<f32>, depth: f32) -> f32 {
        tail.signed(math::rough_normal_quantile(tail.distance(), depth))
    }

    /// The count less the base at a point with that normal, and whether it is sure to be that.
    #[inline(always)]
    pub fn excess(&self, tail: Tail<f32>, z: f32) -> (i32, bool) {
        const ROUNDER: f32 = (3 << 22) as f32;
        let offset = self.offset(z);
        let planted = offset + ROUNDER;
        let room = Real::mul_add(z.abs(), -self.margin, 0.5 - self.margin);
        let is_clear = (offset - (planted - ROUNDER)).abs() < room;
        let excess = planted.to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed();
        (excess, is_clear & !tail.is_coarse())
    }

    #[inline(always)]
    fn offset(&self, z: f32) -> f32 {
        Real::mul_add(polynomial(&self.terms, z * self.per_deviation), self.rate, self.rest)
    }
}

#[cfg(test)]
mod tests {
    use super::super::probes::log_uniform;
    use super::*;
    use crate::Rng;
    use crate::engines::join;

    /// A GPU's logarithm and root may take another quarter.
    #[test]
    fn property_an_estimate_uses_at_most_two_thirds_of_its_margin() {
        let mut rng = Rng::new(1, 0, 0);
        for _ in 0..1_000_000 {
            let rate = log_uniform(&mut rng, [LEAST_EXACT_RATE, 1e12]);
            let near = (rng.bits() >> rng.integers(1, 17)).max(1 << 16);
            let word = if rng.bits().is_multiple_of(2) { near } else { !near };
            let (estimator, tail) = (Estimator::new(rate), Tail::<f32>::narrow(word));
            let z = Estimator::normal_at(tail, math::rough_depth(tail.distance()));
            for low in [0, u32::MAX] {
                let exact = offset(rate, normal_at(join(low, word)));
                let error = (f64::from(estimator.offset(z)) - exact).abs() as f32;
                assert!(1.5 * error < estimator.margin * (1.0 + z.abs()), "{rate} at {word}");
            }
        }
    }
}
