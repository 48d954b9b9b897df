//! Transformed rejection, for a binomial with a large mean.[^1]
//!
//! [^1]: Hörmann, "The generation of binomial random variates", 1993.

use super::by_search::Searched;
use super::counts::{LARGE_MEAN, MOST};
use super::distribution::until_accepted;
use super::inversion::Inversion;
use super::{Binomial, Count, unit_f64};
use crate::engines::join;
use crate::math::{self, Real, TAKES_SHORTCUTS, at_least, at_most, half_to, polynomial, round};
use crate::stage::{Picked, stages};
use crate::{Rng, inlined};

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
#[derive(Clone, Copy)]
struct Proposal {
    count: f64,
    bar: f64,
    slope: f64,
}

/// A count whose probability is `√factor × exp(offset - the deviances)`.
pub(super) struct Candidate<T> {
    pub value: T,
    /// If it is not, the rest is of another count.
    pub is_possible: bool,
    pub factor: f64,
    pub counts: [Next; 2],
    pub offset: f64,
}

impl<T: Count> Searched<T, true> for Binomial<T> {
    #[inline(always)]
    fn is_large(&self) -> bool {
        self.means[0] >= LARGE_MEAN
    }

    #[inline(always)]
    fn inversion(&self) -> Inversion<true> {
        self.inversion
    }

    #[inline(always)]
    fn fraction((high, (low, _)): CountNoise) -> u64 {
        join(low, high)
    }

    #[inline(always)]
    fn attempt_large(&self, noise: CountNoise) -> (T, bool) {
        let proposal = self.hat.propose(noise);
        let candidate = self.candidate(proposal.count);
        let passes = match TAKES_SHORTCUTS.then(|| proposal.foresee(&candidate)) {
            Some([passes, true]) => passes,
            _ => proposal.passes(&candidate),
        };
        (candidate.value, passes & candidate.is_possible)
    }

    /// The few that rough arithmetic cannot settle are put again.
    #[inline(always)]
    fn attempt_each_large(
        len: usize,
        element: impl Fn(usize) -> (Self, CountNoise),
        mut put: impl FnMut(usize, (T, bool)),
    ) {
        stages!(proposals, outlines, deviances, verdicts);
        proposals.fill(
            len,
            #[inline(always)]
            |lane| {
                let (own, noise) = element(lane);
                let Proposal { count, bar, slope } = own.hat.propose(noise);
                [count, bar, slope]
            },
        );
        let candidate = inlined(
            #[inline(always)]
            |lane| element(lane).0.candidate(proposals.get(lane)[0]),
        );
        let proposal = inlined(
            #[inline(always)]
            |lane| {
                let [count, bar, slope] = proposals.get(lane);
                Proposal { count, bar, slope }
            },
        );
        outlines.fill(
            len,
            #[inline(always)]
            |lane| proposal(lane).outline(&candidate(lane)),
        );
        deviances.fill(
            len,
            #[inline(always)]
            |lane| [rough_deviance(outlines.get(lane))],
        );
        verdicts.fill(
            len,
            #[inline(always)]
            |lane| rough_verdict(outlines.get(lane), deviances.get(lane)[0]),
        );
        let unsure = Picked::of(
            len,
            #[inline(always)]
            |lane| {
                let (candidate, [passes, is_sure]) = (candidate(lane), verdicts.get(lane));
                put(lane, (candidate.value, passes & candidate.is_possible));
                !is_sure & element(lane).0.is_large()
            },
        );
        for slot in 0..unsure.len() {
            let (lane, candidate) = (unsure.lane(slot), candidate(unsure.lane(slot)));
            put(lane, (candidate.value, proposal(lane).passes(&candidate) & candidate.is_possible));
        }
    }

    #[inline(always)]
    fn retry_large(&self, _: CountNoise, rng: &mut Rng) -> T {
        until_accepted(self, rng)
    }
}

impl Hat {
    /// For parameters that call for another method.
    pub const NONE: Self = Self { a: 0.0, b: 0.0, area: 0.0, base: 0.0, rest: 0.0 };

    #[inline(always)]
    pub fn new(a: f64, b: f64, area: f64, mean: f64) -> Self {
        Self { a, b, area, base: round(mean), rest: mean - round(mean) }
    }

    #[inline(always)]
    fn propose(&self, (high, (low, test)): CountNoise) -> Proposal {
        let u = unit_f64(join(low, high)) - (0.5 - half_to(54));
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
    /// Whether the candidate's probability is enough.
    #[inline(always)]
    fn passes<T>(&self, &Candidate { factor, counts, offset, .. }: &Candidate<T>) -> bool {
        let deviance = counts[0].deviance() + counts[1].deviance() - offset;
        let squared = factor * math::exp_in_range(-2.0 * at_most(deviance, 300.0));
        self.bar * self.bar <= self.slope * self.slope * squared
    }

    /// The same in rough arithmetic, and whether that is sure of it.
    #[inline(always)]
    fn foresee<T>(&self, candidate: &Candidate<T>) -> [bool; 2] {
        let outline = self.outline(candidate);
        rough_verdict(outline, rough_deviance(outline))
    }

    #[inline(always)]
    fn outline<T>(&self, &Candidate { factor, counts, offset, .. }: &Candidate<T>) -> Outline {
        let ([a, b, c], [d, e, f]) = (counts[0].outline(), counts[1].outline());
        let (weight, needed) = (self.slope * self.slope * factor, self.bar * self.bar);
        [weight as f32, needed as f32, offset as f32, a, b, c, d, e, f]
    }
}

/// What the rough test takes: the weight of a squared probability, what that product must reach, the
/// deviance's offset, and each count's [`Next::outline`]. It is flat so that it can be staged.
type Outline = [f32; 9];

#[inline(always)]
fn rough_deviance([_, _, offset, a, b, c, d, e, f]: Outline) -> f32 {
    -offset + Next::rough_deviance([a, b, c]) + Next::rough_deviance([d, e, f])
}

#[inline(always)]
fn rough_verdict([weight, needed, ..]: Outline, deviance: f32) -> [bool; 2] {
    const SHARE: f32 = half_to(11) as f32;
    /// Above anything that underflow can lose.
    const SLACK: f32 = 1e-24;
    let reached = weight * math::rough_exp(-2.0 * deviance);
    let margin = Real::mul_add(reached, Real::mul_add(deviance, SHARE, SHARE), SLACK);
    [reached - needed > 0.0, (reached - needed).abs() > margin]
}

/// One more than a count, beside a mean of at least 32 and its reciprocal.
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

    /// It, its excess over the mean, and the mean.
    #[inline(always)]
    fn outline(self) -> [f32; 3] {
        [self.next as f32, (self.next - self.mean) as f32, self.mean as f32]
    }

    /// The deviance of an outline, to within 2^-13 of one more than it.
    #[inline(always)]
    fn rough_deviance([next, excess, mean]: [f32; 3]) -> f32 {
        let per_next = math::rough_reciprocal(next);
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

#[cfg(test)]
mod tests {
    use super::super::probes::{around_the_change, log_uniform};
    use super::*;

    /// Returns whether the verdict on random noise was sure.
    fn assert_right_when_sure(of: Binomial<i64>, rng: &mut Rng) -> bool {
        let verdicts = |noise| {
            let proposal = of.hat.propose(noise);
            let candidate = of.candidate(proposal.count);
            (proposal.foresee(&candidate), proposal.passes(&candidate))
        };
        // Near either end, for the hat's far tails.
        let (near, low) = (rng.bits() >> rng.integers(0, 4).pow(2), rng.bits());
        let high = if low.is_multiple_of(2) { near } else { !near };
        for test in
            around_the_change(u32::MAX.into(), |test| !verdicts((high, (low, test as u32))).1)
        {
            let ([rough, is_sure], exact) = verdicts((high, (low, test as u32)));
            assert!(!is_sure || rough == exact, "{:?} at {high}, {test}", of.hat);
        }
        verdicts(crate::noise::Noise::draw(rng)).0[1]
    }

    #[test]
    fn property_a_sure_verdict_is_the_exact_one() {
        let (mut rng, mut sure) = (Rng::new(1, 0, 0), 0);
        for turn in 0..20_000 {
            let mean = log_uniform(&mut rng, [32.1, if turn % 2 == 0 { 200.0 } else { 4e14 }]);
            let n = round(at_most(2.0 * mean * log_uniform(&mut rng, [1.01, 1e3]), MOST));
            sure +=
                u32::from(assert_right_when_sure(Binomial::new(n, mean / n).unwrap(), &mut rng));
        }
        assert!(sure > 19_900, "{sure}");
    }
}
