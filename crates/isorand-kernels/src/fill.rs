//! Fills of consecutive elements.
//!
//! A thread block makes a tile of Philox blocks in registers. Where the tile lines up with memory,
//! each Philox block is one wide store. Otherwise it passes through shared memory and is stored
//! in whole cache lines all the same.

use isorand_core::Distribution;
use isorand_core::distributions::Block;
use isorand_core::engines::philox;
use isorand_core::launch::{BLOCKS_PER_THREAD, Fill, THREADS, TILE_BLOCKS};

use crate::device;
use crate::memory::{Global, Shared};

/// Stores that split a sector of this size cost the memory system twice.
const SECTOR_BYTES: u64 = 32;
const LINE_BYTES: u32 = 128;

#[inline(always)]
pub unsafe fn run<T: Copy, D: Distribution<T>>(args: &Fill<D>) {
    let request = &args.request;
    let tile_len = TILE_BLOCKS * D::Block::LEN as u32;
    let staging = Shared::<D::Block>::allocate::<{ TILE_BLOCKS as usize }>();
    let first_tile = request.position / u64::from(tile_len);
    let skipped = request.position % u64::from(tile_len);

    let mut tile = device::block();
    while tile < args.tiles {
        let [low, high, c2, c3] =
            philox::counter((first_tile + tile) * u64::from(TILE_BLOCKS), request.subsequence);
        let make = |row: u32| {
            let counter = [low + row * THREADS + device::thread(), high, c2, c3];
            request.distribution.block(request.keys.encrypt(counter))
        };
        let blocks: [_; BLOCKS_PER_THREAD as usize] = [make(0), make(1), make(2), make(3)];

        // The tile's first element as an index into the output: negative in the first tile.
        let start = (tile * u64::from(tile_len)).wrapping_sub(skipped) as i64;
        let address = request.out.wrapping_add_signed(start * size_of::<T>() as i64);
        let left = args.len as i64 - start;
        let whole = start >= 0 && left >= tile_len.into();
        // SAFETY: each store is to an element in `0..args.len`. The branches depend on the tile
        // alone, so the whole thread block meets each barrier.
        unsafe {
            if whole && address % SECTOR_BYTES == 0 {
                let first = Global::new(address).add(device::thread().into());
                for (row, &block) in (0..).zip(&blocks) {
                    first.add(row * u64::from(THREADS)).write(block);
                }
            } else {
                for (row, &block) in (0..).zip(&blocks) {
                    staging.add(device::thread()).add(row * THREADS).write(block);
                }
                device::barrier();
                let from = staging.cast::<T>();
                if whole {
                    copy_tile(from, address, tile_len);
                } else {
                    let (start, end) = ((-start).max(0) as u32, left.min(tile_len.into()) as u32);
                    copy_part(from, Global::new(address), start, end);
                }
                device::barrier();
            }
        }
        tile += device::blocks();
    }
}

/// Copies `len` elements, starting at the first cache line boundary and wrapping round at the end.
#[inline(always)]
unsafe fn copy_tile<T: Copy>(from: Shared<T>, address: u64, len: u32) {
    let to = Global::new(address);
    let to_boundary = (address as u32).wrapping_neg() % LINE_BYTES / size_of::<T>() as u32;
    let first = device::thread() + to_boundary;
    let last = (first + len - THREADS) % len;
    // SAFETY: a cache line has fewer elements than a row, so only the last row can pass `len`.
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
