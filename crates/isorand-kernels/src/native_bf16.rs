//! The `bf16` of consecutive fills, which rounds two values in one instruction, and not in seven.
//!
//! That instruction needs compute capability 8.0. An older GPU gets the general kernels.

use core::arch::asm;

use isorand_core::distributions::bf16 as Portable;
use isorand_core::math::HalfFloat;

#[allow(non_camel_case_types)]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct bf16(u16);

impl HalfFloat for bf16 {
    const NAME: &str = Portable::NAME;
    const GREATEST: f32 = Portable::GREATEST;
    const SHAPE: (u32, f32) = Portable::SHAPE;

    #[inline(always)]
    fn nearest(x: f32) -> Self {
        Self::nearest_pair([x, x])[0]
    }

    #[inline(always)]
    fn nearest_pair([low, high]: [f32; 2]) -> [Self; 2] {
        let bits: u32;
        // SAFETY: the instruction touches only its registers.
        unsafe {
            asm!(
                "cvt.rn.bf16x2.f32 {}, {}, {};",
                out(reg32) bits, in(reg32) high, in(reg32) low, options(pure, nomem, nostack),
            );
        }
        [Self(bits as u16), Self((bits >> 16) as u16)]
    }
}
