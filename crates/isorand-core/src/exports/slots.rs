//! Values as flat lists of numbers, which is all that inline assembly can pass.

use crate::distributions::Sentinel;
use crate::engines::ThreadEngine;

/// The most numbers that go into a device function, or come out of one.
pub const MAX_SLOTS: usize = 32;

/// The type of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    U32,
    U64,
    I64,
    F32,
    F64,
}

/// Gives the bits of each number in turn, in the low end of a word.
pub trait Reader {
    fn next(&mut self, kind: Kind) -> u64;
}

/// Takes the bits of each number in turn.
pub trait Writer {
    fn put(&mut self, bits: u64);
}

impl<F: FnMut(Kind) -> u64> Reader for F {
    #[inline(always)]
    fn next(&mut self, kind: Kind) -> u64 {
        self(kind)
    }
}

impl<F: FnMut(u64)> Writer for F {
    #[inline(always)]
    fn put(&mut self, bits: u64) {
        self(bits);
    }
}

/// A value made of numbers.
pub trait Slots: Copy {
    fn read(from: &mut impl Reader) -> Self;
    fn write(self, to: &mut impl Writer);
}

/// One number.
pub trait Number: Slots + Sentinel {}

macro_rules! numbers {
    ($($type:ty: $kind:ident, $from_bits:expr, $to_bits:expr;)*) => {$(
        impl Slots for $type {
            #[inline(always)]
            fn read(from: &mut impl Reader) -> Self {
                $from_bits(from.next(Kind::$kind) as _)
            }

            #[inline(always)]
            fn write(self, to: &mut impl Writer) {
                to.put($to_bits(self).into());
            }
        }

        impl Number for $type {}
    )*};
}

numbers! {
    u32: U32, core::convert::identity::<u32>, core::convert::identity;
    u64: U64, core::convert::identity::<u64>, core::convert::identity;
    i64: I64, u64::cast_signed, i64::cast_unsigned;
    f32: F32, f32::from_bits, f32::to_bits;
    f64: F64, f64::from_bits, f64::to_bits;
}

/// A bound on integers. Kernel languages have nothing wider than an `i64`.
impl Slots for i128 {
    #[inline(always)]
    fn read(from: &mut impl Reader) -> Self {
        i64::read(from).into()
    }

    #[inline(always)]
    fn write(self, to: &mut impl Writer) {
        (self as i64).write(to);
    }
}

impl Number for i128 {}

macro_rules! tuples {
    ($(($($part:ident),*);)*) => {$(
        #[allow(non_snake_case, unused_variables, clippy::unused_unit)]
        impl<$($part: Slots),*> Slots for ($($part,)*) {
            #[inline(always)]
            fn read(from: &mut impl Reader) -> Self {
                ($($part::read(from),)*)
            }

            #[inline(always)]
            fn write(self, to: &mut impl Writer) {
                let ($($part,)*) = self;
                $($part.write(to);)*
            }
        }
    )*};
}

tuples! { (); (A, B); (A, B, C); }

impl<T: Number, const N: usize> Slots for [T; N] {
    #[inline(always)]
    fn read(from: &mut impl Reader) -> Self {
        let mut values = [T::INVALID; N];
        for value in &mut values {
            *value = T::read(from);
        }
        values
    }

    #[inline(always)]
    fn write(self, to: &mut impl Writer) {
        for &value in &self {
            value.write(to);
        }
    }
}

impl<E: ThreadEngine> Slots for E {
    #[inline(always)]
    fn read(from: &mut impl Reader) -> Self {
        Self::with_state(Slots::read(from))
    }

    #[inline(always)]
    fn write(self, to: &mut impl Writer) {
        self.to_state().write(to);
    }
}
