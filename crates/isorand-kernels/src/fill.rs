//! Fills of consecutive elements.
//!
//! A thread block makes a tile of Philox blocks. Where the tile lines up with memory, each Philox
//! block is one wide store. Otherwise it passes through shared memory and is stored in whole cache
//! lines all the same. Rejected elements wait until all the first attempts are made.

use isorand_core::distributions::{Block, BlockOf, Retries};
use isorand_core::launch::{BLOCKS_PER_THREAD, Fill, RowsOfRuns, Run, THREADS, TILE_BLOCKS};
use isorand_core::math::{rolled, rolled as opaque};
use isorand_core::noise::Noise;
use isorand_core::{Distribution, unrolled};

use crate::device;
use crate::memory::{Global, Shared};
use crate::rejects::Rejects;

const LINE_BYTES: u32 = 128;

#[inline(always)]
pub unsafe fn run<T: Copy, D: Distribution<T>>(args: &Fill<D>) {
    // Or their retries would take the registers of half the warps.
    if D::IS_HEAVY {
        device::limit_registers::<80>();
    }
    let (distribution, block_len) = (&args.distribution, D::Noise::LEN as u32);
    let (tile, mut tiling) = (device::block(), args.tiling);
    // A choice at run time would cost every fill 3%.
    if device::is_switched_on() {
        let (RowsOfRuns { first, position_step, byte_step, claimed }, row) =
            (args.runs, device::row());
        let mut position = first.position + u64::from(row) * position_step;
        if claimed != 0 {
            // SAFETY: the host vouches for it.
            position += unsafe { Global::<u64>::new(claimed).read() };
        }
        let out = first.out.wrapping_add_signed(i64::from(row) * byte_step);
        tiling = Run { position, out, ..first }.tiling::<T>(D::Noise::LEN);
        // The host had to allow for any position.
        if tile >= tiling.tiles {
            return;
        }
    }
    let blocks_before = u64::from(tile) * u64::from(TILE_BLOCKS);
    let first = tiling.position / u64::from(block_len) + blocks_before;
    let is_aligned = tile.wrapping_sub(1) < tiling.aligned_tiles;
    // A block of two vectors would be two stores that each fill half of every sector.
    let is_direct = is_aligned && size_of::<BlockOf<T, D>>() <= 16;

    let staging = Shared::<BlockOf<T, D>>::allocate::<TILE_BLOCKS>();
    let to = Global::<BlockOf<T, D>>::new(tiling.out).add(blocks_before);
    let (own_staging, own_to) = (staging.add(device::thread()), to.add(device::thread().into()));
    let make = #[inline(always)]
    |row: u32| {
        let offset = device::thread() + row * THREADS;
        distribution.attempts(args.blocks.noise::<D::Noise>(first, offset, distribution.planes()))
    };

    // SAFETY: each store is to an element of the output. The branches around the barrier depend on
    // the tile alone, so the whole thread block meets it.
    unsafe {
        // A bit for each element, the first row's highest.
        let mut rejected = 0u64;
        if D::IS_LIGHT {
            const { assert!(!D::IS_LIGHT || matches!(D::RETRIES, Retries::Never) || D::Noise::LEN <= 4) };
            let blocks: [_; BLOCKS_PER_THREAD as usize] = Block::from_fn(
                #[inline(always)]
                |row| {
                    // Telling which of a block's elements it is would cost more than making all again.
                    let (block, its_rejected) = make(row as u32);
                    let shift = (BLOCKS_PER_THREAD - 1 - row as u32) * block_len;
                    if D::RETRIES != Retries::Never {
                        // In plain sight, this would become a select for each element.
                        let any = opaque(u32::from(its_rejected != 0));
                        rejected =
                            (rejected as u32 + any * (((1 << block_len) - 1) << shift)).into();
                    }
                    block
                },
            );
            match is_direct {
                true => unrolled::<{ BLOCKS_PER_THREAD as usize }>(
                    #[inline(always)]
                    |row| own_to.add(row as u64 * u64::from(THREADS)).write(blocks[row]),
                ),
                false => unrolled::<{ BLOCKS_PER_THREAD as usize }>(
                    #[inline(always)]
                    |row| own_staging.add(row as u32 * THREADS).write(blocks[row]),
                ),
            }
        } else {
            for row in 0..rolled(BLOCKS_PER_THREAD) {
                let (block, its_rejected) = make(row);
                rejected = match block_len {
                    ..=4 => ((rejected as u32) << block_len | its_rejected).into(),
                    _ => rejected << block_len | u64::from(its_rejected),
                };
                match is_direct {
                    true => own_to.add((row * THREADS).into()).write(block),
                    false => own_staging.add(row * THREADS).write(block),
                }
            }
        }

        let tile_len = TILE_BLOCKS * block_len;
        let (is_first, is_last) = (tile == 0, tile == tiling.tiles - 1);
        let start = if is_first { tiling.start_in_first } else { 0 };
        let end = if is_last { tiling.end_in_last } else { tile_len };
        // Retries that are shared out come last, so that no warp need wait for them.
        let are_last = matches!(D::RETRIES, Retries::Afresh | Retries::Own);
        let retry = #[inline(always)]
        |thread, bit| {
            let row = BLOCKS_PER_THREAD - 1 - bit / block_len;
            let index: u32 = (thread + row * THREADS) * block_len + bit % block_len;
            if are_last && !(start..end).contains(&index) {
                return;
            }
            let position = first * u64::from(block_len) + u64::from(index);
            let value = match D::IS_LIGHT {
                true => args.blocks.value(distribution, position),
                false => args.blocks.retry(distribution, position),
            };
            match is_direct || are_last {
                true => to.cast().add(index.into()).write(value),
                false => staging.cast().add(index).write(value),
            }
        };
        let rejects = Rejects::allocate(D::RETRIES);
        if D::RETRIES == Retries::Seldom {
            rejects.share_out(rejected, retry);
        }
        if !is_direct {
            device::barrier();
            let tile_bytes = tile_len * size_of::<T>() as u32;
            if is_first || is_last {
                copy_part::<T>(staging.cast(), to.cast(), start, end);
            } else if size_of::<BlockOf<T, D>>() > 16 && is_aligned {
                copy_part::<[u32; 4]>(staging.cast(), to.cast(), 0, tile_bytes / 16);
            } else if size_of::<T>() < 4 {
                copy_shifted(staging.cast(), to.cast(), tile_bytes);
            } else {
                let from = staging.cast::<T>();
                let store = #[inline(always)]
                |index: u32, offset: u32, _| {
                    let value = from.add(index).add(offset).read();
                    to.cast().add(index.into()).add(offset.into()).write(value);
                };
                let is_quick = D::IS_LIGHT || D::LEAST_PLANES < D::Noise::PLANES && !D::IS_HEAVY;
                in_whole_lines::<T>(to.0, tile_len, is_quick, store);
            }
        }
        if are_last {
            rejects.share_out(rejected, retry);
        }
    }
}

/// Gives `store` this thread's share of the indices below `len`, each as a sum of two parts, and
/// whether it is in the last row. They start at the first cache line boundary after `address`, and
/// wrap round at the end.
#[inline(always)]
fn in_whole_lines<T>(address: u64, len: u32, is_unrolled: bool, store: impl Fn(u32, u32, bool)) {
    let first =
        device::thread() + (address as u32).wrapping_neg() % LINE_BYTES / size_of::<T>() as u32;
    // A cache line has no more elements than a row, so only the last row can pass `len`.
    let whole_rows = len / THREADS - 1;
    for row in 0..if is_unrolled { whole_rows } else { rolled(whole_rows) } {
        store(first, row * THREADS, false);
    }
    store((first + len - THREADS) % len, 0, true);
}

/// Copies a tile of narrow elements in whole words, each made of two that it straddles.
#[inline(always)]
unsafe fn copy_shifted(from: Shared<u8>, to: Global<u8>, bytes: u32) {
    let (head, last) = ((to.0 as u32).wrapping_neg() % 4, bytes / 4 - 1);
    let words = to.add(head.into()).cast::<u32>();
    // SAFETY: the caller's tile is valid on both sides, and every word but the last lies within it.
    unsafe {
        let store = #[inline(always)]
        |index: u32, offset: u32, is_last_row: bool| {
            if !is_last_row || index < last {
                let pair = from.cast::<u32>().add(index).add(offset);
                let wide = u64::from(pair.read()) | u64::from(pair.add(1).read()) << 32;
                words.add(index.into()).add(offset.into()).write((wide >> (8 * head)) as u32);
            }
        };
        in_whole_lines::<u32>(words.0, bytes / 4, false, store);
        // What the last word stands for: the bytes before the first word and after the last.
        if device::thread() < 4 {
            let index = if device::thread() < head {
                device::thread()
            } else {
                4 * last + device::thread()
            };
            to.add(index.into()).write(from.add(index).read());
        }
    }
}

#[inline(always)]
unsafe fn copy_part<T: Copy>(from: Shared<T>, to: Global<T>, start: u32, end: u32) {
    let mut index = start + device::thread();
    while index < rolled(end) {
        // SAFETY: the caller's range is valid on both sides.
        unsafe { to.add(index.into()).write(from.add(index).read()) }
        index += THREADS;
    }
}
