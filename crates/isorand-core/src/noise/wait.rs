//! Standard exponentials, by inversion.

use super::{Noise, Piece, Tail, Unit, of_each_word};
use crate::Rng;
use crate::distributions::Integer;
use crate::math::{self, Real, half_to};

/// A word that stands for -ln u, where u is the word as a fraction. The logarithm is taken only
/// when it is asked for, since a rough one is often enough.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Wait<T: Real>(T::Word);

impl<T: Real> Wait<T> {
    /// That of a word of the float's own width.
    #[inline(always)]
    pub fn of(word: u64) -> Self {
        Self(T::Word::wrap(word))
    }

    /// The exponential: from 2^-32 to 22.2 in `f32`, and from 2^-53 to 45.1 in `f64`.
    #[inline(always)]
    pub fn value(self) -> T {
        match T::IS_F32 {
            true => math::minus_ln_fraction(self.0.into() as u32 | 1).into(),
            false => Self::finish(self.begin()),
        }
    }

    /// The first of two steps to an `f64` value, for a CPU to take in a loop each.
    #[inline(always)]
    pub(crate) fn begin(self) -> [f64; 3] {
        math::begin_ln(self.wide_fraction())
    }

    /// The second.
    #[inline(always)]
    pub(crate) fn finish(begun: [f64; 3]) -> T {
        T::nearest(-math::finish_ln(begun))
    }

    /// The scale is an ulp short, so it is never 1.
    #[inline(always)]
    pub(crate) fn wide_fraction(self) -> f64 {
        const SCALE: f64 = half_to(64).next_down();
        Real::mul_add(self.0.into() as f64, SCALE, half_to(65))
    }

    /// u, to within a share of 2^-23.
    #[inline(always)]
    pub(crate) fn rough_fraction(self) -> f32 {
        match T::IS_F32 {
            true => (self.0.into() as u32 | 1) as f32 * half_to(32) as f32,
            false => self.wide_fraction() as f32,
        }
    }

    /// The word as a uniform instead.
    #[inline(always)]
    pub(crate) fn unit(self) -> T {
        let word = self.0.into();
        if T::IS_F32 { Unit::narrow(word as u32).0 } else { Unit::wide(word).0 }
    }

    /// Whether u is so near an end that the word's cell is too wide for the tail there.
    #[inline(always)]
    pub fn is_coarse(self) -> bool {
        T::IS_F32 && (self.0.into() as u32).wrapping_add(1 << 16) < 1 << 17
    }

    /// The exponential of one of 2^32 cells within a coarse one: from 2^-65 to 45.1.
    #[inline(always)]
    pub fn refined(self, rng: &mut Rng) -> T {
        let tail = Tail::<T>::narrow(self.0.into() as u32).refined(rng);
        let distance = tail.distance();
        match tail.is_high() {
            true => (distance * T::from(0.5)).mul_add(distance, distance),
            false => -distance.ln(),
        }
    }
}

impl<T: Real> Noise for Wait<T> {
    type Lanes<U: Copy> = T::Lanes<U>;
    const IS_READY: bool = false;

    #[inline(always)]
    fn lanes(first: usize, plane: &impl Fn(usize) -> [u32; 4]) -> T::Lanes<Self> {
        of_each_word::<T, _>(plane(first), |word| Self::of(word.into()), Self::of)
    }

    #[inline(always)]
    fn draw(rng: &mut Rng) -> Self {
        Self::of(if T::IS_F32 { rng.bits().into() } else { rng.wide_bits() })
    }
}

impl<T: Real> Piece for Wait<T> {}
