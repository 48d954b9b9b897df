//! Permutations of 0, 1, ..., n - 1.

use crate::distributions::below;
use crate::math::scale_to;
use crate::{Address, Rng, Tag, unrolled};

/// Up to this length, every permutation is as likely as 128 bits of state can make it.
pub const SMALL_PERMUTATION: u64 = 1024;

const ROUNDS: usize = 24;

fn rng_at(Address { seed, subsequence, position }: Address) -> Rng {
    Rng::of_block(Tag::PERMUTATION.words(seed, subsequence, position))
}

/// Makes the first `count` items those of the permutation at `address`, by Fisher and Yates's
/// method.
#[inline]
pub fn fisher_yates<T>(address: Address, items: &mut [T], count: usize) {
    let mut rng = rng_at(address);
    for index in 0..count {
        items.swap(index, index + below((items.len() - index) as u64, &mut rng) as usize);
    }
}

/// A pseudorandom permutation whose every element can be found on its own.
///
/// An index is a row and a column of a rectangle that is barely larger than `len`. Each round adds
/// a keyed hash of one to the other; with xor, only even permutations would appear. The few that
/// land beyond `len` go round again.[^1]
///
/// [^1]: Black and Rogaway, "Ciphers with arbitrary finite domains", 2002.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Feistel {
    len: u64,
    rows: u32,
    column_bits: u32,
    keys: [u32; ROUNDS],
}

impl Feistel {
    /// Pairs of rounds in a pass.
    pub const PAIRS: usize = ROUNDS / 2;
    /// The greatest length.
    pub const MOST: u64 = 1 << 62;

    /// The permutation at `address` of a length from 4 to [`Self::MOST`].
    pub fn new(address: Address, len: u64) -> Self {
        let (mut rng, column_bits) = (rng_at(address), (len - 1).ilog2().div_ceil(2));
        let rows = len.div_ceil(1 << column_bits) as u32;
        Self { len, rows, column_bits, keys: core::array::from_fn(|_| rng.bits()) }
    }

    /// Whether a place in the rectangle is an element.
    #[inline(always)]
    pub fn holds(&self, place: u64) -> bool {
        place < self.len
    }

    /// A place's row and column.
    #[inline(always)]
    pub fn split(&self, place: u64) -> [u32; 2] {
        [(place >> self.column_bits) as u32, place as u32 & ((1 << self.column_bits) - 1)]
    }

    /// The place at a row and a column.
    #[inline(always)]
    pub fn join(&self, [row, column]: [u32; 2]) -> u64 {
        u64::from(row) << self.column_bits | u64::from(column)
    }

    /// The first round of one of the [`Self::PAIRS`] that make a pass.
    #[inline(always)]
    pub fn next_column(&self, pair: usize, [row, column]: [u32; 2]) -> u32 {
        let sum = column + (hash(row, self.keys[2 * pair]) >> (32 - self.column_bits));
        sum & ((1 << self.column_bits) - 1)
    }

    /// The second.
    #[inline(always)]
    pub fn next_row(&self, pair: usize, [row, column]: [u32; 2]) -> u32 {
        let sum = row + scale_to(hash(column, self.keys[2 * pair + 1]), self.rows);
        sum.min(sum.wrapping_sub(self.rows))
    }

    /// The element at an index below the length, or where a walk that has reached `index` ends.
    #[inline(always)]
    pub fn at(&self, index: u64) -> u64 {
        let mut place = index;
        // The walk is along a cycle through `index`, so it ends.
        loop {
            let mut sides = self.split(place);
            unrolled::<{ Self::PAIRS }>(
                #[inline(always)]
                |pair| {
                    sides[1] = self.next_column(pair, sides);
                    sides[0] = self.next_row(pair, sides);
                },
            );
            place = self.join(sides);
            if self.holds(place) {
                return place;
            }
        }
    }
}

/// Its top bits are the good ones.
#[inline(always)]
fn hash(word: u32, key: u32) -> u32 {
    let mixed = word.wrapping_mul(0x9e37_79b1).wrapping_add(key);
    (mixed ^ mixed >> 16).wrapping_mul(0x85eb_ca6b)
}
