//! xoroshiro128+, as `numba.cuda.random` has it.

use rand_core::{Infallible, SeedableRng, TryRng, utils};

use super::{halves, pairs};
use crate::distributions::{box_muller, unit_f64};
use crate::gf2::{LinearEngine, Modulus, Polynomial};
use crate::math::{self, Real};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const BELOW_ONE: f32 = 1.0f32.next_down();

/// Stands in for the all-zero state, which the engine never leaves. Its words differ, so it is
/// no other seed's state.
const INSTEAD_OF_ZERO: Xoroshiro128p = Xoroshiro128p { s0: GOLDEN_GAMMA, s1: !GOLDEN_GAMMA };

/// The published polynomial for 2^64 steps. A test derives it from the recurrence.
const JUMP: Polynomial<4> = Polynomial([0xeba5_facb, 0xbeac_0467, 0x86aa_9922, 0xd86b_048b]);

/// The characteristic polynomial, which the same test derives.
const MODULUS: Modulus<4> =
    Modulus(Polynomial([0xf0e1_c001, 0x5fd6_6762, 0x7f29_f88a, 0x0065_3ced]));

/// xoroshiro128+ with its 2016 constants:[^1] 128 bits of state, period 2^128 - 1.
///
/// The layout, the seeding and the draws are those of `numba.cuda.random`. The lowest bits of a
/// raw word are linear and fail linearity tests; the floats come from the high bits.
///
/// ```
/// use isorand_core::engines::Xoroshiro128p;
///
/// let mut state = Xoroshiro128p::new(1);
/// assert_eq!(state.uniform_f32(), 0.13312314);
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

    /// The next raw word.
    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        let output = self.s0.wrapping_add(self.s1);
        self.step();
        output
    }

    /// Moves 2^64 steps on, to the same place in the next subsequence.
    #[inline(always)]
    pub fn jump(&mut self) {
        *self = JUMP.apply(*self);
    }

    /// Does [`Self::jump`] `count` times, for about two jumps a bit of `count`.
    ///
    /// This suits one thread on its own. For a whole array, `isorand::States` is far faster.
    #[inline(always)]
    pub fn skip_subsequences(&mut self, mut count: u64) {
        let mut jump = JUMP;
        while count != 0 {
            if count & 1 != 0 {
                *self = jump.apply(*self);
            }
            (jump, count) = (MODULUS.multiply(jump, jump), count >> 1);
        }
    }

    /// The 53-bit uniform of a raw word, rounded to the nearest `f32` below 1.
    #[inline(always)]
    pub fn unit_f32(word: u64) -> f32 {
        math::at_most(math::round_top_53_bits(word), BELOW_ONE)
    }

    /// A uniform in [0, 1); one step.
    #[inline(always)]
    pub fn uniform_f32(&mut self) -> f32 {
        Self::unit_f32(self.bits())
    }

    /// A uniform in [0, 1) with 53 random bits; one step.
    #[inline(always)]
    pub fn uniform_f64(&mut self) -> f64 {
        unit_f64(self.bits())
    }

    /// A standard normal; two steps. It is the first of [`Self::normal_pair`].
    #[inline(always)]
    pub fn normal<T: Real>(&mut self) -> T {
        self.normal_pair()[0]
    }

    /// Two independent standard normals for the same two steps; they reach ±8.65.
    ///
    /// As in Numba, the two uniforms and the logarithm are `f32` even where `T` is `f64`.
    #[inline(always)]
    pub fn normal_pair<T: Real>(&mut self) -> [T; 2] {
        const HALF_THE_LEAST_UNIFORM: f32 = 1.0 / (1u64 << 54) as f32;
        let u1 = math::at_least(math::round_top_53_bits(self.bits()), HALF_THE_LEAST_UNIFORM);
        let u2 = math::round_top_53_bits(self.bits());
        // `u1` may round to 1, and the square root does not take 0.
        let radius_squared = math::at_least(math::minus_two_ln_abs(u1), math::SQRT_LEAST);
        let (half_turns, opposite) = math::fold_turns(u2);
        box_muller(radius_squared.into(), half_turns.into(), opposite)
    }
}

impl LinearEngine<4> for Xoroshiro128p {
    const SUBSEQUENCE_LOG2: u32 = 64;

    #[inline(always)]
    fn from_words(words: [u32; 4]) -> Self {
        let [s0, s1] = pairs(words);
        Self { s0, s1 }
    }

    #[inline(always)]
    fn to_words(self) -> [u32; 4] {
        halves([self.s0, self.s1])
    }

    #[inline(always)]
    fn step(&mut self) {
        let mixed = self.s0 ^ self.s1;
        self.s0 = math::xor3(self.s0.rotate_left(55), mixed, mixed << 14);
        self.s1 = mixed.rotate_left(36);
    }
}

impl TryRng for Xoroshiro128p {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.bits() >> 32) as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.bits())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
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

    #[test]
    fn the_published_jump_follows_from_the_recurrence() {
        assert_eq!(Modulus::of::<Xoroshiro128p>(), MODULUS);
        assert_eq!(MODULUS.power_of_two_steps(64), JUMP);
    }

    #[test]
    fn no_seed_gives_the_zero_state() {
        assert_eq!(Xoroshiro128p::new(GOLDEN_GAMMA.wrapping_neg()), INSTEAD_OF_ZERO);
        assert_eq!(Xoroshiro128p::from_seed([0; 16]), INSTEAD_OF_ZERO);
    }
}
