//! The beta distribution.

use super::domain::{Checked, shape};
use super::gamma_attempt::{Attempt, GammaNoise, Shape};
use super::of_gammas::{OfGammas, attempts_of_gammas};
use super::parameters::required;
use super::{Distribution, Parameter, ParameterError, Parameterized, Retries};
use crate::Tag;
use crate::math::{Real, exp, is_coarse_log, real};

/// The beta distribution on [0, 1]: x / (x + y) for two gammas.
///
/// Small shapes make both underflow, so only the logarithm of their ratio is raised.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Beta<T> {
    a: Shape<T>,
    b: Shape<T>,
}

impl<T: Real> Beta<T> {
    /// Takes shapes from 1e-30 to 1e30 in `f32`, or from 1e-300 to 1e300 in `f64`.
    #[inline(always)]
    pub fn new(a: T, b: T) -> Result<Self, ParameterError> {
        Self::from_arguments([a, b])
    }
}

impl<T: Real> Distribution<T> for Beta<T> {
    type Noise = (GammaNoise<T>, GammaNoise<T>);
    const TAG: Tag = Tag::of::<T>(Tag::BETA_F32, Tag::BETA_F64);

    attempts_of_gammas!();

    #[inline(always)]
    fn regime(&self) -> bool {
        self.a.is_small() || self.b.is_small()
    }
}

impl<T: Real> OfGammas<T, 2> for Beta<T> {
    #[inline(always)]
    fn gammas(&self, (first, second): Self::Noise) -> [(Shape<T>, GammaNoise<T>); 2] {
        [(self.a, first), (self.b, second)]
    }

    #[inline(always)]
    fn value(&self, is_small: bool, _: Self::Noise, [x, y]: [Attempt<T>; 2]) -> T {
        let (mut numerator, mut other) = (x.factor, y.factor);
        if is_small {
            let gap = x.log_rest - y.log_rest;
            // Such a tie goes to the first: sharing would give a value that is all but impossible.
            let gap = if gap == real(0.0) && is_coarse_log(x.log_rest) { -x.log_rest } else { gap };
            let lesser = exp(-gap.abs());
            numerator = numerator * if gap < real(0.0) { lesser } else { real(1.0) };
            other = other * if gap < real(0.0) { real(1.0) } else { lesser };
        }
        numerator / (numerator + other)
    }
}

impl<T: Real> Parameterized for Beta<T> {
    const NAME: &str = "beta";
    const ABOUT: &str = "Beta on [0, 1]";
    const PARAMETERS: &[Parameter] =
        &[required("a", "The shape at 0"), required("b", "The shape at 1")];

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check([a, b]: [T; 2]) -> Checked {
        shape!("a", a, 1e-30, 1e-300)?;
        shape!("b", b, 1e-30, 1e-300)
    }

    #[inline(always)]
    fn prepare([a, b]: [T; 2]) -> Self {
        Self { a: Shape::new(a), b: Shape::new(b) }
    }
}
