//! Philox's words in AVX2 vectors.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, u32x8};
use isorand_core::engines::philox::{RoundKeys, Word};

use super::{BATCH, Words};

/// Vectors in flight together, to hide the latency of a round.
const VECTORS: usize = 4;

#[inline(always)]
pub fn batch(avx2: Avx2, keys: &RoundKeys, first: [u32; 4], words: &mut Words) {
    let same = |word| Packed([u32x8::splat(avx2, word); VECTORS]);
    let lanes = u32x8::from_fn(avx2, |lane| lane as u32);
    for start in (0..BATCH).step_by(8 * VECTORS) {
        let mut counters = same(first[0]);
        for vector in 0..VECTORS {
            counters.0[vector] += lanes + (start + 8 * vector) as u32;
        }
        let made = keys.encrypt([counters, same(first[1]), same(first[2]), same(first[3])]);
        for (row, word) in words.0.iter_mut().zip(&made) {
            for vector in 0..VECTORS {
                word.0[vector].store_slice(&mut row[start + 8 * vector..][..8]);
            }
        }
    }
}

/// Eight words a vector. The layout that AVX-512 uses would need more than the 16 registers.
#[derive(Clone, Copy)]
struct Packed([u32x8<Avx2>; VECTORS]);

impl Word for Packed {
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
    /// Every shuffle stays within a 128-bit half, where it is cheapest.
    #[inline(always)]
    fn mul_wide(avx2: Avx2, words: u32x8<Avx2>, multiplier: u32) -> (u32x8<Avx2>, u32x8<Avx2>) {
        let (words, multiplier) = (words.into(), _mm256_set1_epi32(multiplier as i32));
        let front = _mm256_mul_epu32(_mm256_unpacklo_epi32(words, words), multiplier);
        let back = _mm256_mul_epu32(_mm256_unpackhi_epi32(words, words), multiplier);
        let (front, back) = (_mm256_castsi256_ps(front), _mm256_castsi256_ps(back));
        let high = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(front, back));
        let low = _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(front, back));
        (high.simd_into(avx2), low.simd_into(avx2))
    }
);
