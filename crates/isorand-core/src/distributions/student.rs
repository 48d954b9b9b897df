//! Student's t distribution.

use super::domain::{Checked, shape};
use super::gamma_attempt::{Attempt, GammaNoise, Shape};
use super::of_gammas::{OfGammas, attempts_of_gammas};
use super::parameters::required;
use super::{Distribution, Parameter, ParameterError, Parameterized, Retries};
use crate::Tag;
use crate::math::{Real, SQRT_LEAST, at_most, exp_in_range, real};
use crate::noise::Gaussian;

/// Student's t distribution: a normal over the root of a chi-square's mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct StudentT<T> {
    half_df: T,
    shape: Shape<T>,
}

impl<T: Real> StudentT<T> {
    /// Takes at least 0.4 degrees of freedom in `f32`, or 0.08 in `f64`: fewer could overflow.
    #[inline(always)]
    pub fn new(df: T) -> Result<Self, ParameterError> {
        Self::from_arguments([df])
    }
}

impl<T: Real> Distribution<T> for StudentT<T> {
    type Noise = (Gaussian<T>, GammaNoise<T>);
    const TAG: Tag = Tag::of::<T>(Tag::STANDARD_T_F32, Tag::STANDARD_T_F64);

    attempts_of_gammas!();

    #[inline(always)]
    fn regime(&self) -> bool {
        self.shape.is_small()
    }
}

impl<T: Real> OfGammas<T, 1> for StudentT<T> {
    #[inline(always)]
    fn gammas(&self, (_, noise): Self::Noise) -> [(Shape<T>, GammaNoise<T>); 1] {
        [(self.shape, noise)]
    }

    #[inline(always)]
    fn value(&self, is_small: bool, (Gaussian(z), _): Self::Noise, [gamma]: [Attempt<T>; 1]) -> T {
        let most: T = real(0.5 / f64::from(SQRT_LEAST));
        let value = z * at_most(self.half_df / gamma.factor, most).sqrt();
        let rest = if is_small { exp_in_range(gamma.log_rest * real(-0.5)) } else { real(1.0) };
        value * rest
    }
}

impl<T: Real> Parameterized for StudentT<T> {
    const NAME: &str = "standard_t";
    const ABOUT: &str = "Student's t";
    const PARAMETERS: &[Parameter] = &[required("df", "The degrees of freedom")];

    type Argument = T;
    type Arguments = [T; 1];

    #[inline(always)]
    fn check([df]: [T; 1]) -> Checked {
        shape!("df", df, 0.4, 0.08)
    }

    #[inline(always)]
    fn prepare([df]: [T; 1]) -> Self {
        let half_df = df * real(0.5);
        Self { half_df, shape: Shape::new(half_df) }
    }
}
