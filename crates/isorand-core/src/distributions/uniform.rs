//! The continuous uniform distribution.

use super::domain::{Checked, fits, ordinary};
use super::parameters::{optional, without_parameters};
use super::{Distribution, Given, Parameter, ParameterError, Parameterized};
use crate::Tag;
use crate::engines::serial::AnySerial;
use crate::math::{self, Real};
use crate::noise::Unit;

/// The word's top 53 bits as a fraction in [0, 1).
#[inline(always)]
pub fn unit_f64(word: u64) -> f64 {
    // With a shift the compiler would convert as signed, which AVX2 does one lane at a time.
    (word & !0x7ff) as f64 * math::half_to(64)
}

/// Uniform on [0, 1): every multiple of 2^-24 in `f32`, or of 2^-53 in `f64`, equally likely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StandardUniform;

impl<T: Real> Distribution<T> for StandardUniform {
    type Noise = Unit<T>;
    const TAG: Tag = Tag::of::<T>(Tag::UNIFORM_F32, Tag::UNIFORM_F64);
    const IS_LIGHT: bool = true;

    #[inline(always)]
    fn attempt(&self, _: bool, Unit(u): Unit<T>) -> (T, bool) {
        (u, true)
    }

    fn serial(&self) -> Option<AnySerial> {
        Uniform::<T>::prepare([0.0.into(), 1.0.into()]).serial()
    }
}

without_parameters!(StandardUniform, "random", "Uniform on [0, 1)");

/// Uniform on [low, high): `u * (high - low) + low` in one FMA, and never `high`.
///
/// ```
/// use isorand_core::{Address, Distribution, distributions::Uniform};
///
/// let x = Uniform::new(-1.0f32, 1.0)?.at(Address::default());
/// assert!((-1.0..1.0).contains(&x));
/// # Ok::<(), isorand_core::distributions::ParameterError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Uniform<T> {
    low: T,
    high: T,
    greatest: T,
}

impl<T: Real> Uniform<T> {
    /// Takes finite bounds with a finite difference. As in NumPy, equal bounds give that value.
    #[inline(always)]
    pub fn new(low: T, high: T) -> Result<Self, ParameterError> {
        Self::from_arguments([low, high])
    }

    #[inline(always)]
    pub(crate) fn stretch(&self, u: T) -> T {
        // The width can be subnormal, so it is taken here, where fills rule out flush-to-zero.
        math::at_most(u.mul_add(self.high - self.low, self.low), self.greatest)
    }
}

/// The greatest value in [low, high), or `low` if there is none.
#[inline(always)]
pub(super) fn greatest<T: Real>(low: T, high: T) -> T {
    if low < high { high.next_down() } else { low }
}

/// Refuses two different bounds, the first two parameters, that round to the same.
#[inline(always)]
pub(super) fn still_apart<T: Real>(given: impl Fn(usize) -> Given, low: T, high: T) -> Checked {
    match low == high && given(0).real != given(1).real {
        true => Err(ParameterError::EmptyRange { dtype: T::NAME }),
        false => Ok(()),
    }
}

impl<T: Real> Distribution<T> for Uniform<T> {
    type Noise = Unit<T>;
    const TAG: Tag = <StandardUniform as Distribution<T>>::TAG;
    const IS_LIGHT: bool = true;

    #[inline(always)]
    fn attempt(&self, _: bool, Unit(u): Unit<T>) -> (T, bool) {
        (self.stretch(u), true)
    }

    fn serial(&self) -> Option<AnySerial> {
        let bounds: [f64; 2] = [self.low.into(), self.high.into()];
        Some(match T::IS_F32 {
            true => AnySerial::UniformF32(Uniform::prepare(bounds.map(|bound| bound as f32))),
            false => AnySerial::UniformF64(Uniform::prepare(bounds)),
        })
    }
}

impl<T: Real> Parameterized for Uniform<T> {
    const NAME: &str = "uniform";
    const ABOUT: &str = "Uniform on [low, high)";
    const PARAMETERS: &[Parameter] = &[
        optional("low", 0.0, "The least value"),
        optional("high", 1.0, "The bound that every value stays below"),
    ];
    const STANDARD_FORM: Option<&str> = Some(StandardUniform::NAME);

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check([low, high]: [T; 2]) -> Checked {
        ordinary("low", low)?;
        ordinary("high", high)?;
        if high < low { Err(ParameterError::ReversedRange) } else { fits(high - low, "high - low") }
    }

    #[inline(always)]
    fn check_rounding(given: impl Fn(usize) -> Given, [low, high]: [T; 2]) -> Checked {
        still_apart(given, low, high)
    }

    #[inline(always)]
    fn prepare([low, high]: [T; 2]) -> Self {
        Self { low, high, greatest: greatest(low, high) }
    }
}
