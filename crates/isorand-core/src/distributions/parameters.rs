//! Parameters by name, for callers that pick a distribution at run time, and their errors.

use super::Block;
use crate::exports::Slots;
use crate::math::{Real, by_width, real};

/// One parameter of a distribution, named and defaulted as in NumPy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    /// Its name.
    pub name: &'static str,
    /// Its value when none is given.
    pub default: Option<f64>,
    /// What it means, in a few words.
    pub about: &'static str,
}

pub(super) const fn required(name: &'static str, about: &'static str) -> Parameter {
    Parameter { name, default: None, about }
}

pub(super) const fn optional(name: &'static str, default: f64, about: &'static str) -> Parameter {
    Parameter { name, default: Some(default), about }
}

/// The parameters of a distribution that has only these two.
pub(super) const LOC_AND_SCALE: &[Parameter] =
    &[optional("loc", 0.0, "The location"), optional("scale", 1.0, "The scale")];

/// A parameter as a caller gives it: an `f64`, or an integer of any width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Given {
    /// The nearest `f64`.
    pub real: f64,
    /// The integer, or `i128::MIN` if it is none.
    pub whole: i128,
}

impl From<f64> for Given {
    fn from(real: f64) -> Self {
        Self { real, whole: if real as i128 as f64 == real { real as i128 } else { i128::MIN } }
    }
}

impl From<i128> for Given {
    fn from(whole: i128) -> Self {
        Self { real: whole as f64, whole }
    }
}

/// The type in which a distribution takes its parameters.
pub trait Argument: Copy {
    /// Whether it takes only integers.
    const IS_WHOLE: bool = false;

    /// The nearest value. If nothing of it would be left, it is one that every check refuses.
    fn of(given: Given) -> Self;
}

impl Argument for f32 {
    #[inline(always)]
    fn of(given: Given) -> Self {
        let rounded = given.real as f32;
        if rounded == 0.0 && given.real != 0.0 { f32::from_bits(1) } else { rounded }
    }
}

impl Argument for f64 {
    #[inline(always)]
    fn of(given: Given) -> Self {
        given.real
    }
}

impl Argument for i128 {
    const IS_WHOLE: bool = true;

    #[inline(always)]
    fn of(given: Given) -> Self {
        given.whole
    }
}

pub(super) type Checked = Result<(), ParameterError>;

/// A distribution that can be described, and built from a list of numbers.
pub trait Parameterized: Sized {
    /// The name of its method in Python and of its subcommand.
    const NAME: &str;
    /// What it is, in one line.
    const ABOUT: &str;
    /// Its parameters, in order.
    const PARAMETERS: &[Parameter];
    /// The name of a cheaper distribution that equals this one with all its defaults.
    const STANDARD_FORM: Option<&str> = None;

    /// The type of each parameter.
    type Argument: Argument;
    /// An array of them all.
    type Arguments: Block<Self::Argument> + Slots;

    /// Whether they are in its domain.
    fn check(arguments: Self::Arguments) -> Checked;

    /// Builds it. Outside the domain its values mean nothing, but no draw hangs or panics.
    #[doc(hidden)]
    fn prepare(arguments: Self::Arguments) -> Self;

    /// Builds it from its parameters, in order.
    #[inline(always)]
    fn from_arguments(arguments: Self::Arguments) -> Result<Self, ParameterError> {
        Self::check(arguments)?;
        Ok(Self::prepare(arguments))
    }

    /// Rounds each parameter to [`Self::Argument`], and checks them.
    #[inline(always)]
    fn narrow(given: impl Fn(usize) -> Given) -> (Self::Arguments, Checked) {
        let arguments = Block::from_fn(
            #[inline(always)]
            |index| Argument::of(given(index)),
        );
        (arguments, Self::check(arguments).and(Self::check_rounding(given, arguments)))
    }

    /// Whether rounding has left the parameters their meaning.
    #[doc(hidden)]
    #[inline(always)]
    fn check_rounding(_: impl Fn(usize) -> Given, _: Self::Arguments) -> Checked {
        Ok(())
    }
}

/// Implements [`Parameterized`] for a distribution that has no parameters.
macro_rules! without_parameters {
    ($distribution:ident, $name:literal, $about:literal) => {
        impl $crate::distributions::Parameterized for $distribution {
            const NAME: &str = $name;
            const ABOUT: &str = $about;
            const PARAMETERS: &[$crate::distributions::Parameter] = &[];

            type Argument = f32;
            type Arguments = [f32; 0];

            #[inline(always)]
            fn check([]: [f32; 0]) -> Result<(), $crate::distributions::ParameterError> {
                Ok(())
            }

            #[inline(always)]
            fn prepare([]: [f32; 0]) -> Self {
                Self
            }
        }
    };
}
pub(super) use without_parameters;

/// A type with a value that stands for a bad parameter, where no error can be raised.
pub trait Sentinel: Copy {
    /// NaN, a signed integer's least value, an unsigned one's greatest, or false.
    const INVALID: Self;
}

macro_rules! sentinels {
    ($($value:expr => $($type:ty),*;)*) => {$($(
        impl Sentinel for $type {
            const INVALID: Self = $value;
        }
    )*)*};
}

sentinels! {
    Self::NAN => half::f16, half::bf16, f32, f64;
    Self::MIN => i8, i16, i32, i64, i128;
    Self::MAX => u8, u16, u32, u64;
    false => bool;
}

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
    #[error("{name} must be {domain}")]
    Outside { name: &'static str, domain: &'static str },
    #[error("high must not be less than low")]
    ReversedRange,
    #[error("[low, high) is empty in {dtype}")]
    EmptyRange { dtype: &'static str },
    #[error("{what} would overflow {dtype}")]
    Overflow { what: &'static str, dtype: &'static str },
}

/// Accepts zero and normal numbers. Subnormals are refused because a process that flushes them
/// to zero would judge them differently.
#[inline(always)]
pub(super) fn ordinary<T: Real>(name: &'static str, value: T) -> Checked {
    if !value.is_finite() {
        Err(ParameterError::NotFinite { name, dtype: T::NAME })
    } else if value.is_subnormal() {
        Err(ParameterError::TooSmall { name, dtype: T::NAME })
    } else {
        Ok(())
    }
}

#[inline(always)]
pub(super) fn not_negative<T: Real>(name: &'static str, value: T) -> Checked {
    ordinary(name, value)?;
    if value < real(0.0) { Err(ParameterError::Negative { name }) } else { Ok(()) }
}

#[inline(always)]
pub(super) fn require(holds: bool, name: &'static str, domain: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(ParameterError::Outside { name, domain }) }
}

/// Accepts a shape parameter in `$least..=1e30` in `f32`, or up to 1e300 in `f64`.
macro_rules! shape {
    ($name:literal, $value:expr, $least_f32:literal, $least_f64:literal $(, $or:literal)?) => {
        $crate::distributions::parameters::require(
            $crate::distributions::parameters::is_shape($value, $least_f32, $least_f64),
            $name,
            match T::IS_F32 {
                true => concat!($($or,)? "from ", stringify!($least_f32), " to 1e30 in f32"),
                false => concat!($($or,)? "from ", stringify!($least_f64), " to 1e300"),
            },
        )
    };
}
pub(super) use shape;

#[inline(always)]
pub(super) fn is_shape<T: Real>(value: T, least_f32: f64, least_f64: f64) -> bool {
    value >= by_width(least_f32, least_f64) && value <= by_width(1e30, 1e300)
}

/// Accepts a location and a scale for which `loc ± reach * scale` is finite. `what` spells that.
#[inline(always)]
pub(super) fn loc_and_scale<T: Real>(
    [loc, scale]: [T; 2],
    reach: T,
    what: &'static str,
) -> Checked {
    ordinary("loc", loc)?;
    not_negative("scale", scale)?;
    fits(scale.mul_add(reach, loc.abs()), what)
}

/// Accepts a finite bound on the values.
#[inline(always)]
pub(super) fn fits<T: Real>(greatest: T, what: &'static str) -> Checked {
    if greatest.is_finite() {
        Ok(())
    } else {
        Err(ParameterError::Overflow { what, dtype: T::NAME })
    }
}
