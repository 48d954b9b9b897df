//! A parameter of a bulk fill: one number, or an array of any type.

use crate::distributions::Given;
use crate::math::{Real, half_to};

/// How the bits of a number are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Encoding {
    Unsigned,
    Signed,
    /// IEEE 754, of 2, 4 or 8 bytes.
    Float,
    Brain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Operand {
    /// The number, if it is not an array. It is an `f64` unless the distribution takes only integers.
    pub bits: u64,
    pub encoding: Encoding,
    /// Bytes in a number.
    pub size: u32,
    pub is_array: u32,
    /// Added to an integer: it makes a bound that is included one that is not.
    pub addend: u32,
}

impl Operand {
    /// The number whose bytes are the low ones of `bits`, and the rest zeros.
    #[inline(always)]
    pub fn read(&self, bits: u64) -> Given {
        let unused = 64 - 8 * self.size;
        let signed = (bits << unused).cast_signed() >> unused;
        let (real, whole) = match (self.encoding, self.size) {
            (Encoding::Unsigned, _) => (bits as f64, i128::from(bits)),
            (Encoding::Signed, _) => (signed as f64, i128::from(signed)),
            (Encoding::Brain, _) => (f32::from_bits((bits as u32) << 16).into(), i128::MIN),
            (Encoding::Float, 2) => (widen_f16(bits as u32), i128::MIN),
            (Encoding::Float, 4) => (f32::from_bits(bits as u32).into(), i128::MIN),
            (Encoding::Float, _) => (f64::from_bits(bits), i128::MIN),
        };
        Given { real, whole: whole + i128::from(self.addend) }
    }
}

#[inline(always)]
fn widen_f16(bits: u32) -> f64 {
    let size = (bits & 0x7fff) << 13;
    let wide = match size >= 0x7c00 << 13 {
        true => f64::from(f32::from_bits(size | 0x7f80_0000)),
        false => f64::from(f32::from_bits(size)) * (1.0 / half_to(112)),
    };
    wide.flip_sign(bits << 16)
}
