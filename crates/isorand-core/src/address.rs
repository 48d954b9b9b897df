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
#[repr(transparent)]
pub struct Tag(u64);

macro_rules! tags {
    ($($name:ident = $value:literal,)*) => {
        #[allow(missing_docs)]
        impl Tag {
            $(pub const $name: Self = Self($value);)*
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

tags! {
    // Zero, so that raw `u32` words are the standard Philox stream.
    BITS_U32 = 0,
    BITS_U64 = 0xc1c1_f9d0_8ede_695b,
    UNIFORM_F32 = 0x522c_66c3_e8b7_8614,
    UNIFORM_F64 = 0x3e9a_5197_22cc_2145,
    NORMAL_F32 = 0x57be_abab_1e5a_120f,
    NORMAL_F64 = 0x6b91_3fea_5111_5b57,
    SPAWN = 0xe704_266f_7ce1_1559,
    SEED_HASH = 0x08e0_102d_d0f6_59a0,
    RNG = 0x3582_189d_e2e6_7c60,
    BITS_U8 = 0x7ac9_50f8_6757_e4d5,
    INTEGERS = 0x5e89_2e48_5932_44fb,
    BERNOULLI = 0x4f6a_9fa2_42b1_8bc9,
    POISSON = 0xb296_88c1_cc49_05c3,
    POISSON_TABLE = 0x0d45_e1d3_67eb_645d,
    BINOMIAL = 0x721d_d2af_04e3_3f26,
    GEOMETRIC = 0x536b_d33d_b7cd_0d62,
    NEGATIVE_BINOMIAL = 0x8b2c_3d5b_64cb_4ba3,
    CHOICE = 0x5a59_48ea_41e9_90fd,
    PERMUTATION = 0x55a0_2c46_3b7d_69fa,
    MULTINOMIAL = 0xfaae_333f_d84d_5a68,
    WEIGHTED_SUBSET = 0xe497_557b_4517_edf3,
    SOBOL = 0x7df7_3939_0bec_4df3,
    LOGNORMAL_F32 = 0x7fe2_2a3e_707b_3aec,
    LOGNORMAL_F64 = 0x0e01_a4d3_3263_5e63,
    EXPONENTIAL_F32 = 0x537a_6dfd_0e72_4579,
    EXPONENTIAL_F64 = 0x4182_5839_0265_4192,
    GAMMA_F32 = 0xce75_81f6_c235_8f3a,
    GAMMA_F64 = 0xbcc5_d64a_dd29_be4d,
    BETA_F32 = 0x12e5_fc5e_07df_1689,
    BETA_F64 = 0x9f8a_9604_34dd_2815,
    STANDARD_T_F32 = 0x5740_0d84_9443_9d88,
    STANDARD_T_F64 = 0x97b5_fd51_07da_5859,
    F_F32 = 0xb92c_f22e_30d8_c8b4,
    F_F64 = 0x9117_1290_4f77_6e8c,
    CAUCHY_F32 = 0x85fa_e5ed_d093_b698,
    CAUCHY_F64 = 0xb59a_3c05_85ef_e826,
    LAPLACE_F32 = 0x9ed2_2320_b1be_7fcc,
    LAPLACE_F64 = 0x9fa0_a957_a24b_67c0,
    LOGISTIC_F32 = 0x5c5c_5f02_55a8_3cbd,
    LOGISTIC_F64 = 0xf710_e54f_a5aa_d007,
    GUMBEL_F32 = 0xd63b_251a_65b8_7de5,
    GUMBEL_F64 = 0x41c6_318a_f9a9_f785,
    WEIBULL_F32 = 0x6fc6_1623_5c68_f799,
    WEIBULL_F64 = 0x0565_fe50_a265_d50d,
    PARETO_F32 = 0xd202_c52d_dc46_7584,
    PARETO_F64 = 0x451f_f2f5_89b2_6c14,
    RAYLEIGH_F32 = 0x0141_e464_f3f9_7083,
    RAYLEIGH_F64 = 0x0fdc_8339_a378_c074,
    TRIANGULAR_F32 = 0xf5c2_8f4c_692d_c4ca,
    TRIANGULAR_F64 = 0xe629_f5c7_f0bb_7758,
    TRUNCATED_NORMAL_F32 = 0x535d_f08a_f868_a722,
    TRUNCATED_NORMAL_F64 = 0x9e4a_f2cc_10d4_423d,
}

/// The most planes of words that a first attempt reads. The next one seeds the retries.
pub const MAX_PLANES: usize = 4;

impl Tag {
    /// The tag of one of a sampler's planes. Each plane gives every element a word of its own.
    #[inline(always)]
    pub fn plane(self, plane: usize) -> Self {
        Self(self.0.wrapping_mul(2 * plane as u64 + 1))
    }

    /// The tag whose block at an element's position seeds that element's retries.
    #[inline(always)]
    pub fn retries(self) -> Self {
        self.plane(MAX_PLANES)
    }

    /// The first tag for `f32`, and the second for `f64`.
    pub(crate) const fn of<T>(narrow: Self, wide: Self) -> Self {
        if size_of::<T>() == 4 { narrow } else { wide }
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    /// Two planes are one stream under seeds that differ by the xor of their tags.
    #[test]
    fn no_two_planes_meet_under_seeds_that_people_choose() {
        let planes = |&tag: &Tag| (0..=MAX_PLANES).map(move |plane| tag.plane(plane).0);
        // Raw words have one plane.
        let planes: Vec<_> = Tag::ALL[1..].iter().flat_map(planes).chain([0]).collect();
        for (n, a) in planes.iter().enumerate() {
            assert!(planes[..n].iter().all(|b| a ^ b >= 1 << 40), "{a:x}");
        }
    }
}
