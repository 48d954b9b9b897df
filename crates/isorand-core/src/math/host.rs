//! The primitives that are spelled differently on a GPU, for CPUs. Both give the same results.

#[cfg(not(feature = "std"))]
pub use libm::{fma as fma_f64, fmaf as fma_f32, sqrt as sqrt_f64, sqrtf as sqrt_f32};
#[cfg(feature = "std")]
pub use with_std::*;

#[cfg(feature = "std")]
mod with_std {
    #[inline(always)]
    pub fn fma_f32(a: f32, b: f32, c: f32) -> f32 {
        a.mul_add(b, c)
    }

    #[inline(always)]
    pub fn fma_f64(a: f64, b: f64, c: f64) -> f64 {
        a.mul_add(b, c)
    }

    #[inline(always)]
    pub fn sqrt_f32(x: f32) -> f32 {
        x.sqrt()
    }

    #[inline(always)]
    pub fn sqrt_f64(x: f64) -> f64 {
        x.sqrt()
    }
}

/// Whether an attempt tries a rough test first. Its branch would keep a CPU from vectorising.
pub const TAKES_SHORTCUTS: bool = false;

/// ln `x`, to within 2^-22 and a share of 2^-21.
#[inline(always)]
pub fn rough_ln(x: f32) -> f32 {
    super::ln(x)
}

/// e^`x` for an `x` of at most 1, to within 2^-124 and a share of (4 + 2 |`x`|) 2^-24.
#[inline(always)]
pub fn rough_exp(x: f32) -> f32 {
    super::exp_in_range(super::at_least(x, -86.0))
}

/// 1 / `x`, to within a share of 2^-23.
#[inline(always)]
pub fn rough_reciprocal(x: f32) -> f32 {
    1.0 / x
}

/// 1 / √`x`, to within a share of 2^-22.
#[inline(always)]
pub fn rough_reciprocal_root(x: f32) -> f32 {
    1.0 / sqrt_f32(x)
}

/// The `f32` nearest to the word's top 53 bits, read as a fraction.
///
/// Going through `f64` is exact, and AVX2 can vectorise it.
#[inline(always)]
pub fn round_top_53_bits(word: u64) -> f32 {
    crate::distributions::unit_f64(word) as f32
}

/// The word's top 24 bits as a fraction in [0, 1).
#[inline(always)]
pub fn unit_f32(word: u32) -> f32 {
    (word >> 8) as f32 * (1.0 / (1 << 24) as f32)
}

/// Those of a word above 0, in a form that AVX2 can vectorise.
#[inline(always)]
pub fn leading_zeros(word: u32) -> u32 {
    // With its next bit cleared, the leading one cannot be rounded up. The sign bit is clear too.
    let half = (word & !(word >> 1)) >> 1;
    157 - ((half as i32 as f32 + 0.5).to_bits() >> 23)
}

/// The size of a number that is not NaN.
#[inline(always)]
pub fn abs_f32(x: f32) -> f32 {
    x.abs()
}

/// The high and the low half of the product.
#[inline(always)]
pub fn mul_wide(a: u32, b: u32) -> (u32, u32) {
    let product = u64::from(a) * u64::from(b);
    ((product >> 32) as u32, product as u32)
}

/// The high half of the product. A small `bound` needs no wide lanes, which would halve a vector.
#[inline(always)]
pub fn scale_to(word: u32, bound: u32) -> u32 {
    match bound <= 1 << 16 {
        true => ((word >> 16) * bound + (((word & 0xffff) * bound) >> 16)) >> 16,
        false => mul_wide(word, bound).0,
    }
}

/// `word + (addend << 32)`, wrapping.
#[inline(always)]
pub fn add_to_high_half(word: u64, addend: u32) -> u64 {
    word.wrapping_add(u64::from(addend) << 32)
}

/// The correctly rounded quotient, for a divisor in [1, 4) and a dividend that is 0 or has a size
/// in [2^-60, 2^60).
#[inline(always)]
pub fn divide_f64(dividend: f64, divisor: f64) -> f64 {
    dividend / divisor
}

/// `word & mask | set`.
#[inline(always)]
pub fn mask_and_set(word: u32, mask: u32, set: u32) -> u32 {
    word & mask | set
}

/// `a ^ b ^ c`.
#[inline(always)]
pub fn xor3(a: u64, b: u64, c: u64) -> u64 {
    a ^ b ^ c
}

/// `x as u32`, for an `x` of at least 1. A compiler vectorises this and not that.
#[inline(always)]
pub fn truncate_u32(x: f64) -> u32 {
    // Adding 2^52 leaves the nearest whole number in the low bits.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let x = super::at_most(x, u32::MAX.into());
    let rounded = x + ROUNDER;
    rounded.to_bits() as u32 - u32::from(rounded - ROUNDER > x)
}

/// `sum ^ term & mask`.
#[inline(always)]
pub fn xor_masked(sum: u32, term: u32, mask: u32) -> u32 {
    sum ^ term & mask
}

/// `count`, for a loop that should not be written out.
#[inline(always)]
pub fn rolled(count: u32) -> u32 {
    count
}

pub use self::{sqrt_f32 as any_sqrt_f32, sqrt_f64 as any_sqrt_f64};

/// The bits of the nearest IEEE half to a value within its range.
#[inline(always)]
pub fn to_f16(x: f32) -> u16 {
    // Adding 2^13 times its binade, or that of the least normal half, leaves the half's mantissa
    // in the low bits.
    let binade = (x.to_bits() & 0x7f80_0000).max(113 << 23);
    let mantissa = (x.abs() + f32::from_bits(binade.wrapping_add(13 << 23))).to_bits() & 0xfff;
    let size = ((binade - (113 << 23)) >> 13) + mantissa;
    (x.to_bits() >> 16 & 0x8000 | size) as u16
}

/// The 8 bytes at an address.
///
/// # Safety
///
/// It must be aligned, and valid for reads.
#[inline(always)]
pub unsafe fn load(address: u64) -> u64 {
    // SAFETY: the caller's promise.
    unsafe { (address as *const u64).read() }
}
