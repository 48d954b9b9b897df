//! The linear congruential generator of C's textbooks.

use super::state_error::read_state;
use super::{Engine, StateError, ThreadEngine};

const LOW_31_BITS: u32 = u32::MAX >> 1;

/// x ← (1103515245 x + 12345) mod 2^31; the raw word is the new x.
///
/// It is glibc's `random()` with an 8-byte state. Its period is only 2^31, bit k repeats every
/// 2^(k + 1) steps, and its points lie on a lattice. Use it to repeat old results.
///
/// ```
/// use isorand_core::engines::{Engine, Lcg};
///
/// assert_eq!(Lcg::new(1).bits(), 1103527590);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Lcg(u32);

/// x ← factor x + addend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Jump {
    factor: u32,
    addend: u32,
}

impl Lcg {
    /// How many words it gives before it repeats.
    pub const PERIOD: u64 = 1 << 31;

    /// As glibc's `initstate`, which takes seed 0 for 1. A seed's top bit changes no word.
    #[inline(always)]
    pub fn new(seed: u32) -> Self {
        Self(seed.max(1) & LOW_31_BITS)
    }
}

impl Engine for Lcg {
    type Word = u32;
    type Jump = Jump;
    const NAME: &str = "lcg";
    const SEED_BITS: u32 = 32;
    const SPARE_BITS: u32 = 1;
    const SUBSEQUENCE_LOG2: Option<u32> = None;
    const STAY: Jump = Jump { factor: 1, addend: 0 };
    const STEP: Jump = Jump { factor: 1_103_515_245, addend: 12_345 };

    #[inline(always)]
    fn from_seed_bits(seed: u64) -> Self {
        Self::new(seed as u32)
    }

    fn from_state(state: &[u64]) -> Result<Self, StateError> {
        read_state::<Self, 1>(state, |_| LOW_31_BITS.into()).map(Self::with_state)
    }

    #[inline(always)]
    fn bits(&mut self) -> u32 {
        self.jump_by(&Self::STEP);
        self.0
    }

    #[inline(always)]
    fn compose(a: &Jump, b: &Jump) -> Jump {
        let addend = a.addend.wrapping_mul(b.factor).wrapping_add(b.addend);
        Jump { factor: a.factor.wrapping_mul(b.factor), addend }
    }

    #[inline(always)]
    fn jump_by(&mut self, jump: &Jump) {
        self.0 = self.0.wrapping_mul(jump.factor).wrapping_add(jump.addend) & LOW_31_BITS;
    }
}

impl ThreadEngine for Lcg {
    type State = [u32; 1];
    const FIELDS: &[&str] = &["last"];
    const CHEAP_JUMPS: bool = true;

    #[inline(always)]
    fn to_state(self) -> [u32; 1] {
        [self.0]
    }

    #[inline(always)]
    fn with_state([last]: [u32; 1]) -> Self {
        Self(last)
    }
}
