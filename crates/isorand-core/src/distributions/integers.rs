//! Integers in a range, by multiplication and rejection.[^1]
//!
//! [^1]: Lemire, "Fast random integer generation in an interval", 2019.

use core::marker::PhantomData;

use super::distribution::MOST_TRIES;
use super::domain::{Checked, require};
use super::parameters::{optional, required};
use super::{Distribution, Parameter, ParameterError, Parameterized, Retries};
use crate::engines::join;
use crate::math::{mul_wide, rolled};
use crate::{Rng, Tag};

/// An integer type of up to 64 bits, or `bool`.
pub trait Integer: Copy + Send + Sync + 'static {
    /// The type's name.
    const NAME: &str;
    /// Its least and its greatest value.
    const RANGE: [i128; 2];

    /// The value with these low bits.
    fn wrap(bits: u64) -> Self;
}

macro_rules! integers {
    ($($integer:ident),*) => {$(
        impl Integer for $integer {
            const NAME: &str = stringify!($integer);
            const RANGE: [i128; 2] = [Self::MIN as i128, Self::MAX as i128];

            #[inline(always)]
            fn wrap(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, u8, u16, u32, u64);

impl Integer for bool {
    const NAME: &str = "bool";
    const RANGE: [i128; 2] = [0, 1];

    #[inline(always)]
    fn wrap(bits: u64) -> Self {
        bits & 1 != 0
    }
}

/// Every integer in [low, high), equally likely. The values do not depend on the type.
///
/// ```
/// use isorand_core::{Address, Distribution, distributions::Integers};
///
/// let die: u8 = Integers::new(1, 7)?.at(Address::default());
/// assert!((1..7).contains(&die) && Integers::<u64>::new(0, 1 << 64).is_ok());
/// # Ok::<(), isorand_core::distributions::ParameterError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Integers<T> {
    low: u64,
    /// 0 stands for 2^64.
    span: u64,
    /// A product whose low half is at least this is accepted without a division.
    safe: u64,
    integer: PhantomData<T>,
}

impl<T: Integer> Integers<T> {
    /// Takes `low < high`, with every value between them in the type.
    #[inline(always)]
    pub fn new(low: i128, high: i128) -> Result<Self, ParameterError> {
        Self::from_arguments([low, high])
    }

    /// The high and the low half of a word times the span.
    #[inline(always)]
    fn scaled(&self, is_wide: bool, (high, low): (u32, u32)) -> (u64, u64) {
        if !is_wide {
            let (offset, rest) = mul_wide(high, self.span as u32);
            return (offset.into(), rest.into());
        }
        let product = u128::from(join(low, high)) * u128::from(self.span);
        (if self.span == 0 { join(low, high) } else { (product >> 64) as u64 }, product as u64)
    }
}

impl<T: Integer> Distribution<T> for Integers<T> {
    type Noise = (u32, u32);
    const TAG: Tag = Tag::INTEGERS;
    const RETRIES: Retries = Retries::Seldom;
    const LEAST_PLANES: usize = 1;

    #[inline(always)]
    fn attempt(&self, is_wide: bool, noise: (u32, u32)) -> (T, bool) {
        let (offset, rest) = self.scaled(is_wide, noise);
        let is_safe = if is_wide { rest >= self.safe } else { rest as u32 >= self.safe as u32 };
        (T::wrap(self.low.wrapping_add(offset)), is_safe)
    }

    /// Spans past 2^24 take a second word, so that few products need a closer look.
    #[inline(always)]
    fn regime(&self) -> bool {
        size_of::<T>() > 2 && self.span.wrapping_sub(1) >= 1 << 24
    }

    #[inline(always)]
    fn retry(&self, noise: (u32, u32), rng: &mut Rng) -> T {
        let (offset, rest) = self.scaled(self.regime(), noise);
        let words: u64 = if self.regime() { 0 } else { 1 << 32 };
        match rest >= words.wrapping_sub(self.span).checked_rem(self.span).unwrap_or(0) {
            true => T::wrap(self.low.wrapping_add(offset)),
            false => self.draw(rng),
        }
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> T {
        let offset = if self.span == 0 { rng.wide_bits() } else { below(self.span, rng) };
        T::wrap(self.low.wrapping_add(offset))
    }
}

impl<T: Integer> Parameterized for Integers<T> {
    const NAME: &str = "integers";
    const ABOUT: &str = "Integers in [low, high), with no bias";
    const PARAMETERS: &[Parameter] = &[
        optional("low", 0.0, "The least value"),
        required("high", "The bound that every value stays below"),
    ];

    type Argument = i128;
    type Arguments = [i128; 2];

    #[inline(always)]
    fn check([low, high]: [i128; 2]) -> Checked {
        const IN_RANGE: &str = "an integer within the range of the dtype";
        require((T::RANGE[0]..=T::RANGE[1]).contains(&low), "low", IN_RANGE)?;
        require((T::RANGE[0]..=T::RANGE[1] + 1).contains(&high), "high", IN_RANGE)?;
        require(low < high, "high", "more than low")
    }

    #[inline(always)]
    fn prepare([low, high]: [i128; 2]) -> Self {
        let span = (high as u64).wrapping_sub(low as u64);
        let safe = if span & span.wrapping_sub(1) == 0 { 0 } else { span };
        Self { low: low as u64, span, safe, integer: PhantomData }
    }
}

/// A source of numbers that are exactly uniform.
pub(crate) trait Digits: Sized {
    /// At most 2^32.
    const RADIX: u64;

    /// A number below [`Self::RADIX`].
    fn next_digit(&mut self) -> u32;

    /// 64 bits.
    fn next_wide(&mut self) -> u64;

    /// 64 bits where the radix is not 2^32: numbers of 22, 21 and 21 bits, highest first.
    #[inline(always)]
    fn wide_from_digits(&mut self) -> u64 {
        let mut wide = 0;
        for part in 0..rolled(3) {
            let bits = 21 + u32::from(part == 0);
            wide = wide << bits | below_radix(1 << bits, self);
        }
        wide
    }
}

/// An integer in [low, high), or [`Rng::NO_INTEGER`] if there is none.
#[inline(always)]
pub(crate) fn integer_between<D: Digits>(low: i64, high: i64, digits: &mut D) -> i64 {
    if high <= low {
        return Rng::NO_INTEGER;
    }
    low.wrapping_add_unsigned(below(high.abs_diff(low), digits))
}

/// An integer below a `span` of at least 1.
#[inline(always)]
pub(crate) fn below<D: Digits>(span: u64, digits: &mut D) -> u64 {
    if span < D::RADIX { below_radix(span as u32, digits) } else { below_wide(span, digits) }
}

#[inline(always)]
fn below_radix<D: Digits>(span: u32, digits: &mut D) -> u64 {
    unbiased(
        span.into(),
        || ((D::RADIX as u32).wrapping_sub(span).checked_rem(span)).unwrap_or(0).into(),
        #[inline(always)]
        || {
            let product = u64::from(digits.next_digit()) * u64::from(span);
            (product / D::RADIX, product % D::RADIX)
        },
    )
}

#[inline(always)]
fn below_wide(span: u64, digits: &mut impl Digits) -> u64 {
    unbiased(
        span,
        || span.wrapping_neg() % span,
        #[inline(always)]
        || {
            let product = u128::from(digits.next_wide()) * u128::from(span);
            ((product >> 64) as u64, product as u64)
        },
    )
}

/// `scaled` gives the high and low half of a word times `span`. Low halves below `surplus`, the
/// number of words modulo `span`, would favour some values; it takes a division, so it waits
/// until one is small enough to matter.
#[inline(always)]
fn unbiased(span: u64, surplus: impl Fn() -> u64, mut scaled: impl FnMut() -> (u64, u64)) -> u64 {
    let (mut value, mut low) = scaled();
    if low < span {
        let (surplus, mut tries) = (surplus(), 1);
        while low < surplus && tries < MOST_TRIES {
            (value, low) = scaled();
            tries += 1;
        }
    }
    value
}
