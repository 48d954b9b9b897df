//! The Rayleigh distribution.

use super::domain::{Checked, fits, not_negative};
use super::parameters::optional;
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, SQRT_LEAST, at_least, real};
use crate::noise::Wait;

/// The Rayleigh distribution: `scale * √(2 × an exponential)`. It reaches 9.5 scales.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Rayleigh<T> {
    scale: T,
}

impl<T: Real> Rayleigh<T> {
    /// Takes a scale of at least 0 for which `9.5 scale` is finite.
    #[inline(always)]
    pub fn new(scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([scale])
    }

    #[inline(always)]
    fn quantile(&self, wait: T) -> T {
        let twice = wait * real(2.0);
        // Only a refined `f32` can be too small for the root.
        let twice = if T::IS_F32 { at_least(twice, SQRT_LEAST.into()) } else { twice };
        twice.sqrt() * self.scale
    }
}

by_inversion!(Rayleigh, Wait, RAYLEIGH_F32, RAYLEIGH_F64, const IS_LIGHT: bool = !T::IS_F32;);

impl<T: Real> Parameterized for Rayleigh<T> {
    const NAME: &str = "rayleigh";
    const ABOUT: &str = "Rayleigh";
    const PARAMETERS: &[Parameter] = &[optional("scale", 1.0, "The mode")];

    type Argument = T;
    type Arguments = [T; 1];

    #[inline(always)]
    fn check([scale]: [T; 1]) -> Checked {
        not_negative("scale", scale)?;
        fits(scale * real(9.5), "9.5 scale")
    }

    #[inline(always)]
    fn prepare([scale]: [T; 1]) -> Self {
        Self { scale }
    }
}
