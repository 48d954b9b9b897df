//! The Weibull distribution.

use super::domain::{Checked, shape};
use super::parameters::required;
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, exp, real};
use crate::noise::Wait;

/// The Weibull distribution: an exponential to the power `1 / a`. It reaches 45.1 to that power.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Weibull<T> {
    /// 0 for a shape of 0.
    power: T,
}

impl<T: Real> Weibull<T> {
    /// Takes a shape of at least 0.05 in `f32` or 0.006 in `f64`, or 0, which gives 0.
    #[inline(always)]
    pub fn new(a: T) -> Result<Self, ParameterError> {
        Self::from_arguments([a])
    }

    #[inline(always)]
    fn quantile(&self, wait: T) -> T {
        let value = exp(wait.ln() * self.power);
        if self.power == real(0.0) { real(0.0) } else { value }
    }
}

by_inversion!(Weibull, Wait, WEIBULL_F32, WEIBULL_F64);

impl<T: Real> Parameterized for Weibull<T> {
    const NAME: &str = "weibull";
    const ABOUT: &str = "Weibull, with scale 1";
    const PARAMETERS: &[Parameter] = &[required("a", "The shape")];

    type Argument = T;
    type Arguments = [T; 1];

    #[inline(always)]
    fn check([a]: [T; 1]) -> Checked {
        if a == real(0.0) { Ok(()) } else { shape!("a", a, 0.05, 0.006, "0, or ") }
    }

    #[inline(always)]
    fn prepare([a]: [T; 1]) -> Self {
        Self { power: if a == real(0.0) { a } else { real::<T>(1.0) / a } }
    }
}
