//! Philox's words in AVX2 vectors.

use std::arch::x86_64::*;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, u32x8};
use isorand_core::engines::philox::Word;
use isorand_core::unrolled;

use super::{BATCH, Keys, Room};

/// Vectors in flight together, to hide the latency of a round.
pub const VECTORS: usize = 4;

/// The words of the blocks from `lowest` on. That has the counter's lowest word for each lane of the
/// first two words' first vector. The other two have the middle two of each four lanes swapped.
#[inline(always)]
fn encrypt<const VECTORS: usize>(
    keys: Keys,
    first: [u32; 4],
    lowest: u32x8<Avx2>,
) -> [Packed<VECTORS>; 4] {
    let same = |word| Packed([u32x8::splat(lowest.token(), word); VECTORS]);
    let mut counters = Packed([lowest; VECTORS]);
    for vector in 0..VECTORS {
        counters.0[vector] += 8 * vector as u32;
    }
    // For one batch it does not pay to broadcast each key ahead of the loop, and spill it.
    let keys = if keys.serve_many { keys.rounds } else { black_box(keys.rounds) };
    keys.encrypt_by_words([counters, same(first[1]), same(first[2]), same(first[3])])
}

/// `N` must be a multiple of the `8 * VECTORS` blocks that are made together.
#[inline(always)]
pub fn rows<const N: usize, const VECTORS: usize>(
    avx2: Avx2,
    keys: Keys,
    first: [u32; 4],
    room: &mut Room<N>,
) {
    let mut lowest = u32x8::from_slice(avx2, &[0, 1, 2, 3, 4, 5, 6, 7]) + first[0];
    for start in (0..N).step_by(8 * VECTORS) {
        let made = encrypt::<VECTORS>(keys, first, lowest);
        lowest += 8 * VECTORS as u32;
        for (row, word) in made.iter().enumerate() {
            for vector in 0..VECTORS {
                let words = word.0[vector];
                let words = if row < 2 { words } else { swap_middles(avx2, words) };
                room.put::<8>(row * N + start + 8 * vector, words.into());
            }
        }
    }
}

/// With even blocks in one half of a vector and odd ones in the other, no word changes halves.
#[inline(always)]
pub fn in_order(avx2: Avx2, keys: Keys, first: [u32; 4], mut put: impl FnMut(usize, &[u32; 8])) {
    let mut lowest = u32x8::from_slice(avx2, &[0, 2, 4, 6, 1, 3, 5, 7]) + first[0];
    for start in (0..BATCH).step_by(8 * VECTORS) {
        let [a, b, c, d] = encrypt::<VECTORS>(keys, first, lowest);
        lowest += 8 * VECTORS as u32;
        unrolled::<VECTORS>(
            #[inline(always)]
            |vector| {
                let pairs = transpose(avx2, [a.0[vector], b.0[vector], c.0[vector], d.0[vector]]);
                unrolled::<4>(
                    #[inline(always)]
                    |pair| put(start + 8 * vector + 2 * pair, &pairs[pair].into()),
                );
            },
        );
    }
}

/// Eight words a vector. The layout that AVX-512 uses would need more than the 16 registers.
#[derive(Clone, Copy)]
struct Packed<const VECTORS: usize>([u32x8<Avx2>; VECTORS]);

impl<const VECTORS: usize> Word for Packed<VECTORS> {
    #[inline(always)]
    fn mul_wide(self, multiplier: u32) -> (Self, Self) {
        let (mut high, mut low) = (self, self);
        for vector in 0..VECTORS {
            let words = self.0[vector];
            (high.0[vector], low.0[vector]) = mul_wide(words.token(), words, multiplier);
        }
        (high, low)
    }

    #[inline(always)]
    fn xor3(mut self, other: Self, key: u32) -> Self {
        for vector in 0..VECTORS {
            self.0[vector] ^= other.0[vector] ^ key;
        }
        self
    }
}

fearless_simd::kernel!(
    /// Both halves come with the middle two of each four lanes swapped, which saves two shuffles.
    /// A round sends them to the other side of the block, so each side keeps its order of lanes.
    #[inline(always)]
    fn mul_wide(avx2: Avx2, words: u32x8<Avx2>, multiplier: u32) -> (u32x8<Avx2>, u32x8<Avx2>) {
        let (words, multiplier) = (words.into(), _mm256_set1_epi32(multiplier as i32));
        let even = _mm256_mul_epu32(words, multiplier);
        let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(words), multiplier);
        let (even, odd) = (_mm256_castsi256_ps(even), _mm256_castsi256_ps(odd));
        let high = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(even, odd));
        let low = _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(even, odd));
        (high.simd_into(avx2), low.simd_into(avx2))
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    fn swap_middles(avx2: Avx2, words: u32x8<Avx2>) -> u32x8<Avx2> {
        _mm256_shuffle_epi32::<0b11_01_10_00>(words.into()).simd_into(avx2)
    }
);

fearless_simd::kernel!(
    /// Within each half, of rows as [`encrypt`] leaves them.
    #[inline(always)]
    fn transpose(avx2: Avx2, rows: [u32x8<Avx2>; 4]) -> [u32x8<Avx2>; 4] {
        let [a, b, c, d] = [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()];
        let front = [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)];
        let [even, odd] = [_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d)];
        // A compiler would take a blend of 32-bit lanes apart, and rebuild it in six shuffles.
        let blended =
            _mm256_blend_pd::<0b1010>(_mm256_castsi256_pd(front[1]), _mm256_castsi256_pd(even));
        [
            _mm256_unpacklo_epi64(front[0], even).simd_into(avx2),
            _mm256_alignr_epi8::<8>(odd, front[0]).simd_into(avx2),
            _mm256_castpd_si256(blended).simd_into(avx2),
            _mm256_unpackhi_epi64(front[1], odd).simd_into(avx2),
        ]
    }
);
