//! A guide table that spares a long fill most of its searches, and changes no value.

use super::{Distribution, Retries};
use crate::engines::{join, split};
use crate::{Rng, Span, Tag};

/// Marks a cell that the guide cannot settle.
const UNSETTLED: u32 = 1 << 31;

/// A distribution whose value depends only on the rank that a 64-bit fraction falls in.
pub trait Inverted<T: Copy>: Distribution<T> {
    /// Whether that is so with these parameters, and the ranks are few.
    fn is_worth_a_guide(&self) -> bool;

    /// The rank at a fraction of 2^64. It never falls as the fraction grows.
    fn rank(&self, fraction: u64) -> u64;

    /// The value that a rank stands for.
    fn of_rank(&self, rank: u32) -> T;

    /// The fraction's high half, which is in the noise's first plane.
    fn leading_word(noise: Self::Noise) -> u32;

    /// The value, by way of its rank.
    #[inline(always)]
    fn search(&self, noise: Self::Noise) -> T {
        self.attempt(false, noise).0
    }

    /// Fills a guide, whose length is a power of two from 2 to 2^31, with cells.
    fn make_guide(&self, cells: &mut [u64]) {
        fill(self, cells, [0, u32::MAX], [self.rank(0), self.rank(u64::MAX)]);
    }
}

/// The cell with these ranks at its two ends: the first of them, and the leading word in which
/// that one ends.
#[inline]
pub(super) fn cell([first, last]: [u64; 2], last_word: impl FnOnce() -> u32) -> u64 {
    match last - first {
        _ if last >= UNSETTLED.into() => UNSETTLED.into(),
        0 => join(first as u32, u32::MAX),
        1 => join(first as u32, last_word()),
        _ => UNSETTLED.into(),
    }
}

/// The cells cover these leading words, and `ranks` are those at the two ends.
fn fill<T: Copy, D: Inverted<T>>(of: &D, cells: &mut [u64], words: [u32; 2], ranks: [u64; 2]) {
    let ([low, high], [first, last]) = (words, ranks);
    if first == last || cells.len() == 1 {
        let bisect = || {
            let (mut low, mut high) = (low, high);
            while low < high {
                let middle = low.midpoint(high);
                let is_past = of.rank(join(u32::MAX, middle)) > first;
                (low, high) = if is_past { (low, middle) } else { (middle + 1, high) };
            }
            low
        };
        return cells.fill(cell(ranks, bisect));
    }
    let (middle, (front, back)) = (low.midpoint(high), cells.split_at_mut(cells.len() / 2));
    fill(of, front, [low, middle], [first, of.rank(join(u32::MAX, middle))]);
    fill(of, back, [middle + 1, high], [of.rank(join(0, middle + 1)), last]);
}

/// A distribution with its guide. An element that the guide cannot settle counts as rejected.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Cached<D> {
    guide: Span,
    shift: u32,
    inner: D,
}

impl<D> Cached<D> {
    /// `guide` is what [`Inverted::make_guide`] made for `inner`.
    pub fn new(inner: D, guide: Span) -> Self {
        assert!((2..=1 << 31).contains(&guide.count()));
        Self { guide, shift: 32 - guide.count().ilog2(), inner }
    }
}

impl<T: Copy, D: Inverted<T>> Distribution<T> for Cached<D> {
    type Noise = D::Noise;
    const TAG: Tag = D::TAG;
    /// Wide values leave a GPU too few warps to spare any for a wait at a barrier.
    const RETRIES: Retries = if size_of::<T>() == 8 { Retries::Seldom } else { Retries::Own };
    const LEAST_PLANES: usize = 1;

    #[inline(always)]
    fn attempt(&self, _: bool, noise: D::Noise) -> (T, bool) {
        let word = D::leading_word(noise);
        // SAFETY: the shift leaves a number below the guide's length.
        let [rank, last_word] = split(unsafe { self.guide.get_unchecked(word >> self.shift) });
        let value = self.inner.of_rank(rank.wrapping_add((word > last_word).into()));
        (value, (word != last_word) & (rank < UNSETTLED))
    }

    #[inline(always)]
    fn tag(&self) -> Tag {
        self.inner.tag()
    }

    #[inline(always)]
    fn retry(&self, noise: D::Noise, _: &mut Rng) -> T {
        self.inner.search(noise)
    }
}
