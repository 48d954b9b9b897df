//! The truncated normal distribution, by rejection.[^1]
//!
//! [^1]: Robert, "Simulation of truncated normal variables", 1995.

use super::distribution::MOST_TRIES;
use super::parameters::{Checked, fits, loc_and_scale, optional, require, required};
use super::uniform::{greatest, still_apart};
use super::{Distribution, Given, Parameter, ParameterError, Parameterized, Retries};
use crate::math::{Real, at_least, at_most, real, rolled};
use crate::noise::{Gaussian, Noise, Tail, Unit};
use crate::{Rng, Tag};

/// The normal distribution, given that the value is in [low, high).
///
/// The bounds are values, and not counts of standard deviations. Either may be infinite, and the
/// range may lie any distance into a tail.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct TruncatedNormal<T> {
    low: T,
    greatest: T,
    loc: T,

    /// The bound nearer to `loc`, and the scale with the sign that leads from it into the range.
    start: T,
    step: T,
    /// In such steps, where the range starts from `loc`, and how wide it is.
    from: T,
    width: T,
}

impl<T: Real> TruncatedNormal<T> {
    /// Takes `low ≤ high`, and a normal that is finite 10 scales beyond `loc` and the nearer bound.
    /// Equal bounds give that value, and a scale of 0 gives the nearest value to `loc`.
    #[inline(always)]
    pub fn new(low: T, high: T, loc: T, scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([low, high, loc, scale])
    }

    #[inline(always)]
    fn inside(&self, value: T) -> T {
        at_most(at_least(value, self.low), self.greatest)
    }
}

impl<T: Real> Distribution<T> for TruncatedNormal<T> {
    type Noise = Gaussian<T>;
    const TAG: Tag = Tag::of::<T>(Tag::TRUNCATED_NORMAL_F32, Tag::TRUNCATED_NORMAL_F64);
    const RETRIES: Retries = Retries::Own;

    /// A plain normal, folded if the whole range is on one side.
    #[inline(always)]
    fn attempt(&self, _: bool, Gaussian(z): Gaussian<T>) -> (T, bool) {
        let z = if self.from < real(0.0) { z } else { z.abs() };
        let is_inside = (z >= self.from) & (z - self.from <= self.width);
        (self.inside(z.mul_add(self.step, self.loc)), is_inside)
    }

    /// Proposes normals for a wide range around `loc`, uniforms for a narrow one, and exponentials
    /// in a tail. Distances are from the range's start, so that they keep their precision far out.
    #[inline(always)]
    fn retry(&self, _: Gaussian<T>, rng: &mut Rng) -> T {
        let (from, width, half) = (self.from, self.width, real::<T>(0.5));
        let (is_around, peak) = (from < real(0.0), at_least(from, real(0.0)));
        let is_narrow = match is_around {
            true => width <= real(2.5),
            false => width * width.mul_add(half, from) <= real(1.25),
        };
        // The best rate for the exponential is this much more than `from`.
        let near = at_most(peak, real(1e6));
        let gap = real::<T>(2.0) / (near + near.mul_add(near, real(4.0)).sqrt());
        let mut tries_left = rolled(MOST_TRIES);
        loop {
            let (value, is_accepted) = if is_around && !is_narrow {
                self.attempt(false, Noise::draw(rng))
            } else {
                let (distance, penalty) = if is_narrow {
                    let distance = Unit::<T>::draw(rng).0 * width;
                    let past_peak = distance + (from - peak);
                    (distance, past_peak * past_peak.mul_add(half, peak))
                } else {
                    let distance = Tail::<T>::draw(rng).exponential() / (from + gap);
                    (distance, (distance - gap) * (distance - gap) * half)
                };
                let is_accepted =
                    Tail::<T>::draw(rng).exponential() >= penalty && distance <= width;
                (self.inside(distance.mul_add(self.step, self.start)), is_accepted)
            };
            tries_left -= 1;
            if is_accepted || tries_left == 0 {
                return value;
            }
        }
    }
}

impl<T: Real> Parameterized for TruncatedNormal<T> {
    const NAME: &str = "truncated_normal";
    const ABOUT: &str = "Normal, given that the value is in [low, high)";
    const PARAMETERS: &[Parameter] = &[
        required("low", "The least value; may be -inf"),
        required("high", "The bound that every value stays below; may be inf"),
        optional("loc", 0.0, "The mean before truncation"),
        optional("scale", 1.0, "The standard deviation before truncation"),
    ];

    type Argument = T;
    type Arguments = [T; 4];

    #[inline(always)]
    fn check([low, high, loc, scale]: [T; 4]) -> Checked {
        require(low <= T::MAX && !low.is_subnormal(), "low", "-inf, zero or a normal number")?;
        require(high >= -T::MAX && !high.is_subnormal(), "high", "inf, zero or a normal number")?;
        if high < low {
            return Err(ParameterError::ReversedRange);
        }
        let reach = real(Gaussian::<T>::REACH);
        loc_and_scale([loc, scale], reach, "loc ± 10 scale")?;
        let nearest = at_most(at_least(loc, low), high);
        fits(
            scale.mul_add(reach, nearest.abs() + loc.abs()),
            "|loc| + |the nearer bound| + 10 scale",
        )
    }

    #[inline(always)]
    fn check_rounding(given: impl Fn(usize) -> Given, [low, high, ..]: [T; 4]) -> Checked {
        still_apart(given, low, high)
    }

    #[inline(always)]
    fn prepare([low, high, loc, scale]: [T; 4]) -> Self {
        let (start, end, step) =
            if high - loc < loc - low { (high, low, -scale) } else { (low, high, scale) };
        // Where a range around `loc` starts matters only within a normal's reach, and a tail that
        // is further out than a float can say is all at its start.
        let from = at_most(at_least((start - loc) / step, real(-16.0)), T::MAX * real(0.25));
        let width = if from > real(-16.0) { (end - start) / step } else { T::MAX };
        // With no scale, the first attempt gives the nearest value to `loc`.
        let (from, width) = if scale > real(0.0) { (from, width) } else { (real(-16.0), T::MAX) };
        Self { low, greatest: greatest(low, high), loc, start, step, from, width }
    }
}
