//! The two floats of 16 bits.

use half::{bf16, f16};

use super::hardware;

/// `f16` or `bf16`.
pub trait HalfFloat: Copy + 'static {
    /// The type's name.
    const NAME: &str;
    /// The greatest finite value.
    const GREATEST: f32;
    /// Bits after the point, and the least normal value.
    #[doc(hidden)]
    const SHAPE: (u32, f32);

    /// The nearest value to a finite `x` of at most [`Self::GREATEST`], ties to even.
    fn nearest(x: f32) -> Self;

    /// The same for two, which some GPUs round at once.
    #[inline(always)]
    fn nearest_pair([first, second]: [f32; 2]) -> [Self; 2] {
        [Self::nearest(first), Self::nearest(second)]
    }

    /// The greatest value that is at most `x`, as an `f32`. `x` must be within range.
    #[inline(always)]
    fn floor(x: f32) -> f32 {
        let binade = super::at_least(f32::from_bits(x.to_bits() & 0x7f80_0000), Self::SHAPE.1);
        let spacing = binade / (1 << Self::SHAPE.0) as f32;
        let nearest = super::round(f64::from(x / spacing)) as f32 * spacing;
        if nearest > x { nearest - spacing } else { nearest }
    }
}

impl HalfFloat for f16 {
    const NAME: &str = "f16";
    const GREATEST: f32 = 65504.0;
    const SHAPE: (u32, f32) = (10, 1.0 / (1 << 14) as f32);

    #[inline(always)]
    fn nearest(x: f32) -> Self {
        Self::from_bits(hardware::to_f16(x))
    }
}

impl HalfFloat for bf16 {
    const NAME: &str = "bf16";
    const GREATEST: f32 = f32::from_bits(0x7f7f_0000);
    const SHAPE: (u32, f32) = (7, f32::MIN_POSITIVE);

    #[inline(always)]
    fn nearest(x: f32) -> Self {
        let bits = x.to_bits();
        Self::from_bits((bits.wrapping_add(0x7fff + (bits >> 16 & 1)) >> 16) as u16)
    }
}
