//! An attempt at a gamma, by Marsaglia and Tsang's method.[^1]
//!
//! [^1]: Marsaglia and Tsang, "A simple method for generating gamma variables", 2000.

use crate::inlined;
use crate::math::{
    Real, TAKES_SHORTCUTS, at_least, by_width, exp, half_to, polynomial, real, rough_ln,
};
use crate::noise::{Gaussian, Wait};
use crate::stage::{Picked, in_parts, stages};

pub(super) type GammaNoise<T> = (Gaussian<T>, Wait<T>);

/// The constants of one shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Shape<T> {
    shape: T,
    /// The shape less a third, after one is added to a shape below 1.
    d: T,
    /// 1 / √(9d).
    c: T,
    /// The reciprocal of a shape below 1, and otherwise 0.
    power: T,
}

/// A standard gamma is `factor * exp(log_rest)`. Only the second part can underflow.
#[derive(Clone, Copy)]
pub(super) struct Attempt<T> {
    pub factor: T,
    pub log_rest: T,
    pub is_accepted: bool,
}

impl<T: Real> Attempt<T> {
    /// That of a shape that is not small.
    #[inline(always)]
    pub fn plain(factor: T, is_accepted: bool) -> Self {
        Self { factor, log_rest: real(-0.0), is_accepted }
    }

    #[inline(always)]
    fn to_array(self) -> [T; 3] {
        [self.factor, self.log_rest, real(if self.is_accepted { 1.0 } else { 0.0 })]
    }

    #[inline(always)]
    fn from_array([factor, log_rest, accepted]: [T; 3]) -> Self {
        Self { factor, log_rest, is_accepted: accepted > real(0.0) }
    }

    #[inline(always)]
    pub fn value(&self, is_small: bool) -> T {
        if is_small { self.factor * exp(self.log_rest) } else { self.factor }
    }
}

impl<T: Real> Shape<T> {
    #[inline(always)]
    pub fn new(shape: T) -> Self {
        let (one, is_small) = (real::<T>(1.0), shape < real(1.0));
        let d = shape + real(if is_small { 2.0 / 3.0 } else { -1.0 / 3.0 });
        let power =
            if is_small { one / at_least(shape, by_width(1e-30, 1e-300)) } else { real(0.0) };
        Self { shape, d, c: one / (d * real(9.0)).any_sqrt(), power }
    }

    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.shape < real(1.0)
    }

    /// The proposal is d (1 + t)³, with t = c z. Returns it, t, 1 + t, and whether t is so small that
    /// the cube is coarse and the terms of the test cancel, so that both must be series.
    #[inline(always)]
    fn propose(&self, z: T) -> (T, T, T, bool) {
        let (d, t) = (self.d, self.c * z);
        let y = at_least(real::<T>(1.0) + t, real(half_to(40)));
        let is_near = t.abs() < by_width(half_to(4), half_to(10));
        let factor = match is_near {
            true => (d * t).mul_add((t + real(3.0)).mul_add(t, real(3.0)), d),
            false => d * y * (y * y),
        };
        (factor, t, y, is_near)
    }

    /// `may_be_small` is false only for a shape that is not.
    #[inline(always)]
    pub fn attempt(&self, may_be_small: bool, noise: GammaNoise<T>) -> Attempt<T> {
        match (TAKES_SHORTCUTS && !may_be_small).then(|| foresee(self.outline(noise))) {
            Some([is_accepted, true]) => Attempt::plain(self.propose(noise.0.0).0, is_accepted),
            _ => self.attempt_exactly(noise),
        }
    }

    /// What [`foresee`] takes.
    #[inline(always)]
    fn outline(&self, (Gaussian(z), wait): GammaNoise<T>) -> [f32; 3] {
        [z.to_f32(), self.c.to_f32() * z.to_f32(), wait.rough_fraction()]
    }

    #[inline(always)]
    fn attempt_exactly(&self, (Gaussian(z), wait): GammaNoise<T>) -> Attempt<T> {
        let (d, one, (factor, t, y, is_near)) = (self.d, real::<T>(1.0), self.propose(z));
        // The acceptance is exp(3d (ln(1 + t) - t + t²/2 - t³/3)).
        let excess = if is_near {
            let series = [real(-0.25), real(0.2), real(-1.0 / 6.0), real(1.0 / 7.0)];
            t * t * (t * t) * polynomial(&series, t)
        } else {
            let t = y - one;
            t.mul_add(polynomial(&[real(-1.0), real(0.5), real(-1.0 / 3.0)], t), y.ln())
        };
        // What is left of an exponential that has passed a bound is an exponential again. It gives
        // a small shape the power of a uniform that it needs.
        let left = (d * real(3.0)).mul_add(excess, wait.value());
        Attempt {
            factor,
            log_rest: -at_least(left, real(0.0)) * self.power,
            is_accepted: left > real(0.0),
        }
    }
}

/// Whether an attempt is accepted, and whether rough arithmetic is sure of that.
///
/// The exponential must pass z²t²/12 times the mean of 1 / (1 + s), where s has a density like s³
/// between 0 and t. That function is convex, so a tangent and a chord bound its mean.
#[inline(always)]
fn foresee([z, t, fraction]: [f32; 3]) -> [bool; 2] {
    // These cover the errors here, and those of the exact test in `f32`.
    const SHARE: f32 = half_to(7) as f32;
    const SLACK: f32 = half_to(19) as f32;
    const HIGH: f32 = (1.0 + SHARE) / 12.0;
    const LOW: f32 = (1.0 - SHARE) / 12.0;
    let (exponential, square) = (-rough_ln(fraction), z * t * (z * t));
    let is_accepted =
        (exponential - SLACK) * (1.0 + t) > square * Real::mul_add(t, 0.2 * HIGH, HIGH);
    let is_rejected = (exponential + SLACK) * Real::mul_add(t, 0.8 / LOW, 1.0 / LOW) < square;
    [is_accepted, is_accepted | is_rejected]
}

/// A distribution whose value is made of one gamma.
pub(super) trait OfOneGamma<T: Real>: Copy {
    fn shape(&self) -> Shape<T>;

    fn value(&self, attempt: &Attempt<T>, may_be_small: bool) -> T;
}

/// A standard gamma whose shape is not small.
impl<T: Real> OfOneGamma<T> for Shape<T> {
    #[inline(always)]
    fn shape(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn value(&self, attempt: &Attempt<T>, _: bool) -> T {
        attempt.factor
    }
}

/// As [`Distribution::attempt_each`]. Those that cannot be foreseen are gathered for a second loop.
#[inline(always)]
pub(super) fn attempt_each<T: Real, D: OfOneGamma<T>>(
    len: usize,
    has_plain_shape: bool,
    element: impl Fn(usize) -> (D, GammaNoise<T>),
    mut put: impl FnMut(usize, (T, bool)),
) {
    let part = inlined(
        #[inline(always)]
        |start: usize, len: usize| {
            let mut left = Picked::all(len);
            if has_plain_shape {
                stages!(shapes, outlines, verdicts);
                shapes.fill(
                    len,
                    #[inline(always)]
                    |lane| [element(start + lane).0.shape().c],
                );
                let with_shape = inlined(
                    #[inline(always)]
                    |lane| {
                        let (own, noise) = element(start + lane);
                        (own, Shape { c: shapes.get(lane)[0], ..own.shape() }, noise)
                    },
                );
                outlines.fill(
                    len,
                    #[inline(always)]
                    |lane| with_shape(lane).1.outline(with_shape(lane).2),
                );
                verdicts.fill(
                    len,
                    #[inline(always)]
                    |lane| foresee(outlines.get(lane)),
                );
                left = Picked::of(
                    len,
                    #[inline(always)]
                    |lane| {
                        let ((own, shape, (Gaussian(z), _)), [is_accepted, is_sure]) =
                            (with_shape(lane), verdicts.get(lane));
                        let attempt = Attempt::plain(shape.propose(z).0, is_accepted);
                        put(start + lane, (own.value(&attempt, false), is_accepted));
                        !is_sure | shape.is_small()
                    },
                );
            }
            stages!(attempts, values);
            attempts.fill(
                left.len(),
                #[inline(always)]
                |slot| {
                    let (own, noise) = element(start + left.lane(slot));
                    own.shape().attempt_exactly(noise).to_array()
                },
            );
            let attempt = inlined(
                #[inline(always)]
                |slot| Attempt::from_array(attempts.get(slot)),
            );
            values.fill(
                left.len(),
                #[inline(always)]
                |slot| [element(start + left.lane(slot)).0.value(&attempt(slot), true)],
            );
            for slot in 0..left.len() {
                put(start + left.lane(slot), (values.get(slot)[0], attempt(slot).is_accepted));
            }
        },
    );
    in_parts(len, part);
}

#[cfg(test)]
mod tests {
    use super::super::probes::{around_the_change, log_uniform};
    use super::*;
    use crate::Rng;

    fn assert_right_when_sure<T: Real>(greatest_word: u64) {
        let (mut rng, mut sure) = (Rng::new(1, 0, 0), 0);
        for turn in 0..20_000 {
            let shape = log_uniform(&mut rng, [1.0, if turn % 2 == 0 { 1e3 } else { 1e30 }]);
            let of = Shape::<T>::new(real(shape));
            // Far wider than a normal, so that the tails are met.
            let z = Gaussian(real::<T>(19.0 * (rng.uniform::<f64>() - 0.5)));
            let exact = |word| of.attempt_exactly((z, Wait::of(word))).is_accepted;
            for word in around_the_change(greatest_word, |word| !exact(word)) {
                let [is_accepted, is_sure] = foresee(of.outline((z, Wait::of(word))));
                assert!(!is_sure || is_accepted == exact(word), "{shape} at {z:?} and {word}");
            }
            sure += u32::from(foresee(of.outline(crate::noise::Noise::draw(&mut rng)))[1]);
        }
        assert!(sure > 19_900, "{sure}");
    }

    #[test]
    fn property_a_sure_verdict_is_the_exact_one() {
        assert_right_when_sure::<f32>(u32::MAX.into());
        assert_right_when_sure::<f64>(u64::MAX);
    }
}
