//! The truncated normal distribution, by rejection.[^1]
//!
//! [^1]: Robert, "Simulation of truncated normal variables", 1995.

use super::distribution::MOST_TRIES;
use super::domain::{Checked, fits, loc_and_scale, require};
use super::parameters::{optional, required};
use super::uniform::{greatest, still_apart};
use super::{Distribution, Given, Parameter, ParameterError, Parameterized, Retries};
use crate::math::{Real, at_least, at_most, real, rolled};
use crate::noise::{Gaussian, Noise, Wait};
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

    /// A uniform or an exponential times `stretch` proposes a distance from the start. With
    /// x = distance + shift, it is accepted with probability exp(-x (x / 2 + slope)).
    stretch: T,
    shift: T,
    slope: T,
    proposal: Proposal,
}

/// Normals suit a wide range around `loc`, uniforms a narrow one, and exponentials a tail.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
enum Proposal {
    Normal,
    Uniform,
    Exponential,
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

    #[inline(always)]
    fn by_normal(&self, Gaussian(z): Gaussian<T>) -> (T, bool) {
        let is_inside = (z >= self.from) & (z - self.from <= self.width);
        (self.inside(z.mul_add(self.step, self.loc)), is_inside)
    }

    /// Distances are from the range's start, so that they keep their precision far out.
    #[inline(always)]
    fn by_distance(&self, (word, test): (Wait<T>, Wait<T>)) -> (T, bool) {
        let standard = if self.proposal == Proposal::Uniform { word.unit() } else { word.value() };
        let distance = standard * self.stretch;
        let x = distance + self.shift;
        let passes = test.value() >= x * x.mul_add(real(0.5), self.slope);
        (self.inside(distance.mul_add(self.step, self.start)), passes & (distance <= self.width))
    }
}

impl<T: Real> Distribution<T> for TruncatedNormal<T> {
    type Noise = (Gaussian<T>, (Wait<T>, Wait<T>));
    const TAG: Tag = Tag::of::<T>(Tag::TRUNCATED_NORMAL_F32, Tag::TRUNCATED_NORMAL_F64);
    const RETRIES: Retries = Retries::Own;
    const LEAST_PLANES: usize = 1;

    #[inline(always)]
    fn attempt(&self, is_by_distance: bool, (normal, words): Self::Noise) -> (T, bool) {
        if is_by_distance { self.by_distance(words) } else { self.by_normal(normal) }
    }

    #[inline(always)]
    fn regime(&self) -> bool {
        self.proposal != Proposal::Normal
    }

    #[inline(always)]
    fn retry(&self, _: Self::Noise, rng: &mut Rng) -> T {
        self.draw(rng)
    }

    /// It takes only the pieces that it needs.
    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> T {
        let mut tries_left = rolled(MOST_TRIES);
        loop {
            let (value, is_accepted) = match self.regime() {
                true => self.by_distance(Noise::draw(rng)),
                false => self.by_normal(Noise::draw(rng)),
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
        let (zero, peak) = (real::<T>(0.0), at_least(from, real(0.0)));
        let (proposal, stretch, shift, slope) = if from < zero && width > real(2.5) {
            (Proposal::Normal, zero, zero, zero)
        } else if from < zero || width * width.mul_add(real(0.5), from) <= real(1.25) {
            (Proposal::Uniform, width, from - peak, peak)
        } else {
            // The best rate for the exponential is this much more than `from`.
            let near = at_most(peak, real(1e6));
            let gap = real::<T>(2.0) / (near + near.mul_add(near, real(4.0)).sqrt());
            (Proposal::Exponential, real::<T>(1.0) / (from + gap), -gap, zero)
        };
        let greatest = greatest(low, high);
        Self { low, greatest, loc, start, step, from, width, stretch, shift, slope, proposal }
    }
}
