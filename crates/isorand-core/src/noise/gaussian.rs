//! Standard normals, by the Box-Muller transform.[^1]
//!
//! [^1]: Box and Muller, "A note on the generation of random normal deviates", 1958.

use super::{Noise, Piece, Wait};
use crate::Rng;
use crate::distributions::Block;
use crate::engines::{join, pairs};
use crate::math::{self, Real, half_to};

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
    2.0 * Wait::<f64>::of(first).value()
}

#[inline(always)]
fn turn_f64(radius_squared: f64, second: u64) -> [f64; 2] {
    let angle = f64::from_bits(1.0f64.to_bits() | second & ((1 << 52) - 1) | 1);
    box_muller(radius_squared, angle - 1.5, (second >> 32) as u32)
}

/// A standard normal. It is never zero, and reaches ±7.54 in `f32` and ±9.49 in `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Gaussian<T>(pub T);

impl<T: Real> Gaussian<T> {
    /// Beyond the reach of either width.
    pub const REACH: f64 = 10.0;

    #[inline(always)]
    fn wide_lanes(pair: [f64; 2]) -> T::Lanes<Self> {
        Block::from_fn(
            #[inline(always)]
            |lane| Self(T::nearest(pair[lane % 2])),
        )
    }
}

impl<T: Real> Noise for Gaussian<T> {
    type Lanes<U: Copy> = T::Lanes<U>;

    #[inline(always)]
    fn lanes(first: usize, plane: &impl Fn(usize) -> [u32; 4]) -> T::Lanes<Self> {
        let words = plane(first);
        if !T::IS_F32 {
            let [first, second] = pairs(words);
            return Self::wide_lanes(pair_f64(first, second));
        }
        let both = [pair_f32(words[0], words[1]), pair_f32(words[2], words[3])];
        Block::from_fn(
            #[inline(always)]
            |lane| Self(both[lane / 2][lane % 2].into()),
        )
    }

    #[inline(always)]
    fn lane(first: usize, plane: &impl Fn(usize) -> [u32; 4], lane: u32) -> Self {
        if !T::IS_F32 {
            return Self::lanes(first, plane).select(lane);
        }
        let [a, b, c, d] = plane(first);
        Self(pair_f32([a, c].select(lane / 2), [b, d].select(lane / 2)).select(lane % 2).into())
    }

    #[inline(always)]
    fn draw(rng: &mut Rng) -> Self {
        Self(if T::IS_F32 { rng.normal_f32().into() } else { T::nearest(rng.normal_f64()) })
    }
}

impl<T: Real> Piece for Gaussian<T> {
    /// In one loop, an `f64`'s chain of dependent operations is too long for a CPU to overlap with
    /// the next.
    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn for_each_block<const N: usize>(
        words: &[[u32; N]; 4],
        mut put: impl FnMut(usize, T::Lanes<Self>),
    ) {
        if T::IS_F32 {
            for b in 0..N {
                put(b, Self::lanes(0, &|_| [words[0][b], words[1][b], words[2][b], words[3][b]]));
            }
            return;
        }
        let mut radii_squared = [0.0; N];
        for b in 0..N {
            radii_squared[b] = radius_squared_f64(join(words[0][b], words[1][b]));
        }
        for b in 0..N {
            put(b, Self::wide_lanes(turn_f64(radii_squared[b], join(words[2][b], words[3][b]))));
        }
    }
}
