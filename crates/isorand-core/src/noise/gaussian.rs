//! Standard normals, by the Box-Muller transform.[^1]
//!
//! [^1]: Box and Muller, "A note on the generation of random normal deviates", 1958.

use super::{Noise, Piece, Wait};
use crate::Rng;
use crate::distributions::Block;
use crate::engines::{join, pairs};
use crate::math::{self, Real, half_to};
use crate::stage::{Stage, stages};

/// Two standard normals from -2 ln(a uniform) and an angle, given as a number of half turns in
/// [-½, ½] and a word whose top bit picks the opposite half of the circle.
#[inline(always)]
pub(crate) fn box_muller<T: Real>(radius_squared: T, half_turns: T, opposite: u32) -> [T; 2] {
    stretch(radius(radius_squared, opposite), direction(half_turns))
}

#[inline(always)]
fn radius<T: Real>(squared: T, opposite: u32) -> T {
    squared.sqrt().flip_sign(opposite)
}

#[inline(always)]
fn direction<T: Real>(half_turns: T) -> [T; 2] {
    let (sin, cos) = math::sin_cos_pi(half_turns);
    [cos, sin]
}

#[inline(always)]
fn stretch<T: Real>(radius: T, [cos, sin]: [T; 2]) -> [T; 2] {
    [radius * cos, radius * sin]
}

/// `first`, as a signed number, and the low 9 bits of `second` make a point of (-1, 1). Its size
/// gives the radius 40 bits; its sign and the other 23 bits give the angle 24.
#[inline(always)]
pub(crate) fn pair_f32(first: u32, second: u32) -> [f32; 2] {
    let (point, half_turns) = (point_f32(first, second), half_turns_f32(second));
    box_muller(math::minus_two_ln_abs(point), half_turns, first)
}

#[inline(always)]
fn point_f32(first: u32, second: u32) -> f32 {
    // The 9 bits are planted in a float whose last bit is worth 2^-40; the subtraction leaves the
    // middle of their cell, so the point is never 0. The scale is an ulp short, so it is never ±1.
    const PLANTED: f32 = half_to(17) as f32;
    const SCALE: f32 = (half_to(31) as f32).next_down();
    let fine = f32::from_bits(math::mask_and_set(second, 0x1ff, PLANTED.to_bits()));
    Real::mul_add(first as i32 as f32, SCALE, fine - PLANTED.next_down())
}

#[inline(always)]
fn half_turns_f32(second: u32) -> f32 {
    // Subtracting 1.5 would put angles on the axes, and make some normals exactly 0.
    let planted = f32::from_bits(1.0f32.to_bits() + (second >> 9));
    Real::mul_add(planted, 1.0f32.next_down(), -(1.5f32.next_down()))
}

/// `first` makes a 64-bit radius; 52 bits of `second`, the angle.
#[inline(always)]
pub(crate) fn pair_f64(first: u64, second: u64) -> [f64; 2] {
    box_muller(2.0 * Wait::<f64>::of(first).value(), half_turns_f64(second), (second >> 32) as u32)
}

#[inline(always)]
fn half_turns_f64(second: u64) -> f64 {
    f64::from_bits(1.0f64.to_bits() | second & ((1 << 52) - 1) | 1) - 1.5
}

/// Puts the [`pair_f32`] of each two words in a stage.
#[inline(always)]
fn stage_pairs_f32<const N: usize>(first: &[u32; N], second: &[u32; N], pairs: &mut Stage<f32, 2>) {
    stages!(points, squares);
    points.fill(
        N,
        #[inline(always)]
        |b| [point_f32(first[b], second[b])],
    );
    squares.fill(
        N,
        #[inline(always)]
        |b| [math::minus_two_ln_abs(points.get(b)[0])],
    );
    pairs.fill(
        N,
        #[inline(always)]
        |b| box_muller(squares.get(b)[0], half_turns_f32(second[b]), first[b]),
    );
}

/// A standard normal. It is never zero, and reaches ±7.54 in `f32` and ±9.49 in `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Gaussian<T>(pub T);

impl<T: Real> Gaussian<T> {
    /// Beyond the reach of either width.
    pub const REACH: f64 = 10.0;

    #[inline(always)]
    fn narrow_lanes(pairs: [[f32; 2]; 2]) -> T::Lanes<Self> {
        Block::from_fn(
            #[inline(always)]
            |lane| Self(pairs[lane / 2][lane % 2].into()),
        )
    }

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
        Self::narrow_lanes([pair_f32(words[0], words[1]), pair_f32(words[2], words[3])])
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
    const IS_OF_ONE_WORD: bool = false;

    #[inline(always)]
    fn for_each_block<const N: usize>(
        [a, b, c, d]: &[[u32; N]; 4],
        mut put: impl FnMut(usize, T::Lanes<Self>),
    ) {
        if T::IS_F32 {
            stages!(front, back);
            stage_pairs_f32(a, b, &mut front);
            stage_pairs_f32(c, d, &mut back);
            for n in 0..N {
                put(n, Self::narrow_lanes([front.get(n), back.get(n)]));
            }
            return;
        }
        stages!(begun, waits, polar, directions);
        begun.fill(
            N,
            #[inline(always)]
            |n| Wait::<f64>::of(join(a[n], b[n])).begin(),
        );
        waits.fill(
            N,
            #[inline(always)]
            |n| [Wait::<f64>::finish(begun.get(n))],
        );
        polar.fill(
            N,
            #[inline(always)]
            |n| [radius(2.0 * waits.get(n)[0], d[n]), half_turns_f64(join(c[n], d[n]))],
        );
        directions.fill(
            N,
            #[inline(always)]
            |n| direction(polar.get(n)[1]),
        );
        for n in 0..N {
            put(n, Self::wide_lanes(stretch(polar.get(n)[0], directions.get(n))));
        }
    }
}
