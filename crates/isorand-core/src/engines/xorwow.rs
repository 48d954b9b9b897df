//! XORWOW, as cuRAND has it.

use super::derived::{XORWOW_MODULUS, XORWOW_SUBSEQUENCES};
use super::state_error::{ensure_nonzero, read_state};
use super::{Engine, StateError, ThreadEngine, split};
use crate::gf2::{self, Polynomial};

const WEYL_STEP: u32 = 362_437;

/// XORWOW:[^1] a counter d added to a xorshift of five words v; period 2^192 - 2^32.
///
/// The seeding and the subsequences are those of cuRAND's default generator.
///
/// [^1]: Marsaglia, "Xorshift RNGs", 2003.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Xorwow {
    d: u32,
    v: [u32; 5],
}

/// A jump of the xorshift, and what the counter gains meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Jump(Polynomial<5>, u32);

impl Xorwow {
    /// The state that `curand_init(seed, subsequence, offset, &state)` makes.
    #[inline(always)]
    pub fn new(seed: u64, subsequence: u64, offset: u64) -> Self {
        let mut engine = Self::from_seed_bits(seed);
        engine.skip_subsequences(subsequence);
        engine.advance(offset);
        engine
    }
}

impl Engine for Xorwow {
    type Word = u32;
    type Jump = Jump;
    const NAME: &str = "xorwow";
    const SUBSEQUENCE_LOG2: Option<u32> = Some(67);
    const STAY: Jump = Jump(Polynomial::monomial(0), 0);
    const STEP: Jump = Jump(Polynomial::monomial(1), WEYL_STEP);

    #[inline(always)]
    fn from_seed_bits(seed: u64) -> Self {
        let [low, high] = split(seed);
        let a = (low ^ 0xaad2_6b49).wrapping_mul(1_099_087_573);
        let b = (high ^ 0xf7dc_efdd).wrapping_mul(2_591_861_531);
        // No `a` makes both of the first two words zero.
        let v = [
            a.wrapping_add(123_456_789),
            a ^ 362_436_069,
            b.wrapping_add(521_288_629),
            b ^ 88_675_123,
            a.wrapping_add(5_783_321),
        ];
        Self { d: a.wrapping_add(b).wrapping_add(6_615_241), v }
    }

    fn from_state(state: &[u64]) -> Result<Self, StateError> {
        let engine = Self::with_state(read_state::<Self, 6>(state, |_| u32::MAX.into())?);
        ensure_nonzero::<Self>(&engine.v, "the five words after d").map(|()| engine)
    }

    #[inline(always)]
    fn bits(&mut self) -> u32 {
        let [v0, v1, v2, v3, v4] = self.v;
        let mixed = v0 ^ v0 >> 2;
        self.v = [v1, v2, v3, v4, v4 ^ v4 << 4 ^ mixed ^ mixed << 1];
        self.d = self.d.wrapping_add(WEYL_STEP);
        self.v[4].wrapping_add(self.d)
    }

    #[inline(always)]
    fn compose(a: &Jump, b: &Jump) -> Jump {
        Jump(XORWOW_MODULUS.multiply(&a.0, &b.0), a.1.wrapping_add(b.1))
    }

    #[inline(always)]
    fn jump_by(&mut self, jump: &Jump) {
        *self = Self { d: self.d.wrapping_add(jump.1), v: jump.0.apply(*self).v };
    }

    /// A subsequence is a whole number of the counter's periods.
    #[inline(always)]
    fn subsequence_jump() -> Option<Jump> {
        Some(Jump(Polynomial(XORWOW_SUBSEQUENCES[0]), 0))
    }

    #[inline(always)]
    fn skip_subsequences(&mut self, count: u64) {
        let d = self.d;
        gf2::skip_subsequences(self, &XORWOW_SUBSEQUENCES, count);
        self.d = d;
    }
}

impl ThreadEngine for Xorwow {
    type State = [u32; 6];
    const FIELDS: &[&str] = &["d", "v0", "v1", "v2", "v3", "v4"];
    const LINEAR: bool = true;

    #[inline(always)]
    fn to_state(self) -> [u32; 6] {
        let [v0, v1, v2, v3, v4] = self.v;
        [self.d, v0, v1, v2, v3, v4]
    }

    #[inline(always)]
    fn with_state([d, v @ ..]: [u32; 6]) -> Self {
        Self { d, v }
    }
}
