//! Fills of consecutive elements.
//!
//! A thread block makes a tile of Philox blocks in registers. Where the tile lines up with memory,
//! each Philox block is one wide store. Otherwise it passes through shared memory and is stored
//! in whole cache lines all the same.

use isorand_core::Distribution;
use isorand_core::distributions::Block;
use isorand_core::launch::{BLOCKS_PER_THREAD, Fill, THREADS, TILE_BLOCKS};

use crate::device;
use crate::memory::{Global, Shared};

const LINE_BYTES: u32 = 128;

#[inline(always)]
pub unsafe fn run<T: Copy, D: Distribution<T>>(args: &Fill<D>) {
    let request = &args.request;
    let tile_len = TILE_BLOCKS * D::Block::LEN as u32;
    let staging = Shared::<D::Block>::allocate::<TILE_BLOCKS>();

    let tile = device::block();
    let blocks_before = u64::from(tile) * u64::from(TILE_BLOCKS);
    let first = request.position / D::Block::LEN as u64 + blocks_before;
    let make = #[inline(always)]
    |row: u32| request.source.get::<T>(first, device::thread() + row * THREADS);
    let blocks: [_; BLOCKS_PER_THREAD as usize] =
        [make(0), make(1), make(2), make(3), make(4), make(5), make(6), make(7)];
    let to = Global::<D::Block>::new(request.out).add(blocks_before);

    // SAFETY: each store is to an element of the output. The branches depend on the tile alone,
    // so the whole thread block meets the barrier.
    unsafe {
        if tile.wrapping_sub(1) < args.aligned_tiles {
            for (row, &block) in (0..).zip(&blocks) {
                to.add(device::thread().into()).add(row * u64::from(THREADS)).write(block);
            }
            return;
        }
        for (row, &block) in (0..).zip(&blocks) {
            staging.add(device::thread()).add(row * THREADS).write(block);
        }
        device::barrier();
        let (is_first, is_last) = (tile == 0, tile == device::blocks() - 1);
        if is_first || is_last {
            let start = if is_first { args.start_in_first } else { 0 };
            let end = if is_last { args.end_in_last } else { tile_len };
            copy_part::<T>(staging.cast(), to.cast(), start, end);
        } else {
            copy_tile::<T>(staging.cast(), to.cast(), tile_len);
        }
    }
}

/// Copies `len` elements, starting at the first cache line boundary and wrapping round at the end.
#[inline(always)]
unsafe fn copy_tile<T: Copy>(from: Shared<T>, to: Global<T>, len: u32) {
    let to_boundary = (to.0 as u32).wrapping_neg() % LINE_BYTES / size_of::<T>() as u32;
    let first = device::thread() + to_boundary;
    let last = (first + len - THREADS) % len;
    // SAFETY: a cache line has no more elements than a row, so only the last row can pass `len`.
    unsafe {
        for row in 0..len / THREADS - 1 {
            let value = from.add(first).add(row * THREADS).read();
            to.add(first.into()).add((row * THREADS).into()).write(value);
        }
        to.add(last.into()).write(from.add(last).read());
    }
}

#[inline(always)]
unsafe fn copy_part<T: Copy>(from: Shared<T>, to: Global<T>, start: u32, end: u32) {
    let mut index = start + device::thread();
    while index < end {
        // SAFETY: the caller's range is valid on both sides.
        unsafe { to.add(index.into()).write(from.add(index).read()) }
        index += THREADS;
    }
}
