//! The logistic distribution.

use super::parameters::{Checked, LOC_AND_SCALE, loc_and_scale};
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, real};
use crate::noise::Tail;

/// The logistic distribution: `loc + scale * ln(u / (1 - u))`. It reaches 45.1 scales.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Logistic<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Logistic<T> {
    /// Takes a scale of at least 0 for which `loc ± 45.1 scale` is finite.
    #[inline(always)]
    pub fn new(loc: T, scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([loc, scale])
    }

    #[inline(always)]
    fn quantile(&self, tail: Tail<T>) -> T {
        let odds = (real::<T>(1.0) - tail.distance()) / tail.distance();
        tail.signed(odds.ln()).mul_add(self.scale, self.loc)
    }
}

by_inversion!(Logistic, Tail, LOGISTIC_F32, LOGISTIC_F64);

impl<T: Real> Parameterized for Logistic<T> {
    const NAME: &str = "logistic";
    const ABOUT: &str = "Logistic";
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
