//! The log-normal distribution.

use super::domain::{Checked, not_negative, ordinary};
use super::parameters::optional;
use super::{Distribution, Parameter, ParameterError, Parameterized};
use crate::Tag;
use crate::math::{Real, by_width, exp_in_range};
use crate::noise::Gaussian;

/// The log-normal distribution: `exp(mean + sigma * z)`, for a standard normal `z` of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct LogNormal<T> {
    mean: T,
    sigma: T,
}

impl<T: Real> LogNormal<T> {
    /// Takes `|mean| + 7.55 sigma` up to 87 in `f32`, or `|mean| + 9.5 sigma` up to 708 in `f64`.
    #[inline(always)]
    pub fn new(mean: T, sigma: T) -> Result<Self, ParameterError> {
        Self::from_arguments([mean, sigma])
    }
}

impl<T: Real> Distribution<T> for LogNormal<T> {
    type Noise = Gaussian<T>;
    const TAG: Tag = Tag::of::<T>(Tag::LOGNORMAL_F32, Tag::LOGNORMAL_F64);
    const IS_LIGHT: bool = T::IS_F32;

    #[inline(always)]
    fn attempt(&self, _: bool, Gaussian(z): Gaussian<T>) -> (T, bool) {
        (exp_in_range(z.mul_add(self.sigma, self.mean)), true)
    }
}

impl<T: Real> Parameterized for LogNormal<T> {
    const NAME: &str = "lognormal";
    const ABOUT: &str = "Log-normal";
    const PARAMETERS: &[Parameter] = &[
        optional("mean", 0.0, "The mean of the logarithm"),
        optional("sigma", 1.0, "The standard deviation of the logarithm"),
    ];

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check([mean, sigma]: [T; 2]) -> Checked {
        ordinary("mean", mean)?;
        not_negative("sigma", sigma)?;
        let farthest = sigma.mul_add(by_width(7.55, 9.5), mean.abs());
        match farthest <= by_width(87.0, 708.0) {
            true => Ok(()),
            false => Err(ParameterError::Overflow {
                what: "a value or its reciprocal, for this mean and sigma,",
                dtype: T::NAME,
            }),
        }
    }

    #[inline(always)]
    fn prepare([mean, sigma]: [T; 2]) -> Self {
        Self { mean, sigma }
    }
}
