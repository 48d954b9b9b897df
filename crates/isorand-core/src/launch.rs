//! What the host passes to each kernel. Both sides compile these, so they cannot disagree.

use crate::engines::philox::{self, RoundKeys};
use crate::engines::serial::AnySerial;
use crate::engines::{Engine, mt19937};
use crate::probe::Draw;
use crate::{Distribution, Tag};

/// Threads in a thread block, for every kernel.
pub const THREADS: u32 = 128;
/// Philox blocks that each thread makes: enough to make its set-up negligible.
pub const BLOCKS_PER_THREAD: u32 = 8;
/// Philox blocks that a thread block makes at a time. Tiles start at multiples of this, so
/// within one only the counter's lowest word varies.
pub const TILE_BLOCKS: u32 = THREADS * BLOCKS_PER_THREAD;
/// The axes that one strided launch covers; the host loops over any others.
pub const MAX_AXES: usize = 6;
/// Bytes that a thread of a classic engine makes between its turns to store.
pub const BURST_BYTES: u32 = 256;

/// The blocks of one subsequence, as values.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Blocks<D> {
    keys: RoundKeys,
    subsequence: u64,
    distribution: D,
}

impl<D> Blocks<D> {
    pub fn new(tag: Tag, seed: u64, subsequence: u64, distribution: D) -> Self {
        Self { keys: tag.keys(seed), subsequence, distribution }
    }

    /// Block `first + offset`, where the sum carries nothing into the high half.
    #[inline(always)]
    pub fn get<T: Copy>(&self, first: u64, offset: u32) -> D::Block
    where
        D: Distribution<T>,
    {
        let [low, high, c2, c3] = philox::counter(first, self.subsequence);
        self.distribution.block(self.keys.encrypt([low + offset, high, c2, c3]))
    }
}

/// Where values come from and where they go.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Request<S> {
    /// [`Blocks`], or the device address of values that have been made already.
    pub source: S,
    /// The first element's position.
    pub position: u64,
    /// The first element's device address.
    pub out: u64,
}

/// A fill of consecutive elements, one tile a thread block. The host does the 64-bit bookkeeping
/// once, since in a kernel it would cost a twentieth of a normal.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fill<D> {
    /// Its position and address are those of the first tile's start, before the output's.
    pub request: Request<Blocks<D>>,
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
pub struct StridedFill<S> {
    pub request: Request<S>,
    pub units: u64,
    pub row_len: u64,
    pub row_byte_stride: i64,
    /// Nearest in memory first, so that neighbouring threads store near one another. Unused
    /// ones come last, with length 0.
    pub axes: [Axis; MAX_AXES],
}

/// Where the threads of a grid start: each a `stride` after the one before.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Starts<E: Engine> {
    pub first: E,
    pub stride: E::Jump,
    /// Unless the engine's jumps are cheap: the device address of the jump to each thread of a
    /// thread block, and then of that to each thread block.
    pub jumps: u64,
}

/// The creation of `len` states.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InitStates<E: Engine> {
    pub starts: Starts<E>,
    /// The jump over as many states as the grid has threads.
    pub over_grid: E::Jump,
    pub states: u64,
    pub len: u64,
}

/// An array of a classic engine's values, cut into runs that are made side by side.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Runs {
    pub values: AnySerial,
    pub out: u64,
    pub bytes: u64,
    /// A multiple of [`BURST_BYTES`].
    pub run_bytes: u32,
}

/// A fill with a run for each thread.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct FillSequence<E: Engine> {
    pub starts: Starts<E>,
    pub runs: Runs,
}

/// A fill with a run for each thread block.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct FillTwister {
    /// It must come first: the kernel finds it by the parameter's address.
    pub window: [u32; mt19937::WINDOW],
    /// The device address of the jump to each run.
    pub jumps: u64,
    pub runs: Runs,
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
