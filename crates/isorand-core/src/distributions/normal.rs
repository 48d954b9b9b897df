//! The normal distribution, by the Box-Muller transform.[^1]
//!
//! [^1]: Box and Muller, "A note on the generation of random normal deviates", 1958.

use super::parameters::{narrow, ordinary, without_parameters};
use super::{Block, Distribution, Parameter, ParameterError, Parameterized};
use crate::engines::serial::AnySerial;
use crate::engines::{join, pairs};
use crate::math::{self, Real};
use crate::{Rng, Tag};

/// 2^-`exponent`.
const fn half_to(exponent: u32) -> f64 {
    1.0 / (1u128 << exponent) as f64
}

/// Two standard normals from -2 ln(a uniform) and an angle, given as a number of half turns in
/// [-½, ½] and a word whose top bit picks the opposite half of the circle.
#[inline(always)]
pub(crate) fn box_muller<T: Real>(radius_squared: T, half_turns: T, opposite: u32) -> [T; 2] {
    let radius = radius_squared.sqrt().flip_sign(opposite);
    let (sin, cos) = math::sin_cos_pi(half_turns);
    [radius * cos, radius * sin]
}

/// `first`, as a signed number, and the low 9 bits of `second` make a point of (-1, 1). Its size
/// gives the radius 40 bits; its sign and the other 23 bits give the angle 24.
#[inline(always)]
pub(crate) fn pair_f32(first: u32, second: u32) -> [f32; 2] {
    // The 9 bits are planted in a float whose last bit is worth 2^-40; the subtraction leaves the
    // middle of their cell, so the point is never 0. The scale is an ulp short, so it is never ±1.
    const PLANTED: f32 = half_to(17) as f32;
    const SCALE: f32 = (half_to(31) as f32).next_down();
    let fine = f32::from_bits(math::mask_and_set(second, 0x1ff, PLANTED.to_bits()));
    let point = Real::mul_add(first as i32 as f32, SCALE, fine - PLANTED.next_down());
    // Subtracting 1.5 would put angles on the axes, and make some normals exactly 0.
    let planted = f32::from_bits(1.0f32.to_bits() + (second >> 9));
    let half_turns = Real::mul_add(planted, 1.0f32.next_down(), -(1.5f32.next_down()));
    box_muller(math::minus_two_ln_abs(point), half_turns, first)
}

/// `first` makes a 64-bit radius; 52 bits of `second`, the angle.
#[inline(always)]
pub(crate) fn pair_f64(first: u64, second: u64) -> [f64; 2] {
    turn_f64(radius_squared_f64(first), second)
}

#[inline(always)]
fn radius_squared_f64(first: u64) -> f64 {
    const SCALE: f64 = half_to(64).next_down();
    -2.0 * math::ln(Real::mul_add(first as f64, SCALE, half_to(65)))
}

#[inline(always)]
fn turn_f64(radius_squared: f64, second: u64) -> [f64; 2] {
    let angle = f64::from_bits(1.0f64.to_bits() | second & ((1 << 52) - 1) | 1);
    box_muller(radius_squared, angle - 1.5, (second >> 32) as u32)
}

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

impl Distribution<f32> for StandardNormal {
    type Block = [f32; 4];
    const TAG: Tag = Tag::NORMAL_F32;

    #[inline(always)]
    fn block(&self, words: [u32; 4]) -> Self::Block {
        let ([a, b], [c, d]) = (pair_f32(words[0], words[1]), pair_f32(words[2], words[3]));
        [a, b, c, d]
    }

    #[inline(always)]
    fn value(&self, [a, b, c, d]: [u32; 4], lane: u32) -> f32 {
        pair_f32([a, c].select(lane / 2), [b, d].select(lane / 2)).select(lane % 2)
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> f32 {
        rng.normal_f32()
    }

    fn serial(&self) -> Option<AnySerial> {
        // Adding -0 changes nothing, not even the sign of a zero.
        Normal::new(-0f32, 1.0).ok()?.serial()
    }
}

impl Distribution<f64> for StandardNormal {
    type Block = [f64; 2];
    const TAG: Tag = Tag::NORMAL_F64;

    #[inline(always)]
    fn block(&self, words: [u32; 4]) -> Self::Block {
        let [first, second] = pairs(words);
        pair_f64(first, second)
    }

    /// In one loop the chain of dependent operations is too long for a CPU to overlap with the next.
    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn for_each_block<const N: usize>(
        &self,
        words: &[[u32; N]; 4],
        mut put: impl FnMut(usize, Self::Block),
    ) {
        let mut radii_squared = [0.0; N];
        for b in 0..N {
            radii_squared[b] = radius_squared_f64(join(words[0][b], words[1][b]));
        }
        for b in 0..N {
            put(b, turn_f64(radii_squared[b], join(words[2][b], words[3][b])));
        }
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> f64 {
        rng.normal_f64()
    }

    fn serial(&self) -> Option<AnySerial> {
        Normal::new(-0f64, 1.0).ok()?.serial()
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
        let (loc, scale) = (ordinary("loc", loc)?, ordinary("scale", scale)?);
        if scale < T::from(0.0) {
            return Err(ParameterError::Negative { name: "scale" });
        }
        let past_the_tails = T::from(10.0);
        if !(scale.mul_add(past_the_tails, loc).is_finite()
            && scale.mul_add(-past_the_tails, loc).is_finite())
        {
            return Err(ParameterError::Overflow { what: "loc ± 10 scale", dtype: T::NAME });
        }
        Ok(Self { loc, scale })
    }

    #[inline(always)]
    pub(crate) fn stretch(&self, z: T) -> T {
        z.mul_add(self.scale, self.loc)
    }
}

impl<T: Real> Distribution<T> for Normal<T>
where
    StandardNormal: Distribution<T>,
{
    type Block = <StandardNormal as Distribution<T>>::Block;
    const TAG: Tag = <StandardNormal as Distribution<T>>::TAG;

    #[inline(always)]
    fn block(&self, words: [u32; 4]) -> Self::Block {
        StandardNormal.block(words).map_values(|z| self.stretch(z))
    }

    #[inline(always)]
    fn for_each_block<const N: usize>(
        &self,
        words: &[[u32; N]; 4],
        mut put: impl FnMut(usize, Self::Block),
    ) {
        StandardNormal.for_each_block(
            words,
            #[inline(always)]
            |b, block| put(b, block.map_values(|z| self.stretch(z))),
        );
    }

    #[inline(always)]
    fn value(&self, words: [u32; 4], lane: u32) -> T {
        self.stretch(StandardNormal.value(words, lane))
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> T {
        self.stretch(StandardNormal.draw(rng))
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
    const PARAMETERS: &[Parameter] = &[
        Parameter { name: "loc", default: 0.0, about: "The mean" },
        Parameter { name: "scale", default: 1.0, about: "The standard deviation" },
    ];
    const STANDARD_FORM: Option<&str> = Some(StandardNormal::NAME);

    type Arguments = [T; 2];

    #[inline(always)]
    fn from_arguments([loc, scale]: [T; 2]) -> Result<Self, ParameterError> {
        Self::new(loc, scale)
    }

    fn from_parameters(values: &[f64]) -> Result<Self, ParameterError> {
        Self::new(narrow("loc", values[0])?, narrow("scale", values[1])?)
    }
}
