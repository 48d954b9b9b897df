//! Finds a unit of a walk over arrays with any strides.

use isorand_core::launch::{MAX_AXES, Walk};
use isorand_core::unrolled;

/// Where a unit is in each thing that is walked over.
#[inline(always)]
pub fn locate<const N: usize>(walk: &Walk<N>, unit: u64) -> [u64; N] {
    let (mut places, mut rest) = (walk.origins, unit);
    let along = #[inline(always)]
    |number: usize| {
        let axis = &walk.axes[number];
        if (number as u64) < walk.used_axes {
            // The last axis, which is often the only one, needs no division.
            let mut index = rest;
            if number + 1 < MAX_AXES && (number as u64 + 1) < walk.used_axes {
                // SAFETY: the host passes no empty axis.
                unsafe { core::hint::assert_unchecked(axis.len != 0) };
                rest /= axis.len;
                index -= rest * axis.len;
            }
            step(&mut places, &axis.strides, index);
        }
    };
    unrolled(MAX_AXES, along);
    places
}

#[inline(always)]
pub fn step<const N: usize>(places: &mut [u64; N], strides: &[i64; N], count: u64) {
    let add = #[inline(always)]
    |n: usize| places[n] = places[n].wrapping_add(count.wrapping_mul(strides[n] as u64));
    unrolled(N, add);
}
