//! Distributions: pure functions from a Philox block to a few values.
//!
//! A new one takes a file here and a line in [`for_each_sampler!`](crate::for_each_sampler).

mod bits;
mod integers;
mod normal;
mod parameters;
mod uniform;

pub use bits::Bits;
pub(crate) use integers::{Digits, integer_between};
pub use normal::{Normal, NormalPair, StandardNormal};
pub(crate) use normal::{box_muller, pair_f32, pair_f64};
pub use parameters::{Parameter, ParameterError, Parameterized};
pub use uniform::{StandardUniform, Uniform, unit_f64};

use crate::engines::serial::AnySerial;
use crate::{Address, Rng, Tag};

/// Calls `$callback!` with every sampler: a distribution and the type of its values.
///
/// Kernels, CPU dispatch, device functions, the command and the bindings all follow from this list. A distribution's
/// lines stand together, with its default type first.
#[macro_export]
macro_rules! for_each_sampler {
    ($($callback:ident)::+ $(, $context:tt)?) => {
        $($callback)::+! {
            $($context;)?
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

    /// The next value from a sequential generator.
    fn draw(&self, rng: &mut Rng) -> T;

    /// The same distribution, if a classic engine can fill an array with it.
    #[doc(hidden)]
    fn serial(&self) -> Option<AnySerial> {
        None
    }

    /// Value number `lane` of that block. Override it where that takes less than the whole block.
    #[inline(always)]
    fn value(&self, words: [u32; 4], lane: u32) -> T {
        self.block(words).select(lane)
    }

    /// Calls `put(b, block)` for each block b, whose word w is `words[w][b]`, in a loop that a
    /// compiler can vectorise. Override it where a CPU does better with the work in stages.
    #[inline(always)]
    fn for_each_block<const N: usize>(
        &self,
        words: &[[u32; N]; 4],
        mut put: impl FnMut(usize, Self::Block),
    ) {
        // An iterator here hides the trip count, and part of the loop then runs unvectorised.
        #[allow(clippy::needless_range_loop)]
        for b in 0..N {
            put(b, self.block([words[0][b], words[1][b], words[2][b], words[3][b]]));
        }
    }

    /// The one value at `address`; a bulk fill puts the same value there.
    #[inline(always)]
    fn at(&self, address: Address) -> T {
        let Address { seed, subsequence, position } = address;
        let len = Self::Block::LEN as u64;
        self.value(Self::TAG.words(seed, subsequence, position / len), (position % len) as u32)
    }

    /// The values from position `block * Self::Block::LEN` on, for little more than one costs.
    #[inline(always)]
    fn block_at(&self, seed: u64, subsequence: u64, block: u64) -> Self::Block {
        self.block(Self::TAG.words(seed, subsequence, block))
    }
}

/// An array of values from one Philox block.
pub trait Block<T>: Copy + AsRef<[T]> {
    /// How many values it holds.
    const LEN: usize;

    /// The block with `value` in every lane.
    fn filled(value: T) -> Self;

    /// The value in `lane`. Indexing would move a GPU's registers to its slow local memory.
    fn select(self, lane: u32) -> T;

    /// The block with `f` applied to each value.
    fn map_values(self, f: impl Fn(T) -> T) -> Self;
}

impl<T: Copy, const N: usize> Block<T> for [T; N] {
    const LEN: usize = N;

    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }

    #[inline(always)]
    fn select(self, lane: u32) -> T {
        let mut chosen = self[0];
        for (index, &value) in self.iter().enumerate() {
            chosen = if index as u32 == lane { value } else { chosen };
        }
        chosen
    }

    // `array::map` is not always inlined, and then the loop around it is not vectorised.
    #[inline(always)]
    fn map_values(mut self, f: impl Fn(T) -> T) -> Self {
        for value in &mut self {
            *value = f(*value);
        }
        self
    }
}
