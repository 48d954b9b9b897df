//! The normal distribution.

use super::domain::{Checked, loc_and_scale};
use super::parameters::{optional, without_parameters};
use super::{Distribution, Parameter, ParameterError, Parameterized};
use crate::engines::serial::AnySerial;
use crate::math::{Real, real};
use crate::noise::{Gaussian, pair_f32, pair_f64};
use crate::{Rng, Tag};

/// A type in which a sequential generator makes two normals at a time.
pub trait NormalPair: Real {
    /// Two standard normals, from as many words as a bulk fill spends on them.
    fn draw_pair(rng: &mut Rng) -> [Self; 2];
}

impl NormalPair for f32 {
    #[inline(always)]
    fn draw_pair(rng: &mut Rng) -> [f32; 2] {
        pair_f32(rng.bits(), rng.bits())
    }
}

impl NormalPair for f64 {
    #[inline(always)]
    fn draw_pair(rng: &mut Rng) -> [f64; 2] {
        pair_f64(rng.wide_bits(), rng.wide_bits())
    }
}

/// The normal distribution with mean 0 and standard deviation 1.
///
/// Values are finite and never zero. They reach ±7.54 in `f32` and ±9.49 in `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StandardNormal;

impl<T: Real> Distribution<T> for StandardNormal {
    type Noise = Gaussian<T>;
    const TAG: Tag = Tag::of::<T>(Tag::NORMAL_F32, Tag::NORMAL_F64);
    const IS_LIGHT: bool = true;

    #[inline(always)]
    fn attempt(&self, _: bool, Gaussian(z): Gaussian<T>) -> (T, bool) {
        (z, true)
    }

    fn serial(&self) -> Option<AnySerial> {
        // Adding -0 changes nothing, not even the sign of a zero.
        Normal::<T>::prepare([real(-0.0), real(1.0)]).serial()
    }
}

without_parameters!(
    StandardNormal,
    "standard_normal",
    "Normal with mean 0 and standard deviation 1"
);

/// The normal distribution: `z * scale + loc` in one FMA, with `z` from [`StandardNormal`].
///
/// ```
/// use isorand_core::{Address, Distribution, distributions::Normal};
///
/// let height = Normal::new(170.0f64, 8.0)?.at(Address::default());
/// assert!((94.0..246.0).contains(&height));
/// # Ok::<(), isorand_core::distributions::ParameterError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Normal<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Normal<T> {
    /// Takes a mean and a standard deviation of at least 0 for which `loc ± 10 scale` is finite.
    #[inline(always)]
    pub fn new(loc: T, scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([loc, scale])
    }

    #[inline(always)]
    pub(crate) fn stretch(&self, z: T) -> T {
        z.mul_add(self.scale, self.loc)
    }
}

impl<T: Real> Distribution<T> for Normal<T> {
    type Noise = Gaussian<T>;
    const TAG: Tag = <StandardNormal as Distribution<T>>::TAG;
    const IS_LIGHT: bool = true;

    #[inline(always)]
    fn attempt(&self, _: bool, Gaussian(z): Gaussian<T>) -> (T, bool) {
        (self.stretch(z), true)
    }

    fn serial(&self) -> Option<AnySerial> {
        let (loc, scale) = (self.loc.into(), self.scale.into());
        Some(match T::IS_F32 {
            true => AnySerial::NormalF32(Normal { loc: loc as f32, scale: scale as f32 }),
            false => AnySerial::NormalF64(Normal { loc, scale }),
        })
    }
}

impl<T: Real> Parameterized for Normal<T> {
    const NAME: &str = "normal";
    const ABOUT: &str = "Normal (Gaussian)";
    const PARAMETERS: &[Parameter] =
        &[optional("loc", 0.0, "The mean"), optional("scale", 1.0, "The standard deviation")];
    const STANDARD_FORM: Option<&str> = Some(StandardNormal::NAME);

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check(arguments: [T; 2]) -> Checked {
        loc_and_scale(arguments, real(Gaussian::<T>::REACH), "loc ± 10 scale")
    }

    #[inline(always)]
    fn prepare([loc, scale]: [T; 2]) -> Self {
        Self { loc, scale }
    }
}
