//! Fills in a small engine's serial order.
//!
//! Each thread makes one long run, a burst at a time, into shared memory. Its warp then stores all
//! 32 bursts, each in whole cache lines.

use isorand_core::engines::ThreadEngine;
use isorand_core::launch::{BURST_BYTES, FillSequence, THREADS};
use isorand_core::match_serial;
use isorand_core::math::rolled;

use crate::device::{self, WARP};
use crate::memory::{Global, Shared};
use crate::runs::{self, VECTOR_BYTES, Vector};
use crate::starts;

const BURST: u32 = BURST_BYTES / VECTOR_BYTES;
/// With a vector to spare, neighbouring threads write to different banks.
const ROW: u32 = BURST + 1;
/// How many bursts a warp stores at once.
const TOGETHER: u32 = WARP / BURST;

#[inline(always)]
pub unsafe fn run<E: ThreadEngine>(args: &FillSequence<E>) {
    let (runs, lane) = (&args.runs, device::thread() % WARP);
    let rows = Shared::<Vector>::allocate::<{ THREADS * ROW }>();
    // SAFETY: the whole block is here.
    let mut engine = unsafe { starts::of_this_thread(&args.starts) };

    let before = (device::grid_thread() - u64::from(lane)) * u64::from(runs.run_bytes);
    let bytes = runs.bytes.saturating_sub(before).min((WARP * runs.run_bytes).into()) as u32;
    let is_aligned = runs.out.is_multiple_of(VECTOR_BYTES.into());
    let own_row = rows.add(device::thread() * ROW);
    let from = rows.add((device::thread() - lane + lane / BURST) * ROW + lane % BURST);
    let offset = lane / BURST * runs.run_bytes + lane % BURST * VECTOR_BYTES;

    let mut done = 0;
    // SAFETY: each store is within the warp's `bytes`. The branches around the barriers are the
    // same for the whole warp.
    unsafe {
        while done < bytes.min(runs.run_bytes) {
            match_serial!(runs.values, |values: T| {
                for index in 0..rolled(BURST) {
                    let next_chunk = #[inline(always)]
                    || engine.chunk();
                    own_row.add(index).write(runs::vector::<E, T>(values, next_chunk));
                }
            });
            device::warp_barrier();
            let is_whole = is_aligned && bytes == WARP * runs.run_bytes;
            let start = #[inline(always)]
            |turn: u32| offset + done + turn * TOGETHER * runs.run_bytes;
            let to = #[inline(always)]
            |turn| Global::<Vector>::new(runs.out + before + u64::from(start(turn)));
            if is_whole {
                for turn in 0..BURST {
                    to(turn).write(from.add(turn * TOGETHER * ROW).read());
                }
            } else {
                for turn in 0..rolled(BURST) {
                    let vector = from.add(turn * TOGETHER * ROW).read();
                    runs::store_part(to(turn), vector, bytes as i32 - start(turn) as i32);
                }
            }
            device::warp_barrier();
            done += BURST_BYTES;
        }
    }
}
