//! A run of values: every first attempt in SIMD lanes, and then the few that were rejected.

use std::mem::MaybeUninit;
use std::ptr;

use isorand_core::distributions::{Block, BlockOf, Retries};
use isorand_core::launch::Blocks;
use isorand_core::noise::Noise;
use isorand_core::{Distribution, unrolled};

use super::Cpu;
use super::lanes::{self, BATCH, Words};
use super::noise::{MOST_ELEMENTS, Part, Staged, parts};
use super::simd::{scalar, vectorised};
use crate::Address;

/// Rejected elements whose second attempts are made side by side.
const TOGETHER: usize = 32;

/// A byte for each element of a batch, which is 1 if its attempt was rejected.
#[repr(C, align(64))]
pub struct Verdicts(pub [u8; MOST_ELEMENTS]);

impl Verdicts {
    pub const NONE: Self = Self([0; MOST_ELEMENTS]);

    /// Calls `take` with the index of each rejected element among the first `len`, and forgets them.
    #[inline(always)]
    pub fn drain(&mut self, len: usize, mut take: impl FnMut(usize)) {
        let (words, _) = self.0[..len.next_multiple_of(64)].as_chunks_mut::<64>();
        for (start, bytes) in (0..).step_by(64).zip(words) {
            // The product gathers the low bit of each byte in the top byte.
            let gathered = |word: &[u8; 8]| {
                u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            if *bytes == [0; 64] {
                continue;
            }
            let mut bits =
                bytes.as_chunks().0.iter().rev().fold(0, |bits, word| bits << 8 | gathered(word));
            *bytes = [0; 64];
            while bits != 0 {
                take(start + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

impl Cpu {
    /// Writes the values from `address` on, on this thread.
    pub(super) fn fill_run<T: Copy, D: Distribution<T, Noise: Staged>>(
        &self,
        address: Address,
        distribution: &D,
        out: &mut [MaybeUninit<T>],
    ) {
        if D::IS_LIGHT {
            return vectorised!(self.level, |level| fill_lightly(
                level,
                address,
                *distribution,
                out
            ));
        }
        let blocks = Blocks::new(distribution.tag(), address.seed, address.subsequence);
        let (mut batch, mut verdicts) = (D::Noise::blank(), Verdicts::NONE);
        let mut waiting = Vec::new();
        for part in parts::<D::Noise>(address.position, out.len()) {
            D::Noise::make(self, &blocks, part.first_block, [0, distribution.planes()], &mut batch);
            let values = &mut out[part.range.clone()];
            vectorised!(self.level, |_| match distribution.regime() {
                true => attempt_all::<T, D, true>(
                    *distribution,
                    &batch,
                    part.skipped,
                    values,
                    &mut verdicts
                ),
                false => attempt_all::<T, D, false>(
                    *distribution,
                    &batch,
                    part.skipped,
                    values,
                    &mut verdicts
                ),
            });
            if D::RETRIES == Retries::Never {
                continue;
            }
            verdicts.drain(part.range.len(), |index| waiting.push(part.range.start + index));
            if D::RETRIES == Retries::Afresh {
                while let Some(&indices) = waiting.last_chunk() {
                    waiting.truncate(waiting.len() - TOGETHER);
                    self.retry_together(&blocks, distribution, address.position, indices, out);
                }
            }
        }
        for index in waiting {
            out[index].write(self.retry(&blocks, distribution, address.position + index as u64));
        }
    }

    /// The value of an element whose first attempt was rejected.
    #[inline(never)]
    pub(super) fn retry<T: Copy, D: Distribution<T>>(
        &self,
        blocks: &Blocks,
        distribution: &D,
        position: u64,
    ) -> T {
        scalar!(self.level, blocks.retry(distribution, position))
    }

    #[inline(never)]
    fn retry_together<T: Copy, D: Distribution<T>>(
        &self,
        blocks: &Blocks,
        distribution: &D,
        first: u64,
        indices: [usize; TOGETHER],
        out: &mut [MaybeUninit<T>],
    ) {
        let (mut values, mut verdicts) = ([MaybeUninit::uninit(); TOGETHER], [false; TOGETHER]);
        vectorised!(self.level, |_| {
            let (blocks, distribution) = (*blocks, *distribution);
            let mut seeds = [[0; TOGETHER]; 4];
            for lane in 0..TOGETHER {
                let words = blocks.retry_seed(first + indices[lane] as u64);
                unrolled(
                    4,
                    #[inline(always)]
                    |word| seeds[word][lane] = words[word],
                );
            }
            for regime in [false, true] {
                if regime == distribution.regime() {
                    for lane in 0..TOGETHER {
                        let mut rng = crate::Rng::of_block(Block::from_fn(
                            #[inline(always)]
                            |word| seeds[word][lane],
                        ));
                        let (value, is_accepted) =
                            distribution.attempt(regime, Noise::draw(&mut rng));
                        (values[lane], verdicts[lane]) = (MaybeUninit::new(value), is_accepted);
                    }
                }
            }
        });
        for ((index, value), is_accepted) in indices.into_iter().zip(values).zip(verdicts) {
            out[index] = match is_accepted {
                true => value,
                false => MaybeUninit::new(self.retry(blocks, distribution, first + index as u64)),
            };
        }
    }
}

#[inline(always)]
fn attempt_all<T: Copy, D: Distribution<T, Noise: Staged>, const REGIME: bool>(
    distribution: D,
    batch: &<D::Noise as Staged>::Batch,
    skipped: usize,
    out: &mut [MaybeUninit<T>],
    verdicts: &mut Verdicts,
) {
    for (index, (slot, verdict)) in out.iter_mut().zip(&mut verdicts.0).enumerate() {
        // SAFETY: a part lies within its batch.
        let (value, is_accepted) =
            distribution.attempt(REGIME, unsafe { Staged::get(batch, skipped + index) });
        slot.write(value);
        if D::RETRIES != Retries::Never {
            *verdict = u8::from(!is_accepted);
        }
    }
}

/// Turns each block's words straight into values.
#[inline(always)]
fn fill_lightly<T: Copy, D: Distribution<T, Noise: Staged>>(
    level: fearless_simd::Level,
    address: Address,
    distribution: D,
    out: &mut [MaybeUninit<T>],
) {
    let keys = D::TAG.keys(address.seed);
    let mut words = Words([[0; BATCH]; 4]);
    let mut edge = [MaybeUninit::<BlockOf<T, D>>::uninit(); BATCH];
    for Part { first_block, skipped, range } in parts::<D::Noise>(address.position, out.len()) {
        let (is_whole, here) = (range.len() == BATCH * D::Noise::LEN, &mut out[range]);
        let blocks = match is_whole {
            // SAFETY: a block is an array of `T`, so `here` has the size and alignment of a batch.
            true => unsafe { &mut *here.as_mut_ptr().cast() },
            false => &mut edge,
        };
        lanes::batch(level, &keys, address.subsequence, first_block, &mut words);
        D::Noise::for_each_block(
            &words,
            #[inline(always)]
            |index, noise| _ = blocks[index].write(distribution.attempts(noise).0),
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
