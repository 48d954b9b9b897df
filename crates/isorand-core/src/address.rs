//! How (seed, subsequence, position) selects a Philox block.

use crate::engines::philox::{self, RoundKeys};

/// Where a value lives. The value depends on this, on what is asked for, and on nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Address {
    /// Selects a family of 2^64 subsequences.
    pub seed: u64,
    /// Selects a stream of 2^64 elements.
    pub subsequence: u64,
    /// The element's index in its stream.
    pub position: u64,
}

impl Address {
    /// The address `elements` further on.
    #[inline(always)]
    pub fn offset(self, elements: u64) -> Self {
        Self { position: self.position + elements, ..self }
    }
}

/// Keeps the base samplers apart: each runs Philox under the key `seed ^ tag`.
///
/// A tag is the first 16 hex digits of the SHA-256 of `isorand <its name in lower case>`.
/// The list only ever grows, and a tag keeps one number of elements a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(u64);

#[allow(missing_docs)]
impl Tag {
    /// Zero, so that raw `u32` words are the standard Philox stream.
    pub const BITS_U32: Self = Self(0);
    pub const BITS_U64: Self = Self(0xc1c1_f9d0_8ede_695b);
    pub const UNIFORM_F32: Self = Self(0x522c_66c3_e8b7_8614);
    pub const UNIFORM_F64: Self = Self(0x3e9a_5197_22cc_2145);
    pub const NORMAL_F32: Self = Self(0x57be_abab_1e5a_120f);
    pub const NORMAL_F64: Self = Self(0x6b91_3fea_5111_5b57);
    pub const SPAWN: Self = Self(0xe704_266f_7ce1_1559);
    pub const SEED_HASH: Self = Self(0x08e0_102d_d0f6_59a0);
    pub const RNG: Self = Self(0x3582_189d_e2e6_7c60);
}

impl Tag {
    /// The Philox keys of this tag's streams under `seed`.
    #[inline(always)]
    pub fn keys(self, seed: u64) -> RoundKeys {
        RoundKeys::new(seed ^ self.0)
    }

    /// The four random words of one block.
    #[inline(always)]
    pub fn words(self, seed: u64, subsequence: u64, block: u64) -> [u32; 4] {
        self.keys(seed).encrypt(philox::counter(block, subsequence))
    }
}
