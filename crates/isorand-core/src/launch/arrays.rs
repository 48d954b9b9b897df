//! Permutations, samples and rows.

use super::Blocks;
use crate::Address;
use crate::arrays::Feistel;
use crate::arrays::multinomial::Categories;
use crate::arrays::subset::Sieve;
use crate::operand::Operand;

/// The first `len` elements of a permutation, each `size` bytes wide.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Permute {
    pub feistel: Feistel,
    pub out: u64,
    pub len: u64,
    pub size: u64,
}

/// A one-dimensional array of numbers.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Weights {
    pub operand: Operand,
    pub address: u64,
    pub stride: i64,
    pub len: u64,
}

/// A pass that leaves a [`Survey`](crate::arrays::subset::Survey) for each warp.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SurveyWeights {
    pub weights: Weights,
    pub out: u64,
}

/// A pass that counts the items that pass a sieve, and lists as many as there is room for.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sift {
    pub weights: Weights,
    /// Those of the items' exponentials.
    pub blocks: Blocks,
    pub sieve: Sieve,
    /// Pairs of words: first a count that starts at 0, and then a key and an index for each item.
    pub out: u64,
    pub capacity: u64,
}

/// Rows of `width` values, one after another.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Rows {
    pub out: u64,
    pub count: u64,
    pub width: u64,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Normalise {
    pub rows: Rows,
    pub is_in_logs: u32,
    /// 2 to this power is how many threads share a row.
    pub team_log2: u32,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Multinomial {
    pub rows: Rows,
    pub address: Address,
    pub table: Categories,
}

/// Rows of standard normals at `normals`, made into correlated ones.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Correlate {
    pub rows: Rows,
    pub normals: u64,
    /// The address of a row of means, and then of a row of loadings for each of `rank` normals.
    pub model: u64,
    pub rank: u64,
    /// Whether no element has a loading on a later normal. Tiles can then be made in place.
    pub is_triangular: u64,
}

/// Narrow rows that each thread of [`Correlate`] makes an element of.
pub const ROWS_PER_THREAD: u64 = 4;
/// Wide rows that each thread block of [`Correlate`] makes, a tile at a time.
pub const ROWS_PER_TILE: u32 = 128;

/// Points of Sobol's sequence from `first` on. A thread makes one coordinate of every 2^`log2`th.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SobolPoints {
    pub rows: Rows,
    pub first: u64,
    /// The address of a row for each direction number, and then of a row of shifts.
    pub numbers: u64,
    pub log2: u32,
    pub is_normal: u32,
}
