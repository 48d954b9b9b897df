//! What the distributions of counts share, and their transformed rejection for a large mean.[^1]
//!
//! [^1]: Hörmann, "The transformed rejection method for generating Poisson random variables", and
//! "The generation of binomial random variates", both 1993.

use super::parameters::{Checked, ParameterError};
use super::{Integer, unit_f64};
use crate::math::{self, Real, TAKES_SHORTCUTS, at_least, at_most, half_to, polynomial, round};
use crate::unrolled;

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
    /// Whether a probability of `√factor × exp(offset - the deviances)` is enough.
    #[inline(always)]
    pub fn passes<const N: usize>(&self, factor: f64, counts: [Next; N], offset: f64) -> bool {
        match TAKES_SHORTCUTS.then(|| self.foresee(factor, counts, offset)).flatten() {
            Some(passes) => passes,
            None => self.passes_exactly(factor, counts, offset),
        }
    }

    #[inline(always)]
    fn passes_exactly<const N: usize>(&self, factor: f64, counts: [Next; N], offset: f64) -> bool {
        let mut deviance = -0.0;
        unrolled(
            N,
            #[inline(always)]
            |index| deviance += counts[index].deviance(),
        );
        let squared = factor * math::exp_in_range(-2.0 * at_most(deviance - offset, 300.0));
        self.bar * self.bar <= self.slope * self.slope * squared
    }

    /// The same, if rough arithmetic is sure of it.
    #[inline(always)]
    fn foresee<const N: usize>(&self, factor: f64, counts: [Next; N], offset: f64) -> Option<bool> {
        const SHARE: f32 = half_to(11) as f32;
        /// Above anything that underflow can lose.
        const SLACK: f32 = 1e-24;
        let mut deviance = -offset as f32;
        unrolled(
            N,
            #[inline(always)]
            |index| deviance += counts[index].rough_deviance(),
        );
        let enough = (self.slope * self.slope * factor) as f32 * math::rough_exp(-2.0 * deviance);
        let spare = enough - (self.bar * self.bar) as f32;
        let margin = Real::mul_add(enough, Real::mul_add(deviance, SHARE, SHARE), SLACK);
        (spare.abs() > margin).then_some(spare > 0.0)
    }
}

/// One more than a count, beside a mean of at least [`LARGE_MEAN`] and its reciprocal.
#[derive(Clone, Copy)]
pub(super) struct Next {
    pub next: f64,
    pub mean: f64,
    pub per_mean: f64,
}

impl Next {
    /// A Poisson count has probability `√(next / 2π) / mean × exp(-deviance)`. Written so, nothing
    /// large cancels.[^1]
    ///
    /// [^1]: Loader, "Fast and accurate computation of binomial probabilities", 2000.
    #[inline(always)]
    fn deviance(self) -> f64 {
        let Self { next, mean, per_mean } = self;
        let (excess, per_next, ratio) = (next - mean, 1.0 / next, next * per_mean);
        // ln(ratio), mended by what rounding took from it.
        let lost = Real::mul_add(excess, per_mean, 1.0 - ratio);
        Real::mul_add(next, math::ln(ratio), Real::mul_add(lost, mean, -excess))
            + stirling(next, per_next)
    }

    /// The same, to within 2^-13 of one more than it.
    #[inline(always)]
    fn rough_deviance(self) -> f32 {
        let (next, excess) = (self.next as f32, (self.next - self.mean) as f32);
        let (mean, per_next) = (self.mean as f32, math::rough_reciprocal(next));
        let s = excess * math::rough_reciprocal(next + mean);
        let series = polynomial(&[2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0], s * s) * (s * s);
        let near = Real::mul_add(next, series, excess) * s;
        let far = Real::mul_add(-next, math::rough_ln(mean * per_next), -excess);
        Real::mul_add(per_next, 1.0 / 12.0, if s.abs() < 0.125 { near } else { far })
    }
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
