//! Standard exponentials, by inversion.

use super::{Noise, Piece, Tail, Unit, of_each_word};
use crate::Rng;
use crate::distributions::Integer;
use crate::math::{self, Real, TAKES_SHORTCUTS, half_to};

/// A word that stands for -ln u, where u is the word as a fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Wait<T: Real> {
    word: T::Word,
    /// A CPU does better to take logarithms in a loop of their own. A GPU puts that off, since a
    /// rough one is often enough.
    early_value: T,
}

impl<T: Real> Wait<T> {
    /// That of a word of the float's own width.
    #[inline(always)]
    pub fn of(word: u64) -> Self {
        let early_value = if TAKES_SHORTCUTS { T::from(0.0) } else { Self::minus_ln(word) };
        Self { word: T::Word::wrap(word), early_value }
    }

    /// The exponential: from 2^-32 to 22.2 in `f32`, and from 2^-53 to 45.1 in `f64`.
    #[inline(always)]
    pub fn value(self) -> T {
        if TAKES_SHORTCUTS { Self::minus_ln(self.word.into()) } else { self.early_value }
    }

    #[inline(always)]
    fn minus_ln(word: u64) -> T {
        // An ulp short, so that the fraction is never 1.
        const SCALE: f64 = half_to(64).next_down();
        match T::IS_F32 {
            true => math::minus_ln_fraction(word as u32 | 1).into(),
            false => T::nearest(-math::ln(Real::mul_add(word as f64, SCALE, half_to(65)))),
        }
    }

    /// The same, to within 2^-21 and a share of 2^-21.
    #[inline(always)]
    pub(crate) fn rough(self) -> f32 {
        -math::rough_ln(match T::IS_F32 {
            true => (self.word.into() as u32 | 1) as f32 * half_to(32) as f32,
            false => Real::mul_add(self.word.into() as f32, half_to(64) as f32, half_to(65) as f32),
        })
    }

    /// The word as a uniform instead.
    #[inline(always)]
    pub(crate) fn unit(self) -> T {
        let word = self.word.into();
        if T::IS_F32 { Unit::narrow(word as u32).0 } else { Unit::wide(word).0 }
    }

    /// Whether u is so near an end that the word's cell is too wide for the tail there.
    #[inline(always)]
    pub fn is_coarse(self) -> bool {
        T::IS_F32 && (self.word.into() as u32).wrapping_add(1 << 16) < 1 << 17
    }

    /// The exponential of one of 2^32 cells within a coarse one: from 2^-65 to 45.1.
    #[inline(always)]
    pub fn refined(self, rng: &mut Rng) -> T {
        let tail = Tail::<T>::narrow(self.word.into() as u32).refined(rng);
        let distance = tail.distance();
        match tail.is_high() {
            true => (distance * T::from(0.5)).mul_add(distance, distance),
            false => -distance.ln(),
        }
    }
}

impl<T: Real> Noise for Wait<T> {
    type Lanes<U: Copy> = T::Lanes<U>;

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
