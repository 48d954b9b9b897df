//! Finds a unit of a walk over arrays with any strides.

use core::mem::offset_of;

use isorand_core::distributions::Block;
use isorand_core::launch::{Axis, Walk};
use isorand_core::unrolled;

use crate::memory::read_argument;

/// Where a unit is in each thing that is walked over.
///
/// # Safety
///
/// The walk must start the kernel's argument.
#[inline(always)]
pub unsafe fn locate<const N: usize>(walk: &Walk<N>, unit: u64) -> [u64; N] {
    let (mut places, mut rest) = (walk.origins, unit);
    let (mut axis, mut left) = (offset_of!(Walk<N>, axes), walk.used_axes as u32);
    while left > 0 {
        // SAFETY: the caller's promise, and the axis is one that the host has used.
        let read = |offset: usize| unsafe { read_argument::<u64>(axis + offset) };
        let (len, mut index) = (read(offset_of!(Axis<N>, len)), rest);
        // The last axis, which is often the only one, needs no division.
        if left > 1 {
            // SAFETY: the host passes no empty axis.
            unsafe { core::hint::assert_unchecked(len != 0) };
            rest /= len;
            index -= rest * len;
        }
        let strides = Block::from_fn(|n| read(offset_of!(Axis<N>, strides) + 8 * n) as i64);
        step(&mut places, &strides, index);
        (axis, left) = (axis + size_of::<Axis<N>>(), left - 1);
    }
    places
}

#[inline(always)]
pub fn step<const N: usize>(places: &mut [u64; N], strides: &[i64; N], count: u64) {
    let add = #[inline(always)]
    |n: usize| places[n] = places[n].wrapping_add(count.wrapping_mul(strides[n] as u64));
    unrolled::<N>(add);
}
