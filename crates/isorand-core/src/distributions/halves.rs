//! Uniform and normal values in `f16` and `bf16`.

use core::marker::PhantomData;

use super::domain::Checked;
use super::*;
use crate::math::{HalfFloat, at_least, at_most};
use crate::noise::Noise;
use crate::{Rng, Tag};

/// An `f32` distribution whose values are rounded to `f16` or `bf16`, and then kept in its support.
///
/// ```
/// use isorand_core::distributions::{Normal, Parameterized, Rounded, bf16};
/// use isorand_core::{Address, Distribution};
///
/// let weights = Rounded::<Normal<f32>, bf16>::from_arguments([0.0, 0.02])?;
/// assert!(weights.at(Address::default()).is_finite());
/// # Ok::<(), isorand_core::distributions::ParameterError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Rounded<D, H> {
    least: f32,
    greatest: f32,
    inner: D,
    half: PhantomData<H>,
}

/// An `f32` distribution that has a form of 16 bits.
pub trait Roundable: Distribution<f32> + Parameterized<Argument = f32> {
    /// Whether its support has bounds, or only its reach.
    const IS_BOUNDED: bool;

    /// Its [low, high), cut to where values can reach.
    fn range(arguments: Self::Arguments) -> [f32; 2];
}

macro_rules! roundable {
    ($($distribution:ty: $is_bounded:literal, |$arguments:pat_param| $range:expr;)*) => {$(
        impl Roundable for $distribution {
            const IS_BOUNDED: bool = $is_bounded;

            #[inline(always)]
            fn range($arguments: Self::Arguments) -> [f32; 2] {
                $range
            }
        }
    )*};
}

roundable! {
    StandardUniform: true, |[]| [0.0, 1.0];
    Uniform<f32>: true, |bounds| bounds;
    StandardNormal: false, |[]| [-10.0, 10.0];
    Normal<f32>: false, |[loc, scale]| [loc - 10.0 * scale, loc + 10.0 * scale];
    TruncatedNormal<f32>: true, |[low, high, loc, scale]| {
        // A bound that is out of reach is replaced by one that is too, and by a whole value.
        let nearest = at_most(at_least(loc, low), high);
        let reach = 10.0 * scale + nearest.abs() / 64.0 + 1.0 / 64.0;
        [at_least(low, nearest - reach), at_most(high, nearest + reach)]
    };
}

impl<D: Roundable, H: HalfFloat> Rounded<D, H> {
    /// The least and the greatest value of `H` in the range. Equal bounds give the nearest below.
    #[inline(always)]
    fn ends([low, high]: [f32; 2]) -> (f32, f32) {
        match low < high {
            true => (0.0 - H::floor(-low), H::floor(high.next_down())),
            false => (H::floor(low), H::floor(low)),
        }
    }

    #[inline(always)]
    fn inside(&self, value: f32) -> f32 {
        if D::IS_BOUNDED { at_most(at_least(value, self.least), self.greatest) } else { value }
    }
}

impl<D: Roundable, H: HalfFloat> Distribution<H> for Rounded<D, H> {
    type Noise = D::Noise;
    const TAG: Tag = D::TAG;
    const RETRIES: Retries = D::RETRIES;
    const IS_LIGHT: bool = D::IS_LIGHT && !D::IS_BOUNDED;
    const LEAST_PLANES: usize = D::LEAST_PLANES;

    #[inline(always)]
    fn attempt(&self, regime: bool, noise: D::Noise) -> (H, bool) {
        let (value, is_accepted) = self.inner.attempt(regime, noise);
        (H::nearest(self.inside(value)), is_accepted)
    }

    #[inline(always)]
    fn attempts(&self, noise: <D::Noise as Noise>::Lanes<D::Noise>) -> (BlockOf<H, Self>, u32) {
        let (values, rejected) = self.inner.attempts(noise);
        let inside = |lane: usize| self.inside(values.as_ref()[lane]);
        let rounded = Block::from_fn(
            #[inline(always)]
            |lane| H::nearest_pair([inside(lane & !1), inside(lane | 1)])[lane % 2],
        );
        (rounded, rejected)
    }

    #[inline(always)]
    fn regime(&self) -> bool {
        self.inner.regime()
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> H {
        H::nearest(self.inside(self.inner.draw(rng)))
    }

    #[inline(always)]
    fn retry(&self, rejected: D::Noise, rng: &mut Rng) -> H {
        H::nearest(self.inside(self.inner.retry(rejected, rng)))
    }
}

impl<D: Roundable, H: HalfFloat> Parameterized for Rounded<D, H> {
    const NAME: &str = D::NAME;
    const ABOUT: &str = D::ABOUT;
    const PARAMETERS: &[Parameter] = D::PARAMETERS;

    type Argument = f32;
    type Arguments = D::Arguments;

    #[inline(always)]
    fn check(arguments: D::Arguments) -> Checked {
        D::check(arguments)?;
        let range @ [low, high] = D::range(arguments);
        if !(low >= -H::GREATEST && high <= H::GREATEST) {
            return Err(ParameterError::Overflow {
                what: "a value with these parameters",
                dtype: H::NAME,
            });
        }
        match Self::ends(range) {
            (least, greatest) if D::IS_BOUNDED && least > greatest => {
                Err(ParameterError::EmptyRange { dtype: H::NAME })
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn check_rounding(given: impl Fn(usize) -> Given, arguments: D::Arguments) -> Checked {
        D::check_rounding(given, arguments)
    }

    #[inline(always)]
    fn prepare(arguments: D::Arguments) -> Self {
        let (least, greatest) = Self::ends(D::range(arguments));
        Self { least, greatest, inner: D::prepare(arguments), half: PhantomData }
    }
}
