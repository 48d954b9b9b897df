//! The primitives of `host.rs`, for GPUs.
//!
//! Division and square root are the instruction sequences that `div.rn` and `sqrt.rn` become, less
//! the branch for tiny and huge arguments. `isorand check` compares them on the GPU at hand.

use core::arch::asm;

pub use core::f32::math::mul_add as fma_f32;
pub use core::f64::math::mul_add as fma_f64;

pub const TAKES_SHORTCUTS: bool = true;

/// One of the GPU's approximate functions of an `f32`.
macro_rules! approximate {
    ($function:literal, $x:expr) => {{
        let result: f32;
        // SAFETY: the instruction touches only its two registers.
        unsafe {
            asm!(
                concat!($function, ".approx.ftz.f32 {}, {};"),
                out(reg32) result, in(reg32) $x, options(pure, nomem, nostack),
            );
        }
        result
    }};
}

#[inline(always)]
pub fn rough_ln(x: f32) -> f32 {
    approximate!("lg2", x) * core::f32::consts::LN_2
}

#[inline(always)]
pub fn rough_exp(x: f32) -> f32 {
    approximate!("ex2", x * core::f32::consts::LOG2_E)
}

#[inline(always)]
pub fn rough_reciprocal(x: f32) -> f32 {
    approximate!("rcp", x)
}

#[inline(always)]
pub fn rough_reciprocal_root(x: f32) -> f32 {
    approximate!("rsqrt", x)
}

#[inline(always)]
pub fn sqrt_f32(x: f32) -> f32 {
    let inverse = rough_reciprocal_root(x);
    let root = x * inverse;
    fma_f32(fma_f32(-root, root, x), 0.5 * inverse, root)
}

#[inline(always)]
pub fn sqrt_f64(x: f64) -> f64 {
    let rough: f64;
    // SAFETY: the instruction touches only its two registers.
    unsafe {
        asm!("rsqrt.approx.ftz.f64 {}, {};", out(reg64) rough, in(reg64) x, options(pure, nomem, nostack));
    }
    let error = fma_f64(x, -(rough * rough), 1.0);
    let inverse = fma_f64(fma_f64(error, 0.375, 0.5), rough * error, rough);
    let root = x * inverse;
    // Halving through the exponent keeps the work off the scarce f64 units.
    let half_inverse =
        f64::from_bits(add_to_high_half(inverse.to_bits(), (1u32 << 20).wrapping_neg()));
    fma_f64(fma_f64(-root, root, x), half_inverse, root)
}

/// The correctly rounded quotient.
#[inline(always)]
pub fn divide_f64(dividend: f64, divisor: f64) -> f64 {
    let rough: f64;
    // SAFETY: the instructions touch only their registers. The low bit is set as `div.rn` sets it.
    unsafe {
        asm!(
            "rcp.approx.ftz.f64 {0}, {1}; or.b64 {0}, {0}, 1;",
            out(reg64) rough, in(reg64) divisor, options(pure, nomem, nostack),
        );
    }
    let error = fma_f64(-divisor, rough, 1.0);
    let close = fma_f64(rough, fma_f64(error, error, error), rough);
    let inverse = fma_f64(close, fma_f64(-divisor, close, 1.0), close);
    let quotient = dividend * inverse;
    fma_f64(inverse, fma_f64(-divisor, quotient, dividend), quotient)
}

/// The `f32` nearest to the word's top 53 bits, read as a fraction.
///
/// One conversion rounds as the CPU's two do, since the first of those is exact.
#[inline(always)]
pub fn round_top_53_bits(word: u64) -> f32 {
    (word & !0x7ff) as f32 * (1.0 / (1u128 << 64) as f32)
}

/// Read as a float, an integer below 2^24 is exactly 2^-149 of itself. That saves a conversion on
/// the busy integer units, and a GPU multiplies subnormals at full speed.
#[inline(always)]
pub fn unit_f32(word: u32) -> f32 {
    f32::from_bits(word >> 8) * (1u128 << 125) as f32
}

/// Left to LLVM this also subtracts, for the sake of a word of 0.
#[inline(always)]
pub fn leading_zeros(word: u32) -> u32 {
    let zeros;
    // SAFETY: the instruction touches only its two registers, and the word is above 0.
    unsafe {
        asm!("bfind.shiftamt.u32 {}, {};", out(reg32) zeros, in(reg32) word, options(pure, nomem, nostack));
        core::hint::assert_unchecked(zeros < 32);
    }
    zeros
}

/// Left to LLVM this can become an integer mask, where a float's `abs` is a free operand modifier.
#[inline(always)]
pub fn abs_f32(x: f32) -> f32 {
    let size;
    // SAFETY: the instruction touches only its two registers.
    unsafe { asm!("abs.f32 {}, {};", out(reg32) size, in(reg32) x, options(pure, nomem, nostack)) };
    size
}

/// Left to LLVM this becomes a 64-bit product, which costs an extra addition.
#[inline(always)]
pub fn mul_wide(a: u32, b: u32) -> (u32, u32) {
    let (high, low);
    // SAFETY: the instructions touch only their registers.
    unsafe {
        asm!(
            "{{ .reg .b64 w; mul.wide.u32 w, {}, {}; mov.b64 {{{}, {}}}, w; }}",
            in(reg32) a, in(reg32) b, out(reg32) low, out(reg32) high,
            options(pure, nomem, nostack),
        );
    }
    (high, low)
}

#[inline(always)]
pub fn scale_to(word: u32, bound: u32) -> u32 {
    mul_wide(word, bound).0
}

/// Left to LLVM this also adds zero to the low half, for a carry that never comes.
#[inline(always)]
pub fn add_to_high_half(word: u64, addend: u32) -> u64 {
    let sum;
    // SAFETY: the instructions touch only their registers.
    unsafe {
        asm!(
            "{{ .reg .b32 lo, hi; mov.b64 {{lo, hi}}, {}; add.s32 hi, hi, {}; mov.b64 {}, {{lo, hi}}; }}",
            in(reg64) word, in(reg32) addend, out(reg64) sum,
            options(pure, nomem, nostack),
        );
    }
    sum
}

/// Left to ptxas this is two instructions when both the mask and the set bits are constants.
#[inline(always)]
pub fn mask_and_set(word: u32, mask: u32, set: u32) -> u32 {
    let result;
    // SAFETY: the instruction touches only its registers.
    unsafe {
        asm!(
            "lop3.b32 {}, {}, {}, {}, 0xea;",
            out(reg32) result, in(reg32) word, in(reg32) mask, in(reg32) set,
            options(pure, nomem, nostack),
        );
    }
    result
}

/// Left to itself, ptxas expands an operand that is an xor too, and takes twice the instructions.
#[inline(always)]
pub fn xor3(a: u64, b: u64, c: u64) -> u64 {
    let result;
    // SAFETY: the instructions touch only their registers.
    unsafe {
        asm!(
            "{{ .reg .b32 a0, a1, b0, b1, c0, c1;
            mov.b64 {{a0, a1}}, {}; mov.b64 {{b0, b1}}, {}; mov.b64 {{c0, c1}}, {};
            lop3.b32 a0, a0, b0, c0, 0x96; lop3.b32 a1, a1, b1, c1, 0x96; mov.b64 {}, {{a0, a1}}; }}",
            in(reg64) a, in(reg64) b, in(reg64) c, out(reg64) result,
            options(pure, nomem, nostack),
        );
    }
    result
}

#[inline(always)]
pub fn truncate_u32(x: f64) -> u32 {
    let whole;
    // SAFETY: the instruction touches only its two registers. It saturates, as `as` does.
    unsafe {
        asm!("cvt.rzi.u32.f64 {}, {};", out(reg32) whole, in(reg64) x, options(pure, nomem, nostack));
    }
    whole
}

/// Left to LLVM this becomes a select and an xor.
#[inline(always)]
pub fn xor_masked(sum: u32, term: u32, mask: u32) -> u32 {
    let result;
    // SAFETY: the instruction touches only its registers.
    unsafe {
        asm!(
            "lop3.b32 {}, {}, {}, {}, 0x78;",
            out(reg32) result, in(reg32) sum, in(reg32) term, in(reg32) mask,
            options(pure, nomem, nostack),
        );
    }
    result
}

/// Hides the count from LLVM, which would write the loop out. ptxas still sees it, and chooses.
#[inline(always)]
pub fn rolled(count: u32) -> u32 {
    let hidden;
    // SAFETY: the instruction touches only its two registers.
    unsafe {
        asm!("mov.u32 {}, {};", out(reg32) hidden, in(reg32) count, options(pure, nomem, nostack));
    }
    hidden
}

pub use core::f32::math::sqrt as any_sqrt_f32;
pub use core::f64::math::sqrt as any_sqrt_f64;

#[inline(always)]
pub fn to_f16(x: f32) -> u16 {
    let bits;
    // SAFETY: the instruction touches only its two registers.
    unsafe {
        asm!("cvt.rn.f16.f32 {}, {};", out(reg16) bits, in(reg32) x, options(pure, nomem, nostack));
    }
    bits
}

/// Through the read-only cache.
#[inline(always)]
pub unsafe fn load(address: u64) -> u64 {
    let bits;
    // SAFETY: the caller's promise.
    unsafe {
        asm!("ld.global.nc.b64 {}, [{}];", out(reg64) bits, in(reg64) address, options(pure, readonly, nostack));
    }
    bits
}
