//! The exponential distribution.

use super::domain::{Checked, fits, not_negative};
use super::parameters::optional;
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, real};
use crate::noise::{Tail, Wait};

/// The exponential distribution: `-scale * ln(u)`. It reaches 45.1 scales.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Exponential<T> {
    scale: T,
}

impl<T: Real> Exponential<T> {
    /// Takes a scale of at least 0 for which `45.1 scale` is finite.
    #[inline(always)]
    pub fn new(scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([scale])
    }

    #[inline(always)]
    fn quantile(&self, wait: T) -> T {
        wait * self.scale
    }
}

by_inversion!(Exponential, Wait, EXPONENTIAL_F32, EXPONENTIAL_F64, const IS_LIGHT: bool = true;);

impl<T: Real> Parameterized for Exponential<T> {
    const NAME: &str = "exponential";
    const ABOUT: &str = "Exponential";
    const PARAMETERS: &[Parameter] = &[optional("scale", 1.0, "The mean")];

    type Argument = T;
    type Arguments = [T; 1];

    #[inline(always)]
    fn check([scale]: [T; 1]) -> Checked {
        not_negative("scale", scale)?;
        fits(scale * real(Tail::<T>::REACH), "45.1 scale")
    }

    #[inline(always)]
    fn prepare([scale]: [T; 1]) -> Self {
        Self { scale }
    }
}
