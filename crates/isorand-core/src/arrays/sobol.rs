//! Sobol's sequence, in Gray code order.[^1]
//!
//! A coordinate is a 64-bit fraction: its dimension's shift, xor direction number j for each bit j
//! that is set in the Gray code of the point's index.
//!
//! [^1]: Antonov and Saleev, "An economic method of computing LPτ-sequences", 1979.

use crate::distributions::unit_f64;
use crate::math::{self, Real, normal_quantile};
use crate::noise::Tail;
use crate::{Rng, Tag};

/// Direction numbers in a dimension. Its shift comes after them.
pub const DIRECTIONS: usize = 64;

/// A dimension's direction numbers, from its primitive polynomial and its first odd numbers m.
/// The first dimension has the polynomial 1.
pub fn directions(
    polynomial: u32,
    mut first_odd_number: impl FnMut(usize) -> u64,
) -> [u64; DIRECTIONS] {
    let (degree, mut numbers) = (polynomial.ilog2() as usize, [0; DIRECTIONS]);
    for j in 0..DIRECTIONS {
        numbers[j] = match j {
            _ if degree == 0 => 1 << (63 - j),
            _ if j < degree => first_odd_number(j) << (63 - j),
            _ => (1..=degree)
                .filter(|back| polynomial >> (degree - back) & 1 != 0)
                .fold(numbers[j - degree] >> degree, |sum, back| sum ^ numbers[j - back]),
        };
    }
    numbers
}

/// Scrambles a dimension's direction numbers by a random triangular matrix, and returns a random
/// shift.[^1]
///
/// [^1]: Matoušek, "On the L2-discrepancy for anchored boxes", 1998.
#[inline(always)]
pub fn scramble(numbers: &mut [u64; DIRECTIONS], seed: u64, dimension: u64) -> u64 {
    let (mut rng, plain) = (Rng::of_block(Tag::SOBOL.words(seed, 0, dimension)), *numbers);
    numbers.fill(0);
    for digit in 0..64 {
        // A digit reaches itself and, at random, those after it.
        let column = (rng.wide_bits() | 1 << 63) >> digit;
        for (number, plain) in numbers.iter_mut().zip(plain) {
            *number ^= column & (plain << digit >> 63).wrapping_neg();
        }
    }
    rng.wide_bits()
}

/// One dimension's coordinate of a point. `number(j)` gives direction number j, or for
/// [`DIRECTIONS`] the shift.
#[inline(always)]
pub fn coordinate(index: u64, number: impl Fn(u32) -> u64) -> u64 {
    let (mut gray, mut fraction) = (index ^ index >> 1, number(DIRECTIONS as u32));
    while gray != 0 {
        fraction ^= number(gray.trailing_zeros());
        gray &= gray - 1;
    }
    fraction
}

/// The direction number that a coordinate changes by from point `index` to the one 2^`log2` on.
/// Unless `log2` is 0, it changes by number `log2 - 1` too.
#[inline(always)]
pub fn direction_after(index: u64, log2: u32) -> u32 {
    (log2 + (index >> log2).trailing_ones()).min(DIRECTIONS as u32 - 1)
}

/// A coordinate in [0, 1), or the normal quantile of the middle of its cell. An `f32` reads only
/// the fraction's high half.
#[inline(always)]
pub fn value<T: Real>(fraction: u64, is_normal: bool) -> T {
    let high = (fraction >> 32) as u32;
    if !is_normal {
        return if T::IS_F32 {
            math::unit_f32(high).into()
        } else {
            T::nearest(unit_f64(fraction))
        };
    }
    let tail = if T::IS_F32 { Tail::<T>::narrow(high) } else { Tail::wide(fraction) };
    tail.signed(normal_quantile(tail.distance()))
}
