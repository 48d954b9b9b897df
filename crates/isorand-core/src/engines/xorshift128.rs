//! Marsaglia's Xorshift128.

use rand_core::{SeedableRng, utils};

use super::derived::{XORSHIFT128_MODULUS, XORSHIFT128_SUBSEQUENCES};
use super::state_error::{ensure_nonzero, read_state};
use super::{Engine, StateError, ThreadEngine};
use crate::gf2;

/// Stands in for the all-zero state, as in the `rand_xorshift` crate.
const INSTEAD_OF_ZERO: [u32; 4] = [0x0bad_5eed; 4];

/// Xorshift128:[^1] the words x, y, z and w, period 2^128 - 1.
///
/// Every bit is linear, and the engine fails even small batteries. Use it to repeat old results.
///
/// ```
/// use isorand_core::engines::{Engine, Xorshift128};
///
/// let mut state = Xorshift128::from_state(&[123456789, 362436069, 521288629, 88675123])?;
/// assert_eq!(state.bits(), 3701687786);
/// # Ok::<(), isorand_core::engines::StateError>(())
/// ```
///
/// [^1]: Marsaglia, "Xorshift RNGs", 2003.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Xorshift128([u32; 4]);

impl Xorshift128 {
    /// The start of subsequence 0: four outputs of a PCG32, as `rand_xorshift` takes them.
    #[inline(always)]
    pub fn new(mut seed: u64) -> Self {
        let mut words = [0; 4];
        for word in &mut words {
            seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0xa176_54e4_6fbe_17f3);
            *word = (((seed >> 18 ^ seed) >> 27) as u32).rotate_right((seed >> 59) as u32);
        }
        Self::nonzero(words)
    }

    #[inline(always)]
    fn nonzero([x, y, z, w]: [u32; 4]) -> Self {
        Self(if x | y | z | w == 0 { INSTEAD_OF_ZERO } else { [x, y, z, w] })
    }
}

impl Engine for Xorshift128 {
    type Word = u32;
    const NAME: &str = "xorshift128";
    const SUBSEQUENCE_LOG2: Option<u32> = Some(64);

    gf2::jumps!(4, XORSHIFT128_MODULUS, XORSHIFT128_SUBSEQUENCES);

    #[inline(always)]
    fn from_seed_bits(seed: u64) -> Self {
        Self::new(seed)
    }

    fn from_state(state: &[u64]) -> Result<Self, StateError> {
        let words = read_state::<Self, 4>(state, |_| u32::MAX.into())?;
        ensure_nonzero::<Self>(&words, "x, y, z and w").map(|()| Self(words))
    }

    #[inline(always)]
    fn bits(&mut self) -> u32 {
        let [x, y, z, w] = self.0;
        let mixed = x ^ x << 11;
        self.0 = [y, z, w, w ^ w >> 19 ^ mixed ^ mixed >> 8];
        self.0[3]
    }
}

impl ThreadEngine for Xorshift128 {
    type State = [u32; 4];
    const FIELDS: &[&str] = &["x", "y", "z", "w"];
    const LINEAR: bool = true;

    #[inline(always)]
    fn to_state(self) -> [u32; 4] {
        self.0
    }

    #[inline(always)]
    fn with_state(state: [u32; 4]) -> Self {
        Self(state)
    }
}

impl SeedableRng for Xorshift128 {
    /// x, y, z and w, little-endian.
    type Seed = [u8; 16];

    fn from_seed(bytes: Self::Seed) -> Self {
        Self::nonzero(utils::read_words(&bytes))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}
