//! Philox4x32-10: a keyed bijection on 128-bit counters.[^1]
//!
//! [^1]: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", SC11.

use rand_core::{Infallible, SeedableRng, TryRng, utils};

use super::{halves, split};
use crate::math;

/// Fewer would be faster, but Random123 reports suspicious p-values at seven.
const ROUNDS: usize = 10;
const MULTIPLIERS: [u32; 2] = [0xd251_1f53, 0xcd9e_8d57];
const KEY_STEPS: [u32; 2] = [0x9e37_79b9, 0xbb67_ae85];

/// A 32-bit word, or a SIMD vector of them: what a Philox round needs.
pub trait Word: Copy {
    /// The high and the low half of the product.
    fn mul_wide(self, multiplier: u32) -> (Self, Self);
    /// `self ^ other ^ key`.
    fn xor3(self, other: Self, key: u32) -> Self;
}

impl Word for u32 {
    #[inline(always)]
    fn mul_wide(self, multiplier: u32) -> (Self, Self) {
        math::mul_wide(self, multiplier)
    }

    #[inline(always)]
    fn xor3(self, other: Self, key: u32) -> Self {
        self ^ other ^ key
    }
}

/// The counter of a block: its number in words 0-1 and its subsequence in words 2-3.
#[inline(always)]
pub fn counter(block: u64, subsequence: u64) -> [u32; 4] {
    halves([block, subsequence])
}

/// A key, expanded once so that a kernel can read each round's words from its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RoundKeys([[u32; 2]; ROUNDS]);

impl RoundKeys {
    /// Expands `key`, whose low half is Philox's key word 0.
    #[inline(always)]
    pub fn new(key: u64) -> Self {
        let mut keys = [split(key); ROUNDS];
        for round in 1..ROUNDS {
            let [low, high] = keys[round - 1];
            keys[round] = [low.wrapping_add(KEY_STEPS[0]), high.wrapping_add(KEY_STEPS[1])];
        }
        Self(keys)
    }

    /// The four random words at `counter`.
    #[inline(always)]
    pub fn encrypt<W: Word>(&self, counter: [W; 4]) -> [W; 4] {
        // Written out, since a compiler leaves a loop of wide vectors rolled, and then cannot
        // hoist the work on counter words that do not vary.
        let [k0, k1, k2, k3, k4, k5, k6, k7, k8, k9] = self.0;
        let words = round(round(round(round(round(counter, k0), k1), k2), k3), k4);
        round(round(round(round(round(words, k5), k6), k7), k8), k9)
    }
}

#[inline(always)]
fn round<W: Word>(words: [W; 4], key: [u32; 2]) -> [W; 4] {
    let (high0, low0) = words[0].mul_wide(MULTIPLIERS[0]);
    let (high1, low1) = words[2].mul_wide(MULTIPLIERS[1]);
    [high1.xor3(words[1], key[0]), low1, high0.xor3(words[3], key[1]), low0]
}

/// Philox read word by word, as cuRAND's `curand_init(seed, subsequence, offset)` sets it up.
///
/// A subsequence has 2^66 words and then starts again.
///
/// ```
/// use isorand_core::engines::Philox;
///
/// assert_eq!(Philox::new(0, 0, 0).bits(), 0x6627_e8d5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Philox {
    keys: RoundKeys,
    subsequence: u64,
    block: u64,
    words: [u32; 4],
    used: usize,
}

impl Philox {
    /// The engine `offset` words into a subsequence.
    pub fn new(seed: u64, subsequence: u64, offset: u64) -> Self {
        let (keys, block) = (RoundKeys::new(seed), offset / 4);
        let words = keys.encrypt(counter(block, subsequence));
        Self { keys, subsequence, block, words, used: (offset % 4) as usize }
    }

    /// The next word.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        if self.used == 4 {
            self.block = self.block.wrapping_add(1);
            self.words = self.keys.encrypt(counter(self.block, self.subsequence));
            self.used = 0;
        }
        self.used += 1;
        self.words[(self.used - 1) % 4]
    }
}

impl TryRng for Philox {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.bits())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for Philox {
    /// The seed and then the subsequence, little-endian.
    type Seed = [u8; 16];

    fn from_seed(bytes: Self::Seed) -> Self {
        let [seed, subsequence] = utils::read_words(&bytes);
        Self::new(seed, subsequence, 0)
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed, 0, 0)
    }
}
