//! The gamma and chi-square distributions, by Marsaglia and Tsang's method.[^1]
//!
//! [^1]: Marsaglia and Tsang, "A simple method for generating gamma variables", 2000.

use super::parameters::{Checked, fits, not_negative, optional, required, shape};
use super::{Distribution, Parameter, ParameterError, Parameterized, Retries};
use crate::Tag;
use crate::math::{Real, TAKES_SHORTCUTS, at_least, by_width, exp, half_to, polynomial, real};
use crate::noise::{Gaussian, Wait};

pub(super) type GammaNoise<T> = (Gaussian<T>, Wait<T>);

/// The constants of one shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Shape<T> {
    /// The shape less a third, after one is added to a shape below 1.
    d: T,
    /// 1 / √(9d).
    c: T,
    /// The reciprocal of a shape below 1, and otherwise 0.
    power: T,
}

/// A standard gamma is `factor * exp(log_rest)`. Only the second part can underflow.
pub(super) struct Attempt<T> {
    pub factor: T,
    pub log_rest: T,
    pub is_accepted: bool,
}

impl<T: Real> Shape<T> {
    #[inline(always)]
    pub fn new(shape: T) -> Self {
        let (one, is_small) = (real::<T>(1.0), shape < real(1.0));
        let d = shape + real(if is_small { 2.0 / 3.0 } else { -1.0 / 3.0 });
        let power =
            if is_small { one / at_least(shape, by_width(1e-30, 1e-300)) } else { real(0.0) };
        Self { d, c: one / (d * real(9.0)).any_sqrt(), power }
    }

    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.power > real(0.0)
    }

    /// The proposal is d (1 + t)³, with t = c z. `may_be_small` is false only for a shape that is not.
    #[inline(always)]
    pub fn attempt(&self, may_be_small: bool, noise @ (Gaussian(z), wait): GammaNoise<T>) -> Attempt<T> {
        let (d, one, t) = (self.d, real::<T>(1.0), self.c * z);
        let y = at_least(one + t, real(half_to(40)));
        // For a small t the cube is coarse and the terms of the test cancel, so both are series.
        let is_near = t.abs() < by_width(half_to(4), half_to(10));
        let factor = match is_near {
            true => (d * t).mul_add((t + real(3.0)).mul_add(t, real(3.0)), d),
            false => d * y * (y * y),
        };
        if TAKES_SHORTCUTS && !may_be_small {
            let [is_accepted, is_rejected] = self.foresee(noise);
            if is_accepted | is_rejected {
                return Attempt { factor, log_rest: real(-0.0), is_accepted };
            }
        }
        // The acceptance is exp(3d (ln(1 + t) - t + t²/2 - t³/3)).
        let excess = if is_near {
            let series = [real(-0.25), real(0.2), real(-1.0 / 6.0), real(1.0 / 7.0)];
            t * t * (t * t) * polynomial(&series, t)
        } else {
            let t = y - one;
            t.mul_add(polynomial(&[real(-1.0), real(0.5), real(-1.0 / 3.0)], t), y.ln())
        };
        // What is left of an exponential that has passed a bound is an exponential again. It gives
        // a small shape the power of a uniform that it needs.
        let left = (d * real(3.0)).mul_add(excess, wait.value());
        Attempt {
            factor,
            log_rest: -at_least(left, real(0.0)) * self.power,
            is_accepted: left > real(0.0),
        }
    }

    /// Whether an attempt is sure to be accepted, and whether it is sure to be rejected.
    ///
    /// The exponential must pass z²t²/12 times the mean of 1 / (1 + s), where s has a density
    /// like s³ between 0 and t. That function is convex, so a tangent and a chord bound its mean.
    #[inline(always)]
    fn foresee(&self, (Gaussian(z), wait): GammaNoise<T>) -> [bool; 2] {
        // These cover the errors here, and those of the exact test in `f32`.
        const SHARE: f32 = half_to(7) as f32;
        const SLACK: f32 = half_to(19) as f32;
        const HIGH: f32 = (1.0 + SHARE) / 12.0;
        const LOW: f32 = (1.0 - SHARE) / 12.0;
        let (z, exponential) = (z.to_f32(), wait.rough());
        let t = self.c.to_f32() * z;
        let square = z * t * (z * t);
        [
            (exponential - SLACK) * (1.0 + t) > square * Real::mul_add(t, 0.2 * HIGH, HIGH),
            (exponential + SLACK) * Real::mul_add(t, 0.8 / LOW, 1.0 / LOW) < square,
        ]
    }
}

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
    ($distribution:ident, |$this:ident| $shape:expr, |$attempt:ident, $is_small:ident| $value:expr) => {
        impl<T: Real> Distribution<T> for $distribution<T> {
            type Noise = GammaNoise<T>;
            const TAG: Tag = Tag::of::<T>(Tag::GAMMA_F32, Tag::GAMMA_F64);
            const RETRIES: Retries = Retries::Afresh;

            #[inline(always)]
            fn attempt(&self, $is_small: bool, noise: GammaNoise<T>) -> (T, bool) {
                let $this = self;
                let $attempt = $shape.attempt($is_small, noise);
                ($value, $attempt.is_accepted)
            }

            #[inline(always)]
            fn regime(&self) -> bool {
                let $this = self;
                $shape.is_small()
            }
        }
    };
}

impl<T: Real> Attempt<T> {
    #[inline(always)]
    fn value(&self, is_small: bool) -> T {
        if is_small { self.factor * exp(self.log_rest) } else { self.factor }
    }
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

of_one_gamma!(LogGamma, |log| log.shape, |attempt, is_small| {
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
