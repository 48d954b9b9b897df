//! The Gumbel distribution.

use super::parameters::{Checked, LOC_AND_SCALE, loc_and_scale};
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, real};
use crate::noise::{Tail, Wait};

/// The Gumbel distribution of maxima: `loc - scale * ln(an exponential)`. It reaches from -3.8 to
/// 45.1 scales in `f32`, and to 36.7 in `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Gumbel<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Gumbel<T> {
    /// Takes a scale of at least 0 for which `loc ± 45.1 scale` is finite.
    #[inline(always)]
    pub fn new(loc: T, scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([loc, scale])
    }

    #[inline(always)]
    fn quantile(&self, wait: T) -> T {
        (-wait.ln()).mul_add(self.scale, self.loc)
    }
}

by_inversion!(Gumbel, Wait, GUMBEL_F32, GUMBEL_F64);

impl<T: Real> Parameterized for Gumbel<T> {
    const NAME: &str = "gumbel";
    const ABOUT: &str = "Gumbel (extreme value, of maxima)";
    const PARAMETERS: &[Parameter] = LOC_AND_SCALE;

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check([loc, scale]: [T; 2]) -> Checked {
        loc_and_scale([loc, scale], real(Tail::<T>::REACH), "loc ± 45.1 scale")
    }

    #[inline(always)]
    fn prepare([loc, scale]: [T; 2]) -> Self {
        Self { loc, scale }
    }
}
