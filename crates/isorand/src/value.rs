//! A parameter that is a number or an array.

use isorand_core::distributions::Given;
use isorand_core::operand::{Encoding, Operand};

use crate::Array;

/// A distribution's parameter. An `f64`, an `i128` and an [`Array`] each convert to one.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    /// The same for every element.
    Number(Given),
    /// One for each element, after broadcasting.
    Array(Array<'a>),
    /// The same, each plus one: it makes bounds of integers that are included ones that are not.
    Successors(Array<'a>),
}

impl From<f64> for Value<'_> {
    fn from(real: f64) -> Self {
        Self::Number(real.into())
    }
}

impl From<i128> for Value<'_> {
    fn from(whole: i128) -> Self {
        Self::Number(whole.into())
    }
}

impl<'a> From<Array<'a>> for Value<'a> {
    fn from(array: Array<'a>) -> Self {
        Self::Array(array)
    }
}

impl<'a> Value<'a> {
    /// The array, if it is one.
    pub fn array(&self) -> Option<&Array<'a>> {
        match self {
            Self::Number(_) => None,
            Self::Array(array) | Self::Successors(array) => Some(array),
        }
    }

    /// How a fill reads it, for a distribution that takes only integers or one that takes reals.
    pub(crate) fn operand(&self, is_whole: bool) -> Operand {
        let number =
            |bits, encoding, addend| Operand { bits, encoding, size: 8, is_array: 0, addend };
        match *self {
            Self::Array(ref array) => array.operand(),
            Self::Successors(ref array) => Operand { addend: 1, ..array.operand() },
            Self::Number(Given { real, whole }) => match whole {
                -0x8000_0000_0000_0000..=0 if is_whole => number(whole as u64, Encoding::Signed, 0),
                1..=0x1_0000_0000_0000_0000 if is_whole => {
                    number((whole - 1) as u64, Encoding::Unsigned, 1)
                }
                _ => number(real.to_bits(), Encoding::Float, 0),
            },
        }
    }
}
