//! What the distributions of counts share: inversion for a small mean, and transformed rejection
//! for a large one.[^1] All their arithmetic is in `f64`.
//!
//! [^1]: Hörmann, "The transformed rejection method for generating Poisson random variables", and
//! "The generation of binomial random variates", both 1993.

use super::parameters::{Checked, ParameterError};
use super::{Integer, unit_f64};
use crate::engines::join;
use crate::math::{self, Real, at_least, at_most, half_to, polynomial, round};

/// `i64` or `i32`: the same counts, as far as they fit.
pub trait Count: Integer {}

impl Count for i64 {}
impl Count for i32 {}

/// The mean from which rejection takes over. Below it a fill can use a guide table.
pub(super) const LARGE_MEAN: f64 = 32.0;
/// The greatest mean or number of trials. Counts stay whole numbers in `f64` well beyond it.
pub(super) const MOST: f64 = 1e15;

/// Accepts a bound on the counts that `T` can hold.
#[inline(always)]
pub(super) fn holds<T: Count>(greatest: f64, what: &'static str) -> Checked {
    match greatest <= T::RANGE[1] as f64 {
        true => Ok(()),
        false => Err(ParameterError::Overflow { what, dtype: T::NAME }),
    }
}

/// The high and the low half of a fraction, and a word for the test of acceptance.
pub(super) type CountNoise = (u32, (u32, u32));

#[inline(always)]
pub(super) fn fraction((high, (low, _)): CountNoise) -> u64 {
    join(low, high)
}

/// A search along the CDF of a distribution in which P(k) / P(k - 1) is `(first + (k - 1) step) / k`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Inversion {
    total: f64,
    first: f64,
    step: f64,
}

impl Inversion {
    /// For parameters that call for another method.
    pub const NONE: Self = Self { total: 0.0, first: 0.0, step: 0.0 };
    /// Both sides are multiplied by k / 64 at each step, which spares a division, and stay in range.
    const SHRINK: f64 = 1.0 / 64.0;
    const MOST_STEPS: u32 = 500;

    /// `rarity` is -ln P(0), below 64.
    #[inline(always)]
    pub fn new(rarity: f64, first: f64, step: f64) -> Self {
        // A little short of 1 / P(0), so that rounding never lets a search run on.
        let total = math::exp_in_range(rarity) * (1.0 - half_to(43));
        Self { total, first: first * Self::SHRINK, step: step * Self::SHRINK }
    }

    /// The count at this fraction of 2^64. It never falls as the fraction grows.
    #[inline(always)]
    pub fn count(&self, fraction: u64) -> u32 {
        let (mut target, mut sum, mut term) = (unit_f64(fraction) * self.total, 1.0, 1.0);
        let (mut count, mut weight, mut factor) = (0, 0.0, self.first);
        while target >= sum && count < Self::MOST_STEPS {
            (count, weight, term) = (count + 1, weight + Self::SHRINK, term * factor);
            (target, sum) = (target * weight, Real::mul_add(sum, weight, term));
            factor += self.step;
        }
        count
    }
}

/// Hörmann's hat: u in (-½, ½) proposes the count nearest to `(2a / (½ - |u|) + b) u + centre`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Hat {
    a: f64,
    b: f64,
    /// The hat's area, with the probabilities summing to 1.
    area: f64,
    /// The centre, as a whole number and the rest, which a large one would round away.
    base: f64,
    rest: f64,
}

/// A count, and what its probability must be to be accepted: `bar / slope`.
pub(super) struct Proposal {
    pub count: f64,
    bar: f64,
    slope: f64,
}

impl Hat {
    /// For parameters that call for another method.
    pub const NONE: Self = Self { a: 0.0, b: 0.0, area: 0.0, base: 0.0, rest: 0.0 };

    #[inline(always)]
    pub fn new(a: f64, b: f64, area: f64, mean: f64, shift: f64) -> Self {
        Self { a, b, area, base: round(mean), rest: mean - round(mean) + shift }
    }

    #[inline(always)]
    pub fn propose(&self, fraction: u64, test: u32) -> Proposal {
        let u = unit_f64(fraction) - (0.5 - half_to(54));
        let edge = 0.5 - u.abs();
        let offset = Real::mul_add((self.a + self.a) / edge + self.b, u, self.rest);
        let v = Real::mul_add(f64::from(test), half_to(32), half_to(33));
        Proposal {
            count: self.base + round(at_most(at_least(offset, -MOST), MOST)),
            bar: v * self.area * (edge * edge),
            slope: Real::mul_add(self.b, edge * edge, self.a),
        }
    }
}

impl Proposal {
    /// Whether a probability of `√factor × exp(-deviance)` is enough.
    #[inline(always)]
    pub fn passes(&self, factor: f64, deviance: f64) -> bool {
        let squared = factor * math::exp_in_range(-2.0 * at_most(deviance, 300.0));
        self.bar * self.bar <= self.slope * self.slope * squared
    }
}

/// A Poisson count of `next - 1` has probability `√(next / 2π) / mean × exp(-deviance)`. Written so,
/// nothing large cancels.[^1]
///
/// [^1]: Loader, "Fast and accurate computation of binomial probabilities", 2000.
#[inline(always)]
pub(super) fn deviance(next: f64, mean: f64, per_mean: f64) -> f64 {
    let (excess, per_next) = (next - mean, 1.0 / next);
    let ratio = next * per_mean;
    // ln(ratio), mended by what rounding took from it.
    let lost = Real::mul_add(excess, per_mean, 1.0 - ratio);
    Real::mul_add(next, math::ln(ratio), Real::mul_add(lost, mean, -excess))
        + stirling(next, per_next)
}

/// What Stirling's formula lacks of ln(n!), for a whole n of at least 1, to within 4e-10.
#[inline(always)]
pub(super) fn stirling(n: f64, reciprocal: f64) -> f64 {
    const SERIES: [f64; 5] = [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0];
    let series = reciprocal * polynomial(&SERIES, reciprocal * reciprocal);
    let early = if n < 1.5 { 0.081_061_466_795_327_26 } else { 0.041_340_695_955_409_29 };
    let late = if n < 3.5 { 0.027_677_925_684_998_34 } else { series };
    if n < 2.5 { early } else { late }
}
