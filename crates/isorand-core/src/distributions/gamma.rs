//! The gamma and chi-square distributions.

use super::domain::{Checked, fits, not_negative, shape};
use super::gamma_attempt::{Attempt, GammaNoise, OfOneGamma, Shape, attempt_each};
use super::parameters::{optional, required};
use super::{Distribution, Parameter, ParameterError, Parameterized, Retries};
use crate::Tag;
use crate::math::{Real, real};

/// The gamma distribution. With a small shape, many values underflow to 0.
///
/// ```
/// use isorand_core::{Address, Distribution, distributions::Gamma};
///
/// assert!(Gamma::new(2.5f32, 1.0)?.at(Address::default()) > 0.0);
/// # Ok::<(), isorand_core::distributions::ParameterError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Gamma<T> {
    shape: Shape<T>,
    scale: T,
}

impl<T: Real> Gamma<T> {
    /// Takes a shape from 1e-30 to 1e30 in `f32` or from 1e-300 to 1e300 in `f64`, and a scale for
    /// which `(2 shape + 100) scale` is finite. Either may be 0, which gives 0.
    #[inline(always)]
    pub fn new(shape: T, scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([shape, scale])
    }
}

/// Implements [`Distribution`] under the gamma's tags, given the shape and the value of an attempt.
macro_rules! of_one_gamma {
    ($distribution:ident, |$this:ident| $shape:expr, |$attempt:ident, $is_small:pat_param| $value:expr) => {
        impl<T: Real> OfOneGamma<T> for $distribution<T> {
            #[inline(always)]
            fn shape(&self) -> Shape<T> {
                let $this = self;
                $shape
            }

            #[inline(always)]
            fn value(&self, $attempt: &Attempt<T>, $is_small: bool) -> T {
                #[allow(unused_variables)]
                let $this = self;
                $value
            }
        }

        impl<T: Real> Distribution<T> for $distribution<T> {
            type Noise = GammaNoise<T>;
            const TAG: Tag = Tag::of::<T>(Tag::GAMMA_F32, Tag::GAMMA_F64);
            const RETRIES: Retries = Retries::Afresh;

            #[inline(always)]
            fn attempt(&self, is_small: bool, noise: GammaNoise<T>) -> (T, bool) {
                let attempt = self.shape().attempt(is_small, noise);
                (self.value(&attempt, is_small), attempt.is_accepted)
            }

            #[inline(always)]
            fn attempt_each(
                len: usize,
                [has_plain_shape, _]: [bool; 2],
                element: impl Fn(usize) -> (Self, GammaNoise<T>),
                put: impl FnMut(usize, (T, bool)),
            ) {
                attempt_each(len, has_plain_shape, element, put);
            }

            #[inline(always)]
            fn regime(&self) -> bool {
                self.shape().is_small()
            }
        }
    };
}

of_one_gamma!(Gamma, |gamma| gamma.shape, |attempt, is_small| attempt.value(is_small)
    * gamma.scale);

#[inline(always)]
fn zero_or_shape<T: Real>(value: T) -> Checked {
    if value == real(0.0) { Ok(()) } else { shape!("shape", value, 1e-30, 1e-300, "0, or ") }
}

impl<T: Real> Parameterized for Gamma<T> {
    const NAME: &str = "gamma";
    const ABOUT: &str = "Gamma";
    const PARAMETERS: &[Parameter] =
        &[required("shape", "The shape"), optional("scale", 1.0, "The scale")];

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check([shape, scale]: [T; 2]) -> Checked {
        zero_or_shape(shape)?;
        not_negative("scale", scale)?;
        fits(shape.mul_add(real(2.0), real(100.0)) * scale, "(2 shape + 100) scale")
    }

    #[inline(always)]
    fn prepare([shape, scale]: [T; 2]) -> Self {
        Self { shape: Shape::new(shape), scale: if shape == real(0.0) { real(0.0) } else { scale } }
    }
}

/// The chi-square distribution: the [`Gamma`] value of shape `df / 2` and scale 2.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct ChiSquare<T>(Shape<T>);

impl<T: Real> ChiSquare<T> {
    /// Takes from 2e-30 to 1e30 degrees of freedom in `f32`, or from 2e-300 to 1e300 in `f64`.
    #[inline(always)]
    pub fn new(df: T) -> Result<Self, ParameterError> {
        Self::from_arguments([df])
    }
}

of_one_gamma!(ChiSquare, |chi| chi.0, |attempt, is_small| attempt.value(is_small) * real(2.0));

impl<T: Real> Parameterized for ChiSquare<T> {
    const NAME: &str = "chisquare";
    const ABOUT: &str = "Chi-square";
    const PARAMETERS: &[Parameter] = &[required("df", "The degrees of freedom")];

    type Argument = T;
    type Arguments = [T; 1];

    #[inline(always)]
    fn check([df]: [T; 1]) -> Checked {
        shape!("df", df, 2e-30, 2e-300)
    }

    #[inline(always)]
    fn prepare([df]: [T; 1]) -> Self {
        Self(Shape::new(df * real(0.5)))
    }
}

/// The logarithm of the [`Gamma`] value of scale 1, which never underflows. Dirichlet rows are made
/// of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct LogGamma<T> {
    shape: Shape<T>,
    /// 0, or for a shape of 0 a number below every other logarithm.
    offset: T,
}

of_one_gamma!(LogGamma, |log| log.shape, |attempt, _| {
    attempt.factor.ln() + attempt.log_rest + log.offset
});

impl<T: Real> Parameterized for LogGamma<T> {
    const NAME: &str = "log_gamma";
    const ABOUT: &str = "The logarithm of a gamma of scale 1";
    const PARAMETERS: &[Parameter] = &[required("shape", "The shape")];

    type Argument = T;
    type Arguments = [T; 1];

    #[inline(always)]
    fn check([shape]: [T; 1]) -> Checked {
        zero_or_shape(shape)
    }

    #[inline(always)]
    fn prepare([shape]: [T; 1]) -> Self {
        let offset = if shape == real(0.0) { T::MAX * real(-0.5) } else { real(0.0) };
        Self { shape: Shape::new(shape), offset }
    }
}
