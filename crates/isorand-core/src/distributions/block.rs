//! Small arrays that stay in a GPU's registers.

use crate::math::rolled;
use crate::unrolled;

/// An array with a value for each element that shares a Philox block.
pub trait Block<T>: Copy + AsRef<[T]> + AsMut<[T]> {
    /// How many values it holds.
    const LEN: usize;

    /// The block with `value` in every lane.
    fn filled(value: T) -> Self;

    /// The block with `value(lane)` in each lane, in a loop that is certain to be written out.
    fn from_fn(value: impl FnMut(usize) -> T) -> Self;

    /// The value in `lane`. Indexing would move a GPU's registers to its slow local memory.
    fn select(self, lane: u32) -> T;

    /// The block with `value(lane)` in each lane, in a loop that is not written out.
    #[inline(always)]
    fn from_loop(mut value: impl FnMut(u32) -> T) -> Self
    where
        T: Copy,
    {
        let (mut block, mut lane) = (None, 0);
        loop {
            let next = value(lane);
            let pushed = block.unwrap_or(Self::filled(next)).push(next);
            (block, lane) = (Some(pushed), lane + 1);
            if lane >= rolled(Self::LEN as u32) {
                return pushed;
            }
        }
    }

    /// The block with `value` in `lane`. Indexing would move a GPU's registers to its local memory.
    #[inline(always)]
    fn with(self, lane: u32, value: T) -> Self
    where
        T: Copy,
    {
        Self::from_fn(
            #[inline(always)]
            |index| if index as u32 == lane { value } else { self.as_ref()[index] },
        )
    }

    /// The block with its values one lane lower, and `value` in the last.
    #[inline(always)]
    fn push(self, value: T) -> Self
    where
        T: Copy,
    {
        Self::from_fn(
            #[inline(always)]
            |lane| self.as_ref().get(lane + 1).copied().unwrap_or(value),
        )
    }

    /// The block with `f` applied to each value.
    #[inline(always)]
    fn map_values(self, f: impl Fn(T) -> T) -> Self
    where
        T: Copy,
    {
        Self::from_fn(
            #[inline(always)]
            |lane| f(self.as_ref()[lane]),
        )
    }
}

impl<T: Copy, const N: usize> Block<T> for [T; N] {
    const LEN: usize = N;

    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }

    // `array::from_fn` is not always inlined, and then the loop around it is not vectorised.
    #[inline(always)]
    fn from_fn(mut value: impl FnMut(usize) -> T) -> Self {
        if N == 0 {
            return core::array::from_fn(value);
        }
        let mut values = [value(0); N];
        unrolled::<N>(
            #[inline(always)]
            |lane| {
                if lane > 0 {
                    values[lane] = value(lane)
                }
            },
        );
        values
    }

    #[inline(always)]
    fn select(self, lane: u32) -> T {
        let mut chosen = self[0];
        for (index, &value) in self.iter().enumerate() {
            chosen = if index as u32 == lane { value } else { chosen };
        }
        chosen
    }
}
