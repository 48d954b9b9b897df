//! How the classic engines' raw words become floats. Each draw takes a fixed number of words.

use core::fmt::Debug;
use core::ops::BitXor;

use super::join;
use crate::distributions::{Block, unit_f64};
use crate::exports::Number;
use crate::math::{self, Real};
use crate::noise::{box_muller, pair_f32, pair_f64};

/// An engine, or words that one has made earlier.
pub trait Words {
    /// What a step gives.
    type Word: RawWord;

    /// The next raw word.
    fn next_word(&mut self) -> Self::Word;

    /// How many bits at the top of a word are always zero.
    fn spare_bits(&self) -> u32;
}

/// What a step of an engine gives: a `u32`, or xoroshiro128+'s `u64`.
pub trait RawWord: Number + Debug + Eq + Into<u64> + BitXor<Output = Self> + Send + Sync {
    /// 16 bytes of them.
    #[doc(hidden)]
    type Chunk: Block<Self>;
    /// The width.
    const BITS: u32 = 8 * size_of::<Self>() as u32;
    /// The word with no bit set.
    const ZERO: Self;

    /// As many of these bits as fit.
    fn from_low_bits(bits: u64) -> Self;

    #[doc(hidden)]
    fn chunk(words: &mut impl Words<Word = Self>) -> Self::Chunk;
    /// A word, or its high half.
    #[doc(hidden)]
    fn narrow(words: &mut impl Words<Word = Self>) -> u32;
    /// A word, or two with the low half first.
    #[doc(hidden)]
    fn wide(words: &mut impl Words<Word = Self>) -> u64;
    #[doc(hidden)]
    fn uniform<T: Real>(words: &mut impl Words<Word = Self>) -> T;
    #[doc(hidden)]
    fn normal_pair<T: Real>(words: &mut impl Words<Word = Self>) -> [T; 2];
}

/// The next word, moved up so that its top bit is random.
#[inline(always)]
fn top(words: &mut impl Words<Word = u32>) -> u32 {
    words.next_word() << words.spare_bits()
}

/// The top 27 bits of one word and then the top 26 of the next, as the Mersenne Twister's authors
/// join them, at the top of a wide word.
#[inline(always)]
fn top_53(words: &mut impl Words<Word = u32>) -> u64 {
    let (first, second) = (top(words), top(words));
    join(second >> 6 << 11, first & !31 | second >> 27)
}

impl RawWord for u32 {
    type Chunk = [u32; 4];
    const ZERO: Self = 0;

    #[inline(always)]
    fn from_low_bits(bits: u64) -> Self {
        bits as u32
    }

    #[inline(always)]
    fn chunk(words: &mut impl Words<Word = Self>) -> [u32; 4] {
        [words.next_word(), words.next_word(), words.next_word(), words.next_word()]
    }

    #[inline(always)]
    fn narrow(words: &mut impl Words<Word = Self>) -> u32 {
        words.next_word()
    }

    #[inline(always)]
    fn wide(words: &mut impl Words<Word = Self>) -> u64 {
        join(words.next_word(), words.next_word())
    }

    #[inline(always)]
    fn uniform<T: Real>(words: &mut impl Words<Word = Self>) -> T {
        match T::IS_F32 {
            true => math::unit_f32(top(words)).into(),
            false => T::nearest(unit_f64(top_53(words))),
        }
    }

    #[inline(always)]
    fn normal_pair<T: Real>(words: &mut impl Words<Word = Self>) -> [T; 2] {
        if T::IS_F32 {
            let [first, second] = pair_f32(top(words), top(words));
            return [first.into(), second.into()];
        }
        // The radius is the middle of its cell. The angle's 52 bits go where a bulk fill has them.
        let (radius, turn) = (top_53(words) | 1 << 10, top_53(words));
        let [first, second] = pair_f64(radius, turn & 1 << 63 | turn >> 11);
        [T::nearest(first), T::nearest(second)]
    }
}

/// These are the draws of `numba.cuda.random`.
impl RawWord for u64 {
    type Chunk = [u64; 2];
    const ZERO: Self = 0;

    #[inline(always)]
    fn from_low_bits(bits: u64) -> Self {
        bits
    }

    #[inline(always)]
    fn chunk(words: &mut impl Words<Word = Self>) -> [u64; 2] {
        [words.next_word(), words.next_word()]
    }

    #[inline(always)]
    fn narrow(words: &mut impl Words<Word = Self>) -> u32 {
        (words.next_word() >> 32) as u32
    }

    #[inline(always)]
    fn wide(words: &mut impl Words<Word = Self>) -> u64 {
        words.next_word()
    }

    #[inline(always)]
    fn uniform<T: Real>(words: &mut impl Words<Word = Self>) -> T {
        match T::IS_F32 {
            true => super::Xoroshiro128p::unit_f32(words.next_word()).into(),
            false => T::nearest(unit_f64(words.next_word())),
        }
    }

    /// The two uniforms and the logarithm are `f32` even where `T` is `f64`.
    #[inline(always)]
    fn normal_pair<T: Real>(words: &mut impl Words<Word = Self>) -> [T; 2] {
        const HALF_THE_LEAST_UNIFORM: f32 = 1.0 / (1u64 << 54) as f32;
        let u1 = math::round_top_53_bits(words.next_word());
        let u1 = math::at_least(u1, HALF_THE_LEAST_UNIFORM);
        let u2 = math::round_top_53_bits(words.next_word());
        // `u1` may round to 1, and the square root does not take 0.
        let radius_squared = math::at_least(math::minus_two_ln_abs(u1), math::SQRT_LEAST);
        let (half_turns, opposite) = math::fold_turns(u2);
        box_muller(radius_squared.into(), half_turns.into(), opposite)
    }
}
