//! What the classic engines have in common.

use core::fmt::Debug;

use super::{RawWord, StateError, Words};
use crate::distributions::{Block, Digits, Uniform, integer_between};
use crate::exports::Slots;
use crate::math::Real;

/// A recurrence that gives one word a step, and can jump ahead.
///
/// ```
/// use isorand_core::engines::{Engine, Xorwow};
///
/// let mut state = Xorwow::new(1234, 7, 0); // as curand_init(1234, 7, 0, &state)
/// let (word, die, z): (u32, i64, f32) = (state.bits(), state.integers(1, 7), state.normal());
/// assert!((1..7).contains(&die) && z.is_finite());
/// ```
pub trait Engine: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// What a step gives.
    type Word: RawWord;
    /// A number of steps, in the form in which it is quick to take them.
    type Jump: Copy + Debug + PartialEq + Send + Sync;

    /// Its name in Python and on the command line.
    const NAME: &str;
    /// How wide a seed may be.
    const SEED_BITS: u32 = 64;
    /// How many bits at the top of a word are always zero.
    const SPARE_BITS: u32 = 0;
    /// Subsequences start 2 to the power of this many steps apart. The LCG has no room for any.
    const SUBSEQUENCE_LOG2: Option<u32>;
    /// The jump of no steps.
    const STAY: Self::Jump;
    /// The jump of one step.
    const STEP: Self::Jump;
    /// How many values [`Self::digit`] has.
    #[doc(hidden)]
    const RADIX: u64 = 1 << (32 - Self::SPARE_BITS);

    /// The start of subsequence 0, from the low [`Self::SEED_BITS`] of a seed.
    #[doc(hidden)]
    fn from_seed_bits(seed: u64) -> Self;

    /// The engine with this state, in the order that its type describes.
    fn from_state(state: &[u64]) -> Result<Self, StateError>;

    /// The next raw word.
    fn bits(&mut self) -> Self::Word;

    /// The jump that does `a` and then `b`.
    fn compose(a: &Self::Jump, b: &Self::Jump) -> Self::Jump;

    /// Takes a jump.
    fn jump_by(&mut self, jump: &Self::Jump);

    /// The jump from one subsequence to the next.
    #[inline(always)]
    fn subsequence_jump() -> Option<Self::Jump> {
        let mut jump = Self::STEP;
        for _ in 0..Self::SUBSEQUENCE_LOG2? {
            jump = Self::compose(&jump, &jump);
        }
        Some(jump)
    }

    /// A step, as one of [`Self::RADIX`] equally likely numbers.
    #[doc(hidden)]
    #[inline(always)]
    fn digit(&mut self) -> u32 {
        Self::Word::narrow(self)
    }

    /// The next 16 bytes of raw words.
    #[doc(hidden)]
    #[inline(always)]
    fn chunk(&mut self) -> <Self::Word as RawWord>::Chunk {
        Self::Word::chunk(self)
    }

    /// The start of a seed's subsequence 0.
    fn seeded(seed: u64) -> Result<Self, StateError> {
        match seed.checked_shr(Self::SEED_BITS) {
            Some(1..) => Err(StateError::WideSeed { engine: Self::NAME, bits: Self::SEED_BITS }),
            _ => Ok(Self::from_seed_bits(seed)),
        }
    }

    /// The jump that does `jump` `count` times, in O(log `count`).
    #[inline(always)]
    fn repeat(jump: &Self::Jump, count: u64) -> Self::Jump {
        let Some(top) = count.checked_ilog2() else { return Self::STAY };
        let mut power = *jump;
        for bit in (0..top).rev() {
            power = Self::compose(&power, &power);
            if count >> bit & 1 != 0 {
                power = Self::compose(&power, jump);
            }
        }
        power
    }

    /// Skips `steps` words, in O(log `steps`).
    #[inline(always)]
    fn advance(&mut self, steps: u64) {
        if steps != 0 {
            self.jump_by(&Self::repeat(&Self::STEP, steps));
        }
    }

    /// Moves to the same place `count` subsequences on. It does not compile for the LCG.
    ///
    /// This suits one thread on its own. For a whole array, `isorand::States` is far faster.
    #[inline(always)]
    fn skip_subsequences(&mut self, count: u64) {
        const { assert!(Self::SUBSEQUENCE_LOG2.is_some(), "this engine has no subsequences") };
        if let (Some(jump), 1..) = (Self::subsequence_jump(), count) {
            self.jump_by(&Self::repeat(&jump, count));
        }
    }

    /// A uniform in [0, 1), from the high bits: one word, or two narrow ones for an `f64`.
    #[inline(always)]
    fn uniform<T: Real>(&mut self) -> T {
        Self::Word::uniform(self)
    }

    /// A uniform in the range's [low, high), from the same words.
    #[inline(always)]
    fn uniform_in<T: Real>(&mut self, range: Uniform<T>) -> T {
        range.stretch(self.uniform())
    }

    /// Two independent standard normals, from the words of two uniforms.
    #[inline(always)]
    fn normal_pair<T: Real>(&mut self) -> [T; 2] {
        Self::Word::normal_pair(self)
    }

    /// The first of [`Self::normal_pair`]: a state has no room to keep the second.
    #[inline(always)]
    fn normal<T: Real>(&mut self) -> T {
        self.normal_pair()[0]
    }

    /// An integer in [low, high), with no bias; `i64::MIN` if that range is empty.
    #[inline(always)]
    fn integers(&mut self, low: i64, high: i64) -> i64 {
        integer_between(low, high, self)
    }
}

/// An engine whose state is a few words, which stay in a thread's registers.
///
/// In memory it is just those words, in every kernel language.
pub trait ThreadEngine: Engine + Copy {
    /// An array of the words.
    type State: Block<Self::Word> + Slots + Debug + Send + Sync;

    /// The name of each word.
    const FIELDS: &[&str];
    /// Whether a jump over subsequences is linear over GF(2), so that a table can take it.
    #[doc(hidden)]
    const LINEAR: bool = false;
    /// Whether [`Engine::repeat`] is so quick that each thread can afford it.
    #[doc(hidden)]
    const CHEAP_JUMPS: bool = false;

    /// The words.
    fn to_state(self) -> Self::State;

    /// The engine with these words, which are not checked.
    fn with_state(state: Self::State) -> Self;
}

impl<E: Engine> Words for E {
    type Word = E::Word;

    #[inline(always)]
    fn next_word(&mut self) -> E::Word {
        self.bits()
    }

    #[inline(always)]
    fn spare_bits(&self) -> u32 {
        E::SPARE_BITS
    }
}

impl<E: Engine> Digits for E {
    const RADIX: u64 = E::RADIX;

    #[inline(always)]
    fn next_digit(&mut self) -> u32 {
        self.digit()
    }

    #[inline(always)]
    fn next_wide(&mut self) -> u64 {
        if E::RADIX == 1 << 32 { E::Word::wide(self) } else { self.wide_from_digits() }
    }
}

/// Lets `rand` draw from each engine. It gets bits that are all equally likely, so from the LCG
/// and MRG32k3a, whose words are not, it takes three steps a call.
macro_rules! try_rng {
    ($($name:ident: $engine:ident,)*) => {$(
        impl rand_core::TryRng for super::$engine {
            type Error = rand_core::Infallible;

            #[inline]
            fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
                let is_whole = <Self as Engine>::RADIX == 1 << 32;
                Ok(if is_whole { self.digit() } else { (self.next_wide() >> 32) as u32 })
            }

            #[inline]
            fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
                Ok(self.next_wide())
            }

            fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
                use rand_core::utils::fill_bytes_via_next_word;
                match <Self as Engine>::Word::BITS {
                    32 => fill_bytes_via_next_word(bytes, || self.try_next_u32()),
                    _ => fill_bytes_via_next_word(bytes, || self.try_next_u64()),
                }
            }
        }
    )*};
}

crate::for_each_engine!(try_rng);
