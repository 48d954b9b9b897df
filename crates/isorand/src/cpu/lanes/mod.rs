//! Philox on many counters at once.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use fearless_simd::Level;
use isorand_core::engines::philox::{self, RoundKeys};

use super::Cpu;
use super::simd::vectorised;

/// Philox blocks made at a time. Batches start at multiples of this, so within one only the
/// counter's lowest word varies, and part of the first two rounds is done once.
pub const BATCH: usize = 64;

/// Word w of block b is at `[w][b]`.
#[repr(align(64))]
pub struct Words<const N: usize = BATCH>(pub [[u32; N]; 4]);

/// The words of the batch that starts at block `first`.
#[inline(always)]
pub fn batch(level: Level, keys: &RoundKeys, subsequence: u64, first: u64, words: &mut Words) {
    match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(avx2) => avx2::batch(avx2, keys, philox::counter(first, subsequence), words),
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(avx512) => {
            avx512::batch(avx512, keys, philox::counter(first, subsequence), words)
        }
        // NEON multiplies packed words, and the compiler finds that by itself.
        _ => consecutive(keys, subsequence, first, words),
    }
}

/// The words of blocks from `first` on, which lie within one batch.
#[inline(always)]
pub fn consecutive<const N: usize>(
    keys: &RoundKeys,
    subsequence: u64,
    first: u64,
    words: &mut Words<N>,
) {
    let [low, high, c2, c3] = philox::counter(first, subsequence);
    of_counters(
        keys,
        #[inline(always)]
        |block| [low + block as u32, high, c2, c3],
        words,
    );
}

impl Cpu {
    /// The words of a batch of any blocks.
    #[inline(never)]
    pub(super) fn listed(
        &self,
        keys: &RoundKeys,
        subsequence: u64,
        blocks: &[u64],
        words: &mut Words,
    ) {
        vectorised!(self.level, |_| {
            // Copies, which the compiler knows that no store can change.
            let (keys, blocks) = (*keys, *blocks.first_chunk::<BATCH>().expect("it is a batch"));
            of_counters(
                &keys,
                #[inline(always)]
                |block| philox::counter(blocks[block], subsequence),
                words,
            )
        })
    }
}

#[inline(always)]
fn of_counters<const N: usize>(
    keys: &RoundKeys,
    counter: impl Fn(usize) -> [u32; 4],
    words: &mut Words<N>,
) {
    for block in 0..N {
        for (row, word) in words.0.iter_mut().zip(keys.encrypt(counter(block))) {
            row[block] = word;
        }
    }
}
