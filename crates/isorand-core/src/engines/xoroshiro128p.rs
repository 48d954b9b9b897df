//! xoroshiro128+, as `numba.cuda.random` has it.

use rand_core::{SeedableRng, utils};

use super::derived::{XOROSHIRO128P_MODULUS, XOROSHIRO128P_SUBSEQUENCES};
use super::state_error::{ensure_nonzero, read_state};
use super::{Engine, StateError, ThreadEngine};
use crate::{gf2, math};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const BELOW_ONE: f32 = 1.0f32.next_down();

/// Stands in for the all-zero state, which the engine never leaves. Its words differ, so it is
/// no other seed's state.
const INSTEAD_OF_ZERO: Xoroshiro128p = Xoroshiro128p { s0: GOLDEN_GAMMA, s1: !GOLDEN_GAMMA };

/// A 64-bit word, or a SIMD vector of them: what a step needs.
pub trait Word: Copy {
    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;
    /// `self ^ other`.
    fn xor(self, other: Self) -> Self;
    /// Shifted left.
    fn shifted(self, bits: u32) -> Self;
    /// Rotated left.
    fn rotated(self, bits: u32) -> Self;
    /// `self ^ b ^ c`.
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self.xor(b).xor(c)
    }
}

impl Word for u64 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn shifted(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn rotated(self, bits: u32) -> Self {
        self.rotate_left(bits)
    }

    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        math::xor3(self, b, c)
    }
}

/// Steps a state, and returns its output.
#[inline(always)]
pub fn step<W: Word>(s0: &mut W, s1: &mut W) -> W {
    let (output, mixed) = (s0.plus(*s1), s0.xor(*s1));
    (*s0, *s1) = (s0.rotated(55).xor3(mixed, mixed.shifted(14)), mixed.rotated(36));
    output
}

/// xoroshiro128+ with its 2016 constants:[^1] 128 bits of state, period 2^128 - 1.
///
/// The layout, the seeding and the draws are those of `numba.cuda.random`. The lowest bits of a
/// raw word are linear and fail linearity tests; the floats come from the high bits.
///
/// ```
/// use isorand_core::engines::{Engine, Xoroshiro128p};
///
/// let mut state = Xoroshiro128p::new(1);
/// assert_eq!(state.uniform::<f32>(), 0.13312314);
/// ```
///
/// [^1]: Blackman and Vigna, "Scrambled linear pseudorandom number generators", 2021.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Xoroshiro128p {
    /// The first word of the state.
    pub s0: u64,
    /// The second word of the state.
    pub s1: u64,
}

impl Xoroshiro128p {
    /// The start of subsequence 0: one SplitMix64 output of `seed`, in both words.
    #[inline]
    pub fn new(seed: u64) -> Self {
        let z = seed.wrapping_add(GOLDEN_GAMMA);
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let z = z ^ z >> 31;
        Self::nonzero(z, z)
    }

    #[inline]
    fn nonzero(s0: u64, s1: u64) -> Self {
        if s0 | s1 == 0 { INSTEAD_OF_ZERO } else { Self { s0, s1 } }
    }

    /// The 53-bit uniform of a raw word, rounded to the nearest `f32` below 1.
    #[inline(always)]
    pub fn unit_f32(word: u64) -> f32 {
        math::at_most(math::round_top_53_bits(word), BELOW_ONE)
    }
}

impl Engine for Xoroshiro128p {
    type Word = u64;
    const NAME: &str = "xoroshiro128p";
    const SUBSEQUENCE_LOG2: Option<u32> = Some(64);

    gf2::jumps!(4, XOROSHIRO128P_MODULUS, XOROSHIRO128P_SUBSEQUENCES);

    #[inline(always)]
    fn from_seed_bits(seed: u64) -> Self {
        Self::new(seed)
    }

    fn from_state(state: &[u64]) -> Result<Self, StateError> {
        let words = read_state::<Self, 2>(state, |_| u64::MAX)?;
        ensure_nonzero::<Self>(&words, "s0 and s1").map(|()| Self::with_state(words))
    }

    #[inline(always)]
    fn bits(&mut self) -> u64 {
        step(&mut self.s0, &mut self.s1)
    }
}

impl ThreadEngine for Xoroshiro128p {
    type State = [u64; 2];
    const FIELDS: &[&str] = &["s0", "s1"];
    const LINEAR: bool = true;

    #[inline(always)]
    fn to_state(self) -> [u64; 2] {
        [self.s0, self.s1]
    }

    #[inline(always)]
    fn with_state([s0, s1]: [u64; 2]) -> Self {
        Self { s0, s1 }
    }
}

impl SeedableRng for Xoroshiro128p {
    /// `s0` and then `s1`, little-endian.
    type Seed = [u8; 16];

    fn from_seed(bytes: Self::Seed) -> Self {
        let [s0, s1] = utils::read_words(&bytes);
        Self::nonzero(s0, s1)
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::pairs;

    #[test]
    fn the_derived_jump_is_the_published_one() {
        let derived = pairs(Xoroshiro128p::subsequence_jump().unwrap().0);
        assert_eq!(derived, [0xbeac_0467_eba5_facb, 0xd86b_048b_86aa_9922]);
    }

    #[test]
    fn no_seed_gives_the_zero_state() {
        assert_eq!(Xoroshiro128p::new(GOLDEN_GAMMA.wrapping_neg()), INSTEAD_OF_ZERO);
        assert_eq!(Xoroshiro128p::from_seed([0; 16]), INSTEAD_OF_ZERO);
    }
}
