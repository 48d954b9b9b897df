//! The Pareto distribution of the second kind, or Lomax's.

use super::domain::{Checked, shape};
use super::parameters::required;
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, exp_m1, real};
use crate::noise::Wait;

/// NumPy's Pareto distribution: `exp(an exponential / a) - 1`, which starts at 0. Add 1 for the
/// classical one. It reaches `exp(45.1 / a)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Pareto<T> {
    power: T,
}

impl<T: Real> Pareto<T> {
    /// Takes a shape of at least 0.52 in `f32` or 0.064 in `f64`: a smaller one could overflow.
    #[inline(always)]
    pub fn new(a: T) -> Result<Self, ParameterError> {
        Self::from_arguments([a])
    }

    #[inline(always)]
    fn quantile(&self, wait: T) -> T {
        exp_m1(wait * self.power)
    }
}

by_inversion!(Pareto, Wait, PARETO_F32, PARETO_F64);

impl<T: Real> Parameterized for Pareto<T> {
    const NAME: &str = "pareto";
    const ABOUT: &str = "Pareto of the second kind (Lomax), from 0";
    const PARAMETERS: &[Parameter] = &[required("a", "The shape")];

    type Argument = T;
    type Arguments = [T; 1];

    #[inline(always)]
    fn check([a]: [T; 1]) -> Checked {
        shape!("a", a, 0.52, 0.064)
    }

    #[inline(always)]
    fn prepare([a]: [T; 1]) -> Self {
        Self { power: real::<T>(1.0) / a }
    }
}
