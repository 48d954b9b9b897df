//! Fills in the Mersenne Twister's serial order.
//!
//! A thread block makes one long run. It extends the sequence in shared memory, a few thousand
//! words at a time: first to jump to its run's start, and then to make values of.

use isorand_core::distributions::Block;
use isorand_core::engines::Mt19937;
use isorand_core::engines::mt19937::{self, temper, twist};
use isorand_core::engines::serial::Serial;
use isorand_core::gf2::add_if;
use isorand_core::launch::{FillTwister, THREADS};
use isorand_core::{match_serial, unrolled};

use crate::device;
use crate::memory::{Global, Shared, read_argument};
use crate::runs::{self, VECTOR_BYTES, Vector};

const WINDOW: u32 = mt19937::WINDOW as u32;
const LAG: u32 = mt19937::LAG as u32;
/// Words made between two barriers. One more would be a parent of the last.
const ROUND: u32 = WINDOW - 1;
/// Words used at a time: whole turns of the thread block, and nearly whole rounds.
const BATCH: u32 = 17 * 4 * THREADS;
const ROUNDS: u32 = BATCH.div_ceil(ROUND);
/// Words of the jumped window that each thread adds up.
const SHARE: usize = WINDOW.div_ceil(THREADS) as usize;

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn sequence_mt19937(args: FillTwister) {
    let (runs, sequence) = (&args.runs, Shared::<u32>::allocate::<{ WINDOW + ROUNDS * ROUND }>());
    let before = u64::from(device::block()) * u64::from(runs.run_bytes);
    let bytes = (runs.bytes - before).min(runs.run_bytes.into()) as u32;
    let is_aligned = runs.out.is_multiple_of(VECTOR_BYTES.into());

    // SAFETY: the host vouches for `args`, and the whole block meets every barrier.
    unsafe {
        device::block_share_of(WINDOW, |index| {
            sequence.add(index).write(read_argument(4 * index as usize))
        });
        if device::block() != 0 {
            jump(sequence, (args.jumps as *const u32).add((device::block() * WINDOW) as usize));
        }
        let (mut out, mut left) = (Global::<Vector>::new(runs.out + before), bytes as i32);
        while left > 0 {
            extend(sequence);
            let chunks = sequence.add(WINDOW).cast::<[u32; 4]>();
            let vectors = match_serial!(runs.values, |values: T| {
                let chunks_each = Serial::<T>::words::<u32>(&values) * 4 / size_of::<T>();
                let vectors = BATCH / 4 / chunks_each as u32;
                let make = #[inline(always)]
                |index: u32| {
                    let mut chunk = chunks.add(index * chunks_each as u32);
                    let next_chunk = #[inline(always)]
                    || {
                        let words = chunk.read();
                        chunk = chunk.add(1);
                        words.map_values(temper)
                    };
                    runs::vector::<Mt19937, T>(values, next_chunk)
                };
                if chunks_each == 1 && is_aligned && left >= (vectors * VECTOR_BYTES) as i32 {
                    for turn in 0..vectors / THREADS {
                        let index = turn * THREADS + device::thread();
                        out.add(index.into()).write(make(index));
                    }
                } else {
                    let store = #[inline(always)]
                    |index: u32| {
                        let room = left - (index * VECTOR_BYTES) as i32;
                        runs::store_part(out.add(index.into()), make(index), room);
                    };
                    device::block_share_of(vectors, store);
                }
                vectors
            });
            (out, left) = (out.add(vectors.into()), left - (vectors * VECTOR_BYTES) as i32);
            slide(sequence);
        }
    }
}

/// Makes a batch of words after the window that the block has just written.
///
/// A thread makes words a lag apart, so that the only new parent of each is its own last word.
#[inline(always)]
unsafe fn extend(sequence: Shared<u32>) {
    // A thread with no second column repeats the last one, so that it needs no branch.
    let columns = [device::thread(), (device::thread() + THREADS).min(LAG - 1)];
    let has_column = [true, device::thread() + THREADS < LAG];
    // SAFETY: a round reads only words from before its barrier, and each word has one writer.
    unsafe {
        for round in 0..ROUNDS {
            device::barrier();
            let old = sequence.add(round * ROUND);
            let make = #[inline(always)]
            |column: u32| {
                let next = #[inline(always)]
                |parent: Shared<u32>, lagged| {
                    twist(parent.read(), parent.add(1).read(), lagged)
                };
                let first = next(old.add(column), old.add(column).add(WINDOW - LAG).read());
                let second = next(old.add(column).add(LAG), first);
                [first, second, next(old.add((column + 2 * LAG).min(ROUND - 1)), second)]
            };
            let made = [make(columns[0]), make(columns[1])];
            let store = #[inline(always)]
            |slot: usize| {
                let (column, row) = (columns[slot / 3], slot as u32 % 3);
                if has_column[slot / 3] && column + row * LAG < ROUND {
                    old.add(column).add(WINDOW + row * LAG).write(made[slot / 3][slot % 3]);
                }
            };
            unrolled::<6>(store);
        }
        device::barrier();
    }
}

/// Makes the window after the batch the first one.
#[inline(always)]
unsafe fn slide(sequence: Shared<u32>) {
    // SAFETY: the barrier ends the reads of the first window.
    unsafe {
        device::barrier();
        device::block_share_of(WINDOW, |index| {
            sequence.add(index).write(sequence.add(index).add(BATCH).read());
        });
    }
}

/// Replaces the window with the sum of those that lie as many steps on as the jump has powers.
#[inline(always)]
unsafe fn jump(sequence: Shared<u32>, coefficients: *const u32) {
    let first = (device::thread() * SHARE as u32).min(WINDOW - SHARE as u32);
    let mut sum = [0; SHARE];
    // SAFETY: the jump has `WINDOW` words, and each window lies within the batch.
    unsafe {
        let mut upcoming = coefficients.read();
        for word in 0..WINDOW {
            let within_batch = word % (BATCH / 32);
            if within_batch == 0 {
                if word != 0 {
                    slide(sequence);
                }
                extend(sequence);
            }
            let powers = upcoming;
            upcoming = coefficients.add((word + 1).min(WINDOW - 1) as usize).read();
            let terms = sequence.add(32 * within_batch + first);
            let mut window = [0; SHARE];
            for (index, term) in (0..).zip(&mut window[1..]) {
                *term = terms.add(index).read();
            }
            let add = #[inline(always)]
            |power: usize| {
                let [_, b, c, d, e] = window;
                window = [b, c, d, e, terms.add((power + SHARE - 1) as u32).read()];
                add_if(&mut sum, &window, powers >> power);
            };
            unrolled::<32>(add);
        }
        device::barrier();
        for (index, &word) in (0..).zip(&sum) {
            if first + index >= device::thread() * SHARE as u32 {
                sequence.add(first + index).write(word);
            }
        }
    }
}
