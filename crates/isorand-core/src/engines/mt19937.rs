//! The Mersenne Twister.
//!
//! It is one long sequence of words, each made from three earlier ones. The state is the last
//! [`WINDOW`] of them, and an output is the next one, tempered.

use super::derived::MT19937_MODULUS;
use super::state_error::{ensure_nonzero, read_state};
use super::{Engine, StateError};
use crate::gf2::Polynomial;

/// Words in a state.
pub const WINDOW: usize = 624;
/// How far back a word's nearest parent lies.
pub const LAG: usize = 227;

/// The word after a window, from its first two and from the one [`LAG`] before the new one.
#[inline(always)]
pub fn twist(first: u32, second: u32, lagged: u32) -> u32 {
    let joined = first & 1 << 31 | second & u32::MAX >> 1;
    lagged ^ joined >> 1 ^ ((second & 1) * 0x9908_b0df)
}

/// The output for a word of the sequence.
#[inline(always)]
pub fn temper(word: u32) -> u32 {
    let word = word ^ word >> 11;
    let word = word ^ word << 7 & 0x9d2c_5680;
    let word = word ^ word << 15 & 0xefc6_0000;
    word ^ word >> 18
}

/// Continues the sequence from the window at its start, to its end.
#[inline(always)]
fn extend(sequence: &mut [u32]) {
    for n in WINDOW..sequence.len() {
        sequence[n] = twist(sequence[n - WINDOW], sequence[n - WINDOW + 1], sequence[n - LAG]);
    }
}

/// MT19937:[^1] 2.5 kB of state, period 2^19937 - 1. It is for bulk fills.
///
/// Its words and its `f64` uniforms are those of NumPy's `RandomState`. A state is the 624 words
/// of one whose next draw makes new ones, as it does just after seeding.
///
/// ```
/// use isorand_core::engines::{Engine, Mt19937};
///
/// let mut twister = Mt19937::new(5489);
/// twister.advance(9999);
/// assert_eq!(twister.bits(), 4123659995);
/// ```
///
/// [^1]: Matsumoto and Nishimura, "Mersenne Twister: a 623-dimensionally equidistributed uniform
/// pseudo-random number generator", 1998.
#[derive(Clone, Debug)]
pub struct Mt19937 {
    ring: [u32; WINDOW],
    oldest: usize,
}

impl Mt19937 {
    /// As the authors' `init_genrand`.
    pub fn new(seed: u32) -> Self {
        let mut ring = [seed; WINDOW];
        for n in 1..WINDOW {
            let last = ring[n - 1];
            ring[n] = (last ^ last >> 30).wrapping_mul(1_812_433_253).wrapping_add(n as u32);
        }
        Self { ring, oldest: 0 }
    }

    /// The state, oldest word first.
    pub fn window(&self) -> [u32; WINDOW] {
        let mut window = self.ring;
        window.rotate_left(self.oldest);
        window
    }

    /// Gives `take` the next `count` words before they are tempered, a few thousand at a time.
    #[inline(always)]
    pub fn untempered(&mut self, mut count: usize, mut take: impl FnMut(&[u32])) {
        const BATCH: usize = 4096;
        let mut sequence = [0; WINDOW + BATCH];
        sequence[..WINDOW].copy_from_slice(&self.window());
        while count != 0 {
            let end = WINDOW + count.min(BATCH);
            extend(&mut sequence[..end]);
            take(&sequence[WINDOW..end]);
            sequence.copy_within(end - WINDOW..end, 0);
            count -= end - WINDOW;
        }
        self.ring.copy_from_slice(&sequence[..WINDOW]);
        self.oldest = 0;
    }
}

impl PartialEq for Mt19937 {
    fn eq(&self, other: &Self) -> bool {
        self.window() == other.window()
    }
}

impl Engine for Mt19937 {
    type Word = u32;
    type Jump = Polynomial<WINDOW>;
    const NAME: &str = "mt19937";
    const SEED_BITS: u32 = 32;
    const SUBSEQUENCE_LOG2: Option<u32> = Some(128);
    const STAY: Self::Jump = Polynomial::monomial(0);
    const STEP: Self::Jump = Polynomial::monomial(1);

    fn from_seed_bits(seed: u64) -> Self {
        Self::new(seed as u32)
    }

    fn from_state(state: &[u64]) -> Result<Self, StateError> {
        let ring = read_state::<Self, WINDOW>(state, |_| u32::MAX.into())?;
        let mut live = ring;
        live[0] &= 1 << 31;
        ensure_nonzero::<Self>(&live, "the first word's top bit and the other words")?;
        Ok(Self { ring, oldest: 0 })
    }

    #[inline]
    fn bits(&mut self) -> u32 {
        let later = |by| self.ring[(self.oldest + by) % WINDOW];
        let word = twist(later(0), later(1), later(WINDOW - LAG));
        self.ring[self.oldest] = word;
        self.oldest = (self.oldest + 1) % WINDOW;
        temper(word)
    }

    #[inline(always)]
    fn compose(a: &Self::Jump, b: &Self::Jump) -> Self::Jump {
        MT19937_MODULUS.multiply(a, b)
    }

    #[inline(always)]
    fn jump_by(&mut self, jump: &Self::Jump) {
        let mut sequence = [0; 33 * WINDOW];
        sequence[..WINDOW].copy_from_slice(&self.window());
        extend(&mut sequence);
        *self = Self { ring: jump.apply_to_window(&sequence), oldest: 0 };
    }
}
