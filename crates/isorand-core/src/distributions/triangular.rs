//! The triangular distribution.

use super::domain::{Checked, fits, ordinary, require};
use super::parameters::required;
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, SQRT_LEAST, at_least, at_most, real};
use crate::noise::Tail;

/// The triangular distribution on [left, right].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Triangular<T> {
    left: T,
    right: T,
    /// The shares of the width on each side of the mode.
    before: T,
    after: T,
}

impl<T: Real> Triangular<T> {
    /// Takes `left ≤ mode ≤ right`, with a finite width above 0.
    #[inline(always)]
    pub fn new(left: T, mode: T, right: T) -> Result<Self, ParameterError> {
        Self::from_arguments([left, mode, right])
    }

    #[inline(always)]
    fn quantile(&self, tail: Tail<T>) -> T {
        let (near, far) = (tail.distance(), real::<T>(1.0) - tail.distance());
        let (u, rest) = if tail.is_high() { (far, near) } else { (near, far) };
        let (area, end, width) = match u < self.before {
            true => (u * self.before, self.left, self.right - self.left),
            false => (rest * self.after, self.right, self.left - self.right),
        };
        let value = at_least(area, SQRT_LEAST.into()).sqrt().mul_add(width, end);
        at_most(at_least(value, self.left), self.right)
    }
}

by_inversion!(Triangular, Tail, TRIANGULAR_F32, TRIANGULAR_F64);

impl<T: Real> Parameterized for Triangular<T> {
    const NAME: &str = "triangular";
    const ABOUT: &str = "Triangular on [left, right]";
    const PARAMETERS: &[Parameter] = &[
        required("left", "The least value"),
        required("mode", "The peak"),
        required("right", "The greatest value"),
    ];

    type Argument = T;
    type Arguments = [T; 3];

    #[inline(always)]
    fn check([left, mode, right]: [T; 3]) -> Checked {
        ordinary("left", left)?;
        ordinary("mode", mode)?;
        ordinary("right", right)?;
        require(left < right, "right", "more than left")?;
        require(left <= mode && mode <= right, "mode", "from left to right")?;
        fits(right - left, "right - left")
    }

    #[inline(always)]
    fn prepare([left, mode, right]: [T; 3]) -> Self {
        let width = right - left;
        Self { left, right, before: (mode - left) / width, after: (right - mode) / width }
    }
}
