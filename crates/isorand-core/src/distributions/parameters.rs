//! Parameters by name, for callers that pick a distribution at run time, and their errors.

use crate::exports::Slots;
use crate::math::Real;

/// One parameter of a distribution, named and defaulted as in NumPy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    /// Its name.
    pub name: &'static str,
    /// Its value when none is given.
    pub default: f64,
    /// What it means, in a few words.
    pub about: &'static str,
}

/// A distribution that can be described, and built from a list of numbers.
pub trait Parameterized: Sized {
    /// The name of its method in Python and of its subcommand.
    const NAME: &str;
    /// What it is, in one line.
    const ABOUT: &str;
    /// Its parameters, in order.
    const PARAMETERS: &[Parameter] = &[];
    /// The name of a cheaper distribution that equals this one with all its defaults.
    const STANDARD_FORM: Option<&str> = None;

    /// The parameters, in the types that a kernel passes.
    type Arguments: Slots;

    /// Builds it from a kernel's arguments.
    fn from_arguments(arguments: Self::Arguments) -> Result<Self, ParameterError>;

    /// Builds it from one number for each of [`Self::PARAMETERS`], rounded to the value type.
    fn from_parameters(values: &[f64]) -> Result<Self, ParameterError>;
}

/// Implements [`Parameterized`] for a distribution that has no parameters.
macro_rules! without_parameters {
    ($distribution:ident, $name:literal, $about:literal) => {
        impl $crate::distributions::Parameterized for $distribution {
            const NAME: &str = $name;
            const ABOUT: &str = $about;

            type Arguments = ();

            #[inline(always)]
            fn from_arguments((): ()) -> Result<Self, $crate::distributions::ParameterError> {
                Ok(Self)
            }

            fn from_parameters(_: &[f64]) -> Result<Self, $crate::distributions::ParameterError> {
                Ok(Self)
            }
        }
    };
}
pub(super) use without_parameters;

/// A parameter outside a distribution's domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ParameterError {
    #[error("{name} must be finite in {dtype}")]
    NotFinite { name: &'static str, dtype: &'static str },
    #[error("{name} is not zero but is too close to zero for {dtype}")]
    TooSmall { name: &'static str, dtype: &'static str },
    #[error("{name} must not be negative")]
    Negative { name: &'static str },
    #[error("high must not be less than low")]
    ReversedRange,
    #[error("low and high round to the same {dtype}, so [low, high) is empty")]
    EmptyRange { dtype: &'static str },
    #[error("{what} would overflow {dtype}")]
    Overflow { what: &'static str, dtype: &'static str },
}

/// Accepts zero and normal numbers. Subnormals are refused because a process that flushes them
/// to zero would judge them differently.
#[inline(always)]
pub(super) fn ordinary<T: Real>(name: &'static str, value: T) -> Result<T, ParameterError> {
    if !value.is_finite() {
        Err(ParameterError::NotFinite { name, dtype: T::NAME })
    } else if value.is_subnormal() {
        Err(ParameterError::TooSmall { name, dtype: T::NAME })
    } else {
        Ok(value)
    }
}

/// Rounds a parameter to the value type, unless nothing of it would be left.
pub(super) fn narrow<T: Real>(name: &'static str, value: f64) -> Result<T, ParameterError> {
    let rounded = T::nearest(value);
    if rounded == T::from(0.0) && value.abs().to_bits() != 0 {
        return Err(ParameterError::TooSmall { name, dtype: T::NAME });
    }
    Ok(rounded)
}
