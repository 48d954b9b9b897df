//! Parameters by name, for callers that pick a distribution at run time.

use super::Block;
use super::domain::{Checked, ParameterError};
use crate::exports::Slots;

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

    /// The same distribution. Override it to let a compiler put the work of preparing on the branch
    /// that needs it.
    #[doc(hidden)]
    #[inline(always)]
    fn prepared_again(self) -> Self {
        self
    }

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

/// Implements `new` and [`Parameterized`] for a struct of a `loc` and a `scale`, whose values lie
/// within `$reach` scales. `$bound` spells that.
macro_rules! with_loc_and_scale {
    ($distribution:ident, $name:literal, $about:literal, $reach:expr, $bound:literal) => {
        const _: () = {
            use $crate::distributions::domain::{Checked, ParameterError, loc_and_scale};
            use $crate::distributions::parameters::{Parameter, Parameterized, optional};

            impl<T: Real> $distribution<T> {
                #[doc = concat!("Takes a scale of at least 0 for which `", $bound, "` is finite.")]
                #[inline(always)]
                pub fn new(loc: T, scale: T) -> Result<Self, ParameterError> {
                    Self::from_arguments([loc, scale])
                }
            }

            impl<T: Real> Parameterized for $distribution<T> {
                const NAME: &str = $name;
                const ABOUT: &str = $about;
                const PARAMETERS: &[Parameter] =
                    &[optional("loc", 0.0, "The location"), optional("scale", 1.0, "The scale")];

                type Argument = T;
                type Arguments = [T; 2];

                #[inline(always)]
                fn check(arguments: [T; 2]) -> Checked {
                    loc_and_scale(arguments, $crate::math::real($reach), $bound)
                }

                #[inline(always)]
                fn prepare([loc, scale]: [T; 2]) -> Self {
                    Self { loc, scale }
                }
            }
        };
    };
}
pub(super) use with_loc_and_scale;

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
