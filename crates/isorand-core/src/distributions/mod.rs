//! Distributions: pure functions from a Philox block to a few values.
//!
//! A new one takes a file here and a line in [`for_each_sampler!`](crate::for_each_sampler).

mod bits;
mod normal;
mod parameters;
mod uniform;

pub use bits::Bits;
pub(crate) use normal::box_muller;
pub use normal::{Normal, StandardNormal};
pub use parameters::{Parameter, ParameterError, Parameterized};
pub use uniform::{StandardUniform, Uniform, unit_f64};

use crate::{Address, Tag};

/// Calls `$callback!` with every sampler: a distribution and the type of its values.
///
/// Kernels, CPU dispatch, the command and the bindings all follow from this list. A distribution's
/// lines stand together, with its default type first.
#[macro_export]
macro_rules! for_each_sampler {
    ($callback:ident) => {
        $callback! {
            // kernel name: distribution => value
            bits_u32: Bits => u32,
            bits_u64: Bits => u64,
            random_f64: StandardUniform => f64,
            random_f32: StandardUniform => f32,
            uniform_f64: Uniform<f64> => f64,
            uniform_f32: Uniform<f32> => f32,
            standard_normal_f64: StandardNormal => f64,
            standard_normal_f32: StandardNormal => f32,
            normal_f64: Normal<f64> => f64,
            normal_f32: Normal<f32> => f32,
        }
    };
}

/// A way to turn random words into values of type `T`.
pub trait Distribution<T: Copy>: Copy {
    /// The values that one Philox block yields.
    type Block: Block<T>;

    /// The base sampler's tag. A location and scale form shares its standard form's.
    const TAG: Tag;

    /// The values of the block with these words.
    fn block(&self, words: [u32; 4]) -> Self::Block;

    /// The one value at `address`; a bulk fill puts the same value there.
    #[inline(always)]
    fn at(&self, address: Address) -> T {
        let Address { seed, subsequence, position } = address;
        let len = Self::Block::LEN as u64;
        self.block(Self::TAG.words(seed, subsequence, position / len)).as_ref()
            [(position % len) as usize]
    }
}

/// An array of values from one Philox block.
pub trait Block<T>: Copy + AsRef<[T]> {
    /// How many values it holds.
    const LEN: usize;

    /// The block with `f` applied to each value.
    fn map_values(self, f: impl Fn(T) -> T) -> Self;
}

impl<T: Copy, const N: usize> Block<T> for [T; N] {
    const LEN: usize = N;

    // `array::map` is not always inlined, and then the loop around it is not vectorised.
    #[inline(always)]
    fn map_values(mut self, f: impl Fn(T) -> T) -> Self {
        for value in &mut self {
            *value = f(*value);
        }
        self
    }
}
