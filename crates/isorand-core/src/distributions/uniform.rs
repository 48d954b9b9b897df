//! The continuous uniform distribution.

use super::parameters::{narrow, ordinary, without_parameters};
use super::{Block, Distribution, Parameter, ParameterError, Parameterized};
use crate::engines::pairs;
use crate::engines::serial::AnySerial;
use crate::math::{self, Real, unit_f32};
use crate::{Rng, Tag};

/// The word's top 53 bits as a fraction in [0, 1).
#[inline(always)]
pub fn unit_f64(word: u64) -> f64 {
    // With a shift the compiler would convert as signed, which AVX2 does one lane at a time.
    (word & !0x7ff) as f64 * (1.0 / (1u128 << 64) as f64)
}

/// Uniform on [0, 1): every multiple of 2^-24 in `f32`, or of 2^-53 in `f64`, equally likely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StandardUniform;

impl Distribution<f32> for StandardUniform {
    type Block = [f32; 4];
    const TAG: Tag = Tag::UNIFORM_F32;

    #[inline(always)]
    fn block(&self, [a, b, c, d]: [u32; 4]) -> Self::Block {
        [unit_f32(a), unit_f32(b), unit_f32(c), unit_f32(d)]
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> f32 {
        unit_f32(rng.bits())
    }

    fn serial(&self) -> Option<AnySerial> {
        Uniform::unchecked(0f32, 1.0).serial()
    }
}

impl Distribution<f64> for StandardUniform {
    type Block = [f64; 2];
    const TAG: Tag = Tag::UNIFORM_F64;

    #[inline(always)]
    fn block(&self, words: [u32; 4]) -> Self::Block {
        let [a, b] = pairs(words);
        [unit_f64(a), unit_f64(b)]
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> f64 {
        unit_f64(rng.wide_bits())
    }

    fn serial(&self) -> Option<AnySerial> {
        Uniform::unchecked(0f64, 1.0).serial()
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
        let (low, high) = (ordinary("low", low)?, ordinary("high", high)?);
        if high < low {
            return Err(ParameterError::ReversedRange);
        }
        if !(high - low).is_finite() {
            return Err(ParameterError::Overflow { what: "high - low", dtype: T::NAME });
        }
        Ok(Self::unchecked(low, high))
    }

    #[inline(always)]
    pub(crate) fn unchecked(low: T, high: T) -> Self {
        Self { low, high, greatest: if low < high { high.next_down() } else { low } }
    }

    #[inline(always)]
    pub(crate) fn stretch(&self, u: T) -> T {
        // The width can be subnormal, so it is taken here, where fills rule out flush-to-zero.
        math::at_most(u.mul_add(self.high - self.low, self.low), self.greatest)
    }
}

impl<T: Real> Distribution<T> for Uniform<T>
where
    StandardUniform: Distribution<T>,
{
    type Block = <StandardUniform as Distribution<T>>::Block;
    const TAG: Tag = <StandardUniform as Distribution<T>>::TAG;

    #[inline(always)]
    fn block(&self, words: [u32; 4]) -> Self::Block {
        StandardUniform.block(words).map_values(|u| self.stretch(u))
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> T {
        self.stretch(StandardUniform.draw(rng))
    }

    fn serial(&self) -> Option<AnySerial> {
        let (low, high) = (self.low.into(), self.high.into());
        Some(match T::IS_F32 {
            true => AnySerial::UniformF32(Uniform::unchecked(low as f32, high as f32)),
            false => AnySerial::UniformF64(Uniform::unchecked(low, high)),
        })
    }
}

impl<T: Real> Parameterized for Uniform<T> {
    const NAME: &str = "uniform";
    const ABOUT: &str = "Uniform on [low, high)";
    const PARAMETERS: &[Parameter] = &[
        Parameter { name: "low", default: 0.0, about: "The least value" },
        Parameter { name: "high", default: 1.0, about: "The bound that every value stays below" },
    ];
    const STANDARD_FORM: Option<&str> = Some(StandardUniform::NAME);

    type Arguments = [T; 2];

    #[inline(always)]
    fn from_arguments([low, high]: [T; 2]) -> Result<Self, ParameterError> {
        Self::new(low, high)
    }

    fn from_parameters(values: &[f64]) -> Result<Self, ParameterError> {
        let uniform = Self::new(narrow("low", values[0])?, narrow("high", values[1])?)?;
        if uniform.low == uniform.high && values[0] != values[1] {
            return Err(ParameterError::EmptyRange { dtype: T::NAME });
        }
        Ok(uniform)
    }
}
