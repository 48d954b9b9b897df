//! What the host passes to each kernel. Both sides compile these, so they cannot disagree.

use crate::engines::Xoroshiro128p;
use crate::engines::philox::RoundKeys;
use crate::gf2::Polynomial;
use crate::probe::Draw;

/// Threads in a thread block, for every kernel.
pub const THREADS: u32 = 128;
/// Philox blocks that each thread makes: enough to make its set-up negligible.
pub const BLOCKS_PER_THREAD: u32 = 8;
/// Philox blocks that a thread block makes at a time. Tiles start at multiples of this, so
/// within one only the counter's lowest word varies.
pub const TILE_BLOCKS: u32 = THREADS * BLOCKS_PER_THREAD;
/// The axes that one strided launch covers; the host loops over any others.
pub const MAX_AXES: usize = 6;
/// Hex digits in the index of a thread that initialises states.
pub const THREAD_INDEX_PLACES: usize = 4;

/// What to draw and where to put it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Request<D> {
    pub keys: RoundKeys,
    pub subsequence: u64,
    /// The first element's position.
    pub position: u64,
    /// The first element's device address.
    pub out: u64,
    pub distribution: D,
}

/// A fill of consecutive elements, one tile a thread block. The host does the 64-bit bookkeeping
/// once, since in a kernel it would cost a twentieth of a normal.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fill<D> {
    /// Its position and address are those of the first tile's start, before the output's.
    pub request: Request<D>,
    /// The first tile's elements from this one on are in the output.
    pub start_in_first: u32,
    /// The last tile's elements before this one are in the output.
    pub end_in_last: u32,
    /// How many tiles after the first are whole and line up with memory.
    pub aligned_tiles: u32,
}

/// One axis of the work of a strided fill.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Axis {
    pub len: u64,
    /// Positions between neighbours; 0 marks the last axis, which is counted in Philox blocks.
    pub position_stride: u64,
    /// Bytes between neighbours.
    pub byte_stride: i64,
}

/// A fill of an array with any strides. A unit of work is one Philox block of one row.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct StridedFill<D> {
    pub request: Request<D>,
    pub units: u64,
    pub row_len: u64,
    pub row_byte_stride: i64,
    /// Nearest in memory first, so that neighbouring threads store near one another. Unused
    /// ones come last, with length 0.
    pub axes: [Axis; MAX_AXES],
}

/// The creation of `len` states, each a subsequence after the one before.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InitStates {
    pub states: u64,
    pub len: u64,
    pub first: Xoroshiro128p,
    /// The jump over as many subsequences as the grid has threads.
    pub over_grid: Polynomial<4>,
    pub by_digit: [[Polynomial<4>; 16]; THREAD_INDEX_PLACES],
}

/// `points` points from each of `len` states, with a `u64` count of hits for each.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CountHits {
    pub states: u64,
    pub len: u64,
    pub points: u64,
    pub hits: u64,
}

/// `count` draws from each of `len` states, with a digest for each.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DigestDraws {
    pub states: u64,
    pub len: u64,
    pub digests: u64,
    pub draw: Draw,
    pub count: u32,
}

/// One Philox block, at a counter that no position needs to reach.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhiloxBlock {
    pub key: u64,
    pub counter: [u32; 4],
    pub out: u64,
}

/// A comparison of square roots and quotients over [`radicands`](crate::probe::radicands).
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CompareRounding {
    /// A `u64` count, zero at the start.
    pub differences: u64,
}
