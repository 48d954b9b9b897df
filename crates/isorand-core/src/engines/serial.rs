//! What a classic engine can fill an array with: values that each take a fixed number of words,
//! so that a jump finds any of them.

use super::{RawWord, Words};
use crate::distributions::{Bits, Normal, Uniform};
use crate::math::Real;

/// A distribution whose values are drawn one after another from raw words.
pub trait Serial<T>: Copy {
    /// How many uniforms' worth of words a value takes.
    const UNIFORMS: usize = 1;

    fn next<W: Words>(&self, words: &mut W) -> T;

    /// How many words of type `W` a value takes.
    #[inline(always)]
    fn words<W: RawWord>(&self) -> usize {
        Self::UNIFORMS * size_of::<T>().div_ceil(size_of::<W>())
    }
}

impl Serial<u32> for Bits {
    #[inline(always)]
    fn next<W: Words>(&self, words: &mut W) -> u32 {
        W::Word::narrow(words)
    }
}

impl Serial<u64> for Bits {
    #[inline(always)]
    fn next<W: Words>(&self, words: &mut W) -> u64 {
        W::Word::wide(words)
    }
}

impl<T: Real> Serial<T> for Uniform<T> {
    #[inline(always)]
    fn next<W: Words>(&self, words: &mut W) -> T {
        self.stretch(W::Word::uniform(words))
    }
}

impl<T: Real> Serial<T> for Normal<T> {
    const UNIFORMS: usize = 2;

    #[inline(always)]
    fn next<W: Words>(&self, words: &mut W) -> T {
        self.stretch(W::Word::normal_pair(words)[0])
    }
}

/// Any one of those, so that an engine needs only one kernel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, u32)]
pub enum AnySerial {
    BitsU32,
    BitsU64,
    UniformF32(Uniform<f32>),
    UniformF64(Uniform<f64>),
    NormalF32(Normal<f32>),
    NormalF64(Normal<f64>),
}

/// Evaluates `$body` with the distribution that an [`AnySerial`] holds, and `$value` as its type.
#[macro_export]
#[doc(hidden)]
macro_rules! match_serial {
    ($any:expr, |$distribution:ident: $value:ident| $body:expr) => {{
        use $crate::engines::serial::AnySerial::*;
        macro_rules! arm {
            ($type:ty, $held:expr) => {{
                type $value = $type;
                let $distribution = $held;
                $body
            }};
        }
        match $any {
            BitsU32 => arm!(u32, $crate::distributions::Bits),
            BitsU64 => arm!(u64, $crate::distributions::Bits),
            UniformF32(held) => arm!(f32, held),
            UniformF64(held) => arm!(f64, held),
            NormalF32(held) => arm!(f32, held),
            NormalF64(held) => arm!(f64, held),
        }
    }};
}

impl AnySerial {
    /// Bytes in a value.
    #[inline(always)]
    pub fn size(self) -> usize {
        match_serial!(self, |_distribution: T| size_of::<T>())
    }

    /// How many words of type `W` a value takes.
    #[inline(always)]
    pub fn words<W: RawWord>(self) -> usize {
        match_serial!(self, |distribution: T| Serial::<T>::words::<W>(&distribution))
    }
}
