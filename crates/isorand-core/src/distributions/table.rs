//! A distribution given by a table of weights.

use core::marker::PhantomData;

use super::cached::cell;
use super::{Count, Distribution, Inverted};
use crate::engines::join;
use crate::{Span, Tag};

/// Gives `first + i` with a probability in proportion to weight i, by a search of their sums.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Table<T> {
    sums: Span,
    total: u64,
    first: u64,
    tag: Tag,
    count: PhantomData<T>,
}

impl<T: Count> Table<T> {
    /// `sums` holds the running sums of fewer than 2^31 weights, and `total`, above 0, is the last.
    pub fn new(tag: Tag, sums: Span, total: u64, first: u64) -> Self {
        Self { sums, total, first, tag, count: PhantomData }
    }

    #[inline(always)]
    fn target(&self, fraction: u64) -> u64 {
        ((u128::from(fraction) * u128::from(self.total)) >> 64) as u64
    }
}

impl<T: Count> Distribution<T> for Table<T> {
    type Noise = (u32, u32);
    const TAG: Tag = Tag::CHOICE;

    #[inline(always)]
    fn attempt(&self, _: bool, (high, low): (u32, u32)) -> (T, bool) {
        (self.of_rank(self.rank(join(low, high)) as u32), true)
    }

    #[inline(always)]
    fn tag(&self) -> Tag {
        self.tag
    }
}

impl<T: Count> Inverted<T> for Table<T> {
    fn is_worth_a_guide(&self) -> bool {
        true
    }

    #[inline(always)]
    fn rank(&self, fraction: u64) -> u64 {
        let target = self.target(fraction);
        let (mut passed, mut left) = (0, self.sums.count());
        while left > 1 {
            let half = left / 2;
            passed += if self.sums.get(passed + half - 1) <= target { half } else { 0 };
            left -= half;
        }
        passed
    }

    #[inline(always)]
    fn of_rank(&self, rank: u32) -> T {
        T::wrap(self.first + u64::from(rank))
    }

    #[inline(always)]
    fn leading_word((high, _): (u32, u32)) -> u32 {
        high
    }

    /// One pass over the sums finds every rank.
    fn make_guide(&self, cells: &mut [u64]) {
        let (shift, mut rank) = (64 - cells.len().ilog2(), 0);
        for (number, slot) in (0u64..).zip(cells) {
            let ranks = [number << shift, number << shift | u64::MAX >> (64 - shift)].map(|end| {
                while self.sums.get(rank) <= self.target(end) {
                    rank += 1;
                }
                rank
            });
            *slot = cell(ranks, || {
                let beyond =
                    (u128::from(self.sums.get(ranks[0])) << 64).div_ceil(self.total.into());
                (beyond >> 32) as u32
            });
        }
    }
}
