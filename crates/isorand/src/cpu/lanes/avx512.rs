//! Philox's words in AVX-512 vectors.

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, u32x16, u64x8};
use isorand_core::engines::philox::{RoundKeys, Word};

use super::Room;

const LOW_HALF: u64 = u32::MAX as u64;

/// Vectors go in pairs, one for even blocks and one for odd, so that they pack with one shift.
/// `N` must be `8 * VECTORS`.
#[inline(always)]
pub fn rows<const N: usize, const VECTORS: usize>(
    avx512: Avx512,
    keys: &RoundKeys,
    first: [u32; 4],
    room: &mut Room<N>,
) {
    let same = |word: u32| Spread([u64x8::splat(avx512, word.into()); VECTORS]);
    let even = u64x8::from_fn(avx512, |lane| 2 * lane as u64);
    let mut counters = same(first[0]);
    for vector in 0..VECTORS {
        counters.0[vector] += even + (vector / 2 * 16 + vector % 2) as u64;
    }
    let made = keys.encrypt_by_words([counters, same(first[1]), same(first[2]), same(first[3])]);
    for (row, word) in made.iter().enumerate() {
        for pair in 0..VECTORS / 2 {
            let packed = word.0[2 * pair] & LOW_HALF | word.0[2 * pair + 1] << 32;
            room.put::<16>(row * N + 16 * pair, packed.bitcast::<u32x16<_>>().into());
        }
    }
}

/// Words in the low halves of 64-bit lanes, with anything in the high halves.
///
/// The widening multiply reads just those and leaves the product's low half in place, so a round
/// needs no shuffles.
#[derive(Clone, Copy)]
struct Spread<const VECTORS: usize>([u64x8<Avx512>; VECTORS]);

impl<const VECTORS: usize> Word for Spread<VECTORS> {
    #[inline(always)]
    fn mul_wide(self, multiplier: u32) -> (Self, Self) {
        let (mut high, mut low) = (self, self);
        for vector in 0..VECTORS {
            low.0[vector] = (self.0[vector] & LOW_HALF) * u64::from(multiplier);
            high.0[vector] = low.0[vector] >> 32;
        }
        (high, low)
    }

    #[inline(always)]
    fn xor3(mut self, other: Self, key: u32) -> Self {
        for vector in 0..VECTORS {
            self.0[vector] ^= other.0[vector] ^ u64::from(key);
        }
        self
    }
}
