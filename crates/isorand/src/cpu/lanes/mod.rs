//! Philox on many counters at once.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use std::mem::MaybeUninit;

use fearless_simd::Level;
use isorand_core::engines::philox::{self, RoundKeys};

use super::simd::vectorised;

/// Philox blocks made at a time. Batches start at multiples of this, so within one only the
/// counter's lowest word varies, and part of the first two rounds is done once.
pub const BATCH: usize = 64;
/// A part within so many blocks is not worth a whole batch.
pub const FEW: usize = 16;

/// A plane's keys.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub rounds: &'a RoundKeys,
    /// Whether the caller's own loop makes batch after batch with them.
    pub serve_many: bool,
}

/// Room for the words of `N` blocks. It is not cleared first, which would cost a tenth of the work.
#[repr(align(64))]
pub struct Room<const N: usize = BATCH>([[MaybeUninit<u32>; N]; 4]);

/// Word w of block b is at `[w][b]`.
pub type Words<const N: usize = BATCH> = [[u32; N]; 4];

impl<const N: usize> Room<N> {
    pub const EMPTY: Self = Self([[MaybeUninit::uninit(); N]; 4]);

    /// Writes from word `start` of them all on.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn put<const LEN: usize>(&mut self, start: usize, words: [u32; LEN]) {
        let slots = &mut self.0.as_flattened_mut()[start..][..LEN];
        // SAFETY: there is room for them.
        unsafe { slots.as_mut_ptr().cast::<[u32; LEN]>().write(words) }
    }

    /// # Safety
    ///
    /// Every word must have been written.
    #[inline(always)]
    unsafe fn written(&self) -> &Words<N> {
        // SAFETY: the caller's promise.
        unsafe { &*self.0.as_ptr().cast() }
    }

    /// The words of blocks from `first` on, which lie within one batch. `N` is [`FEW`] or [`BATCH`].
    #[inline(always)]
    pub fn consecutive(
        &mut self,
        level: Level,
        keys: Keys,
        [subsequence, first]: [u64; 2],
    ) -> &Words<N> {
        const { assert!(N == FEW || N == BATCH) };
        let first = philox::counter(first, subsequence);
        match level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(avx2) if N == FEW => avx2::rows::<N, { FEW / 8 }>(avx2, keys, first, self),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(avx2) => avx2::rows::<N, { avx2::VECTORS }>(avx2, keys, first, self),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(avx512) if N == FEW => {
                avx512::rows::<N, { FEW / 8 }>(avx512, keys.rounds, first, self)
            }
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(avx512) => {
                avx512::rows::<N, { BATCH / 8 }>(avx512, keys.rounds, first, self)
            }
            // NEON multiplies packed words, and the compiler finds that by itself.
            _ => self.of_counters(
                *keys.rounds,
                #[inline(always)]
                |block| [first[0] + block as u32, first[1], first[2], first[3]],
            ),
        }
        // SAFETY: each of those writes them all.
        unsafe { self.written() }
    }

    #[inline(always)]
    fn of_counters(&mut self, keys: RoundKeys, counter: impl Fn(usize) -> [u32; 4]) {
        for block in 0..N {
            for (row, word) in self.0.iter_mut().zip(keys.encrypt(counter(block))) {
                row[block].write(word);
            }
        }
    }
}

impl Room {
    /// The words of a batch of any blocks.
    #[inline(never)]
    pub fn listed(
        &mut self,
        level: Level,
        keys: &RoundKeys,
        subsequence: u64,
        blocks: &[u64],
    ) -> &Words {
        vectorised!(level, |_| {
            // Copies, which the compiler knows that no store can change.
            let (keys, blocks) = (*keys, *blocks.first_chunk::<BATCH>().expect("it is a batch"));
            self.of_counters(
                keys,
                #[inline(always)]
                |block| philox::counter(blocks[block], subsequence),
            );
        });
        // SAFETY: that writes them all.
        unsafe { self.written() }
    }
}

/// Gives `put` the index and the words of each pair of a batch's blocks, while they are in a register.
/// Returns false, having done nothing, at a level where a compiler is as quick to put them in order.
#[inline(always)]
#[allow(unused_variables)]
pub fn in_order(
    level: Level,
    keys: Keys,
    [subsequence, first]: [u64; 2],
    put: impl FnMut(usize, &[u32; 8]),
) -> bool {
    #[cfg(target_arch = "x86_64")]
    if let Level::Avx2(avx2) = level {
        avx2::in_order(avx2, keys, philox::counter(first, subsequence), put);
        return true;
    }
    false
}
