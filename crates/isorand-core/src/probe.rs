//! Inputs and digests for comparing one device with another.

use crate::Tag;
use crate::engines::{Engine, Xoroshiro128p, pairs};
use crate::math::{Real, SQRT_LEAST};

/// How many `f32` values lie in the square root's domain of 120 binades.
pub const RADICANDS: u32 = 120 << 23;

/// The `index`th `f32` in the square root's domain, and an `f64` near it. For odd indices the
/// latter is the square of a rounding boundary, rounded, where a root most easily goes wrong.
#[inline(always)]
pub fn radicands(index: u32) -> (f32, f64) {
    let single = f32::from_bits(SQRT_LEAST.to_bits() + index);
    let noise = pairs(Tag::BITS_U64.words(0, 0, index.into()))[0] >> 35;
    let double = f64::from_bits(f64::from(single).to_bits() | noise);
    if index.is_multiple_of(2) {
        return (single, double);
    }
    let root = f64::from_bits(Real::sqrt(double).to_bits() ^ noise >> 8);
    (single, root * f64::from_bits(root.to_bits() + 1))
}

/// A mantissa in [½, 2) with the low bits of `double`: what the `f64` logarithm divides.
#[inline(always)]
pub fn mantissa(double: f64) -> f64 {
    f64::from_bits(0.5f64.to_bits() | double.to_bits() & ((1 << 53) - 1))
}

/// One of the ways to draw from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "snake_case"))]
#[repr(u32)]
pub enum Draw {
    Bits,
    UniformF32,
    UniformF64,
    NormalF32,
    NormalF64,
    NormalPairF32,
    NormalPairF64,
}

impl Draw {
    /// The bits of the value drawn; the second slot is for pairs.
    #[inline(always)]
    fn bits(self, state: &mut Xoroshiro128p) -> [u64; 2] {
        match self {
            Self::Bits => [state.bits(), 0],
            Self::UniformF32 => [state.uniform::<f32>().to_bits().into(), 0],
            Self::UniformF64 => [state.uniform::<f64>().to_bits(), 0],
            Self::NormalF32 => [state.normal::<f32>().to_bits().into(), 0],
            Self::NormalF64 => [state.normal::<f64>().to_bits(), 0],
            Self::NormalPairF32 => state.normal_pair::<f32>().map(|z| z.to_bits().into()),
            Self::NormalPairF64 => state.normal_pair::<f64>().map(f64::to_bits),
        }
    }

    /// A digest of `count` draws. Of a single draw, it is that draw's bits.
    #[inline(always)]
    pub fn digest(self, state: &mut Xoroshiro128p, count: u32) -> [u64; 2] {
        // A bijection of the digest so far, so no single wrong value can hide.
        let stir = |digest: u64| digest.wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(29);
        (0..count).fold([0; 2], |[first, second], _| {
            let bits = self.bits(state);
            [stir(first) ^ bits[0], stir(second) ^ bits[1]]
        })
    }
}
