//! Fisher and Snedecor's F distribution.

use super::domain::{Checked, shape};
use super::gamma_attempt::{Attempt, GammaNoise, Shape};
use super::of_gammas::{OfGammas, attempts_of_gammas};
use super::parameters::required;
use super::{Distribution, Parameter, ParameterError, Parameterized, Retries};
use crate::Tag;
use crate::math::{Real, exp, real};

/// The F distribution: the ratio of two chi-squares' means.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FisherF<T> {
    numerator: Shape<T>,
    denominator: Shape<T>,
    /// What makes each gamma a mean.
    weights: [T; 2],
}

impl<T: Real> FisherF<T> {
    /// Takes a `dfnum` of at least 1e-6, and a `dfden` of at least 0.8 in `f32` or 0.16 in `f64`:
    /// a smaller one could overflow.
    #[inline(always)]
    pub fn new(dfnum: T, dfden: T) -> Result<Self, ParameterError> {
        Self::from_arguments([dfnum, dfden])
    }
}

impl<T: Real> Distribution<T> for FisherF<T> {
    type Noise = (GammaNoise<T>, GammaNoise<T>);
    const TAG: Tag = Tag::of::<T>(Tag::F_F32, Tag::F_F64);

    attempts_of_gammas!();

    #[inline(always)]
    fn regime(&self) -> bool {
        self.numerator.is_small() || self.denominator.is_small()
    }
}

impl<T: Real> OfGammas<T, 2> for FisherF<T> {
    #[inline(always)]
    fn gammas(&self, (first, second): Self::Noise) -> [(Shape<T>, GammaNoise<T>); 2] {
        [(self.numerator, first), (self.denominator, second)]
    }

    #[inline(always)]
    fn value(&self, is_small: bool, _: Self::Noise, [x, y]: [Attempt<T>; 2]) -> T {
        let ratio = x.factor * self.weights[0] / (y.factor * self.weights[1]);
        let rest = if is_small { exp(x.log_rest - y.log_rest) } else { real(1.0) };
        ratio * rest
    }
}

impl<T: Real> Parameterized for FisherF<T> {
    const NAME: &str = "f";
    const ABOUT: &str = "Fisher and Snedecor's F";
    const PARAMETERS: &[Parameter] = &[
        required("dfnum", "The degrees of freedom of the numerator"),
        required("dfden", "The degrees of freedom of the denominator"),
    ];

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check([dfnum, dfden]: [T; 2]) -> Checked {
        shape!("dfnum", dfnum, 1e-6, 1e-6)?;
        shape!("dfden", dfden, 0.8, 0.16)
    }

    #[inline(always)]
    fn prepare([dfnum, dfden]: [T; 2]) -> Self {
        let (half, two) = (real::<T>(0.5), real::<T>(2.0));
        Self {
            numerator: Shape::new(dfnum * half),
            denominator: Shape::new(dfden * half),
            weights: [two / dfnum, two / dfden],
        }
    }
}
