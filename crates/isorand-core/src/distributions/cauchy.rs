//! The Cauchy distribution.

use super::parameters::{Checked, LOC_AND_SCALE, loc_and_scale};
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, real, sin_cos_pi};
use crate::noise::Tail;

/// The Cauchy distribution: `loc + scale * tan(π(u - ½))`. The tangent reaches ±1.2e19.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Cauchy<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Cauchy<T> {
    /// Takes a scale of at least 0 for which `loc ± 1.2e19 scale` is finite.
    #[inline(always)]
    pub fn new(loc: T, scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([loc, scale])
    }

    #[inline(always)]
    fn quantile(&self, tail: Tail<T>) -> T {
        let (sin, cos) = sin_cos_pi(tail.distance());
        tail.signed(cos / sin).mul_add(self.scale, self.loc)
    }
}

by_inversion!(Cauchy, Tail, CAUCHY_F32, CAUCHY_F64);

impl<T: Real> Parameterized for Cauchy<T> {
    const NAME: &str = "cauchy";
    const ABOUT: &str = "Cauchy (Lorentz)";
    const PARAMETERS: &[Parameter] = LOC_AND_SCALE;

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check([loc, scale]: [T; 2]) -> Checked {
        loc_and_scale([loc, scale], real(1.2e19), "loc ± 1.2e19 scale")
    }

    #[inline(always)]
    fn prepare([loc, scale]: [T; 2]) -> Self {
        Self { loc, scale }
    }
}
