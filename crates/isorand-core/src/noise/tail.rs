//! A uniform that is fine at both ends, for distributions that invert their CDF.

use super::{Noise, Piece, of_each_word};
use crate::Rng;
use crate::math::{Real, half_to, real};

/// A point u of (0, 1), held as its distance from the nearer end: positive if that end is 0, and
/// negative if it is 1. It is the middle of one of 2^32 cells in `f32`, or of 2^64 in `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Tail<T>(pub T);

impl<T: Real> Tail<T> {
    /// Above -ln of the least distance, once [refined](Self::refined).
    pub const REACH: f64 = 45.1;

    /// The middle of the cell that starts at `word` / 2^32.
    #[inline(always)]
    pub fn narrow(word: u32) -> Self {
        Self(Real::mul_add(word as i32 as f32, half_to(32) as f32, half_to(33) as f32).into())
    }

    /// The middle of the cell that starts at `word` / 2^64.
    #[inline(always)]
    pub fn wide(word: u64) -> Self {
        let cells = word ^ (word.cast_signed() >> 63).cast_unsigned();
        let distance = (cells << 1 | 1) as f64 * half_to(65);
        Self(T::nearest(distance.flip_sign((word >> 32) as u32)))
    }

    /// The distance, in (0, ½].
    #[inline(always)]
    pub fn distance(self) -> T {
        self.0.abs()
    }

    /// Whether u is above ½.
    #[inline(always)]
    pub fn is_high(self) -> bool {
        self.0 < real(0.0)
    }

    /// `size` if u is above ½, and its negative otherwise.
    #[inline(always)]
    pub fn signed(self, size: T) -> T {
        (-size).flip_sign(self.0.sign())
    }

    /// Whether it is so near an end that its cell is too wide for the tail there.
    #[inline(always)]
    pub fn is_coarse(self) -> bool {
        T::IS_F32 && self.distance() < real(half_to(16))
    }

    /// The middle of one of 2^32 cells within a coarse one.
    #[inline(always)]
    pub fn refined(self, rng: &mut Rng) -> Self {
        let within = Real::mul_add(rng.bits() as f32, half_to(64) as f32, half_to(65) as f32);
        Self((self.distance() - real(half_to(33)) + within.into()).flip_sign(self.0.sign()))
    }
}

impl<T: Real> Noise for Tail<T> {
    type Lanes<U: Copy> = T::Lanes<U>;

    #[inline(always)]
    fn lanes(first: usize, plane: &impl Fn(usize) -> [u32; 4]) -> T::Lanes<Self> {
        of_each_word::<T, _>(plane(first), Self::narrow, Self::wide)
    }

    #[inline(always)]
    fn draw(rng: &mut Rng) -> Self {
        if T::IS_F32 { Self::narrow(rng.bits()) } else { Self::wide(rng.wide_bits()) }
    }
}

impl<T: Real> Piece for Tail<T> {}
