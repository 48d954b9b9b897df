//! Philox4x32-10: a keyed bijection on 128-bit counters.[^1]
//!
//! [^1]: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", SC11.

use core::borrow::Borrow;

use rand_core::{SeedableRng, utils};

use super::{Engine, StateError, ThreadEngine, halves, join, split};
use crate::distributions::Block;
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
        rounds(counter, self.0)
    }

    /// The same with each word of a key read on its own, which x86 can broadcast as it loads.
    #[inline(always)]
    pub fn encrypt_by_words<W: Word>(&self, counter: [W; 4]) -> [W; 4] {
        rounds(counter, self.0.each_ref())
    }
}

/// Written out, since a compiler leaves a loop of wide vectors rolled, and then cannot hoist the
/// work on counter words that do not vary.
#[inline(always)]
fn rounds<W: Word>(counter: [W; 4], keys: [impl Borrow<[u32; 2]>; ROUNDS]) -> [W; 4] {
    let [k0, k1, k2, k3, k4, k5, k6, k7, k8, k9] = keys;
    let words = round(round(round(round(round(counter, k0), k1), k2), k3), k4);
    round(round(round(round(round(words, k5), k6), k7), k8), k9)
}

#[inline(always)]
fn round<W: Word>(words: [W; 4], key: impl Borrow<[u32; 2]>) -> [W; 4] {
    let key = key.borrow();
    let (high0, low0) = words[0].mul_wide(MULTIPLIERS[0]);
    let (high1, low1) = words[2].mul_wide(MULTIPLIERS[1]);
    [high1.xor3(words[1], key[0]), low1, high0.xor3(words[3], key[1]), low0]
}

/// Philox read word by word, as cuRAND's `curand_init(seed, subsequence, offset)` sets it up.
///
/// A subsequence has 2^66 words and then starts again.
///
/// ```
/// use isorand_core::engines::{Engine, Philox};
///
/// assert_eq!(Philox::new(0, 0, 0).bits(), 0x6627_e8d5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Philox {
    key: [u32; 2],
    /// The counter of the next block to make.
    counter: [u32; 4],
    /// The last block's words that are still to come, and then zeros.
    waiting: [u32; 3],
    left: u32,
}

/// Philox has no recurrence, so a jump is just how far to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Jump {
    steps: u64,
    subsequences: u64,
}

impl Philox {
    /// The engine `offset` words into a subsequence.
    #[inline(always)]
    pub fn new(seed: u64, subsequence: u64, offset: u64) -> Self {
        Self::within(split(seed), counter(offset / 4, subsequence), (offset % 4) as u32)
    }

    /// The engine that has given `used` words of the block at `counter`.
    #[inline(always)]
    fn within(key: [u32; 2], counter: [u32; 4], used: u32) -> Self {
        let mut engine = Self { key, counter, waiting: [0; 3], left: 0 };
        if used != 0 {
            let block = engine.next_block();
            engine.keep(block, 4 - used);
        }
        engine
    }

    /// The subsequence, and the number of the next block to make.
    #[inline(always)]
    fn place(&self) -> (u64, u64) {
        (join(self.counter[2], self.counter[3]), join(self.counter[0], self.counter[1]))
    }

    /// The seed, the subsequence and the offset of the next word, within a subsequence's first 2^64.
    pub fn address(&self) -> crate::Address {
        let ((subsequence, block), seed) = (self.place(), join(self.key[0], self.key[1]));
        crate::Address { seed, subsequence, position: (block << 2).wrapping_sub(self.left.into()) }
    }

    #[inline(always)]
    fn next_block(&mut self) -> [u32; 4] {
        let words = RoundKeys::new(join(self.key[0], self.key[1])).encrypt(self.counter);
        let (subsequence, block) = self.place();
        self.counter = counter(block.wrapping_add(1), subsequence);
        words
    }

    /// Keeps the last `left` words of a block for later.
    #[inline(always)]
    fn keep(&mut self, [_, b, c, d]: [u32; 4], left: u32) {
        (self.waiting, self.left) = ([[0; 3], [d, 0, 0], [c, d, 0], [b, c, d]].select(left), left);
    }
}

impl Engine for Philox {
    type Word = u32;
    type Jump = Jump;
    const NAME: &str = "philox";
    const SUBSEQUENCE_LOG2: Option<u32> = Some(66);
    const STAY: Jump = Jump { steps: 0, subsequences: 0 };
    const STEP: Jump = Jump { steps: 1, subsequences: 0 };

    #[inline(always)]
    fn from_seed_bits(seed: u64) -> Self {
        Self::new(seed, 0, 0)
    }

    fn from_state(_: &[u64]) -> Result<Self, StateError> {
        Err(StateError::NoState)
    }

    #[inline(always)]
    fn bits(&mut self) -> u32 {
        let [a, b, c] = self.waiting;
        let [word, waiting @ ..] = if self.left == 0 { self.next_block() } else { [a, b, c, 0] };
        (self.waiting, self.left) = (waiting, self.left.wrapping_sub(1) % 4);
        word
    }

    #[inline(always)]
    fn chunk(&mut self) -> [u32; 4] {
        let ([x, y, z], block @ [a, b, c, _]) = (self.waiting, self.next_block());
        self.keep(block, self.left);
        [block, [x, a, b, c], [x, y, a, b], [x, y, z, a]].select(self.left)
    }

    /// The steps of the two must add up to less than 2^64.
    #[inline(always)]
    fn compose(a: &Jump, b: &Jump) -> Jump {
        Jump { steps: a.steps + b.steps, subsequences: a.subsequences.wrapping_add(b.subsequences) }
    }

    #[inline(always)]
    fn jump_by(&mut self, jump: &Jump) {
        let (subsequence, next_block) = self.place();
        // Counted from the start of the last block made.
        let used = 4 - self.left + (jump.steps % 4) as u32;
        let block = next_block.wrapping_add(jump.steps / 4 + u64::from(used / 4)).wrapping_sub(1);
        let counter = counter(block, subsequence.wrapping_add(jump.subsequences));
        *self = Self::within(self.key, counter, used % 4);
    }

    #[inline(always)]
    fn subsequence_jump() -> Option<Jump> {
        Some(Jump { steps: 0, subsequences: 1 })
    }

    #[inline(always)]
    fn repeat(jump: &Jump, count: u64) -> Jump {
        Jump { steps: jump.steps * count, subsequences: jump.subsequences.wrapping_mul(count) }
    }
}

impl ThreadEngine for Philox {
    type State = [u32; 10];
    const FIELDS: &[&str] = &["k0", "k1", "c0", "c1", "c2", "c3", "w0", "w1", "w2", "left"];
    const CHEAP_JUMPS: bool = true;

    #[inline(always)]
    fn to_state(self) -> [u32; 10] {
        let Self { key: [k0, k1], counter: [c0, c1, c2, c3], waiting: [w0, w1, w2], left } = self;
        [k0, k1, c0, c1, c2, c3, w0, w1, w2, left]
    }

    #[inline(always)]
    fn with_state([k0, k1, c0, c1, c2, c3, w0, w1, w2, left]: [u32; 10]) -> Self {
        Self { key: [k0, k1], counter: [c0, c1, c2, c3], waiting: [w0, w1, w2], left }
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
