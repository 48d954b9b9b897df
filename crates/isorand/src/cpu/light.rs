//! A run of values that never retry, each made straight from its block's words.

use std::mem::MaybeUninit;
use std::ptr;

use fearless_simd::Level;
use isorand_core::Distribution;
use isorand_core::distributions::BlockOf;
use isorand_core::noise::Noise;

use super::lanes::{BATCH, Keys};
use super::noise::Staged;
use super::parts::{Part, parts_of_run};
use super::prefetch::prefetch_beyond;
use crate::Address;

#[inline(always)]
pub fn fill_lightly<T: Copy, D: Distribution<T, Noise: Staged>>(
    level: Level,
    address: Address,
    distribution: D,
    out: &mut [MaybeUninit<T>],
) {
    let keys = D::TAG.keys(address.seed);
    let mut edge = [MaybeUninit::<BlockOf<T, D>>::uninit(); BATCH];
    for Part { first_block, skipped, range, .. } in
        parts_of_run(address.position, out.len(), D::Noise::LEN)
    {
        let (is_whole, here) = (range.len() == BATCH * D::Noise::LEN, &mut out[range]);
        let room = if is_whole { here.as_mut_ptr() } else { edge.as_mut_ptr().cast() };
        prefetch_beyond(room, size_of_val(&edge));
        D::Noise::for_each(
            level,
            Keys { rounds: &keys, serve_many: true },
            [address.subsequence, first_block],
            #[inline(always)]
            |index, noise| {
                let (value, _) = distribution.attempt(distribution.regime(), noise);
                // SAFETY: a block is an array of `T`, so either has room for a batch of values.
                unsafe { room.add(index).write(MaybeUninit::new(value)) }
            },
        );
        if !is_whole {
            // SAFETY: `edge` holds a batch of values, and the part lies within it.
            unsafe {
                let from = edge.as_ptr().cast::<MaybeUninit<T>>().add(skipped);
                ptr::copy_nonoverlapping(from, here.as_mut_ptr(), here.len());
            }
        }
    }
}
