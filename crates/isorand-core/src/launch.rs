//! What the host passes to each kernel. Both sides compile these, so they cannot disagree.

use crate::arrays::Feistel;
use crate::arrays::multinomial::Categories;
use crate::arrays::subset::Sieve;
use crate::distributions::Block;
use crate::engines::philox::{self, RoundKeys};
use crate::engines::serial::AnySerial;
use crate::engines::{Engine, mt19937};
use crate::noise::Noise;
use crate::operand::{Encoding, Operand};
use crate::probe::Draw;
use crate::unroll::inlined;
use crate::{Address, Distribution, MAX_PLANES, Rng, Tag};

/// Threads in a thread block, for every kernel.
pub const THREADS: u32 = 128;
/// Philox blocks that each thread makes: enough to make its set-up negligible.
pub const BLOCKS_PER_THREAD: u32 = 8;
/// Philox blocks that a thread block makes at a time. Tiles start at multiples of this, so
/// within one only the counter's lowest word varies.
pub const TILE_BLOCKS: u32 = THREADS * BLOCKS_PER_THREAD;
/// The axes that one launch of a walk covers; the host loops over any others.
pub const MAX_AXES: usize = 4;
/// Bytes that a thread of a classic engine makes between its turns to store.
pub const BURST_BYTES: u32 = 256;

/// The elements of one subsequence, with the keys expanded.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Blocks {
    planes: [RoundKeys; MAX_PLANES],
    retries: RoundKeys,
    subsequence: u64,
}

impl Blocks {
    #[inline]
    pub fn new(tag: Tag, seed: u64, subsequence: u64) -> Self {
        let planes = core::array::from_fn(|plane| tag.plane(plane).keys(seed));
        Self { planes, retries: tag.retries().keys(seed), subsequence }
    }

    #[inline(always)]
    pub fn keys(&self, plane: usize) -> &RoundKeys {
        &self.planes[plane]
    }

    #[inline(always)]
    pub fn subsequence(&self) -> u64 {
        self.subsequence
    }

    /// The words that seed an element's retries.
    #[inline(always)]
    pub fn retry_seed(&self, position: u64) -> [u32; 4] {
        self.retries.encrypt(philox::counter(position, self.subsequence))
    }

    /// The noise of block `first + offset`, where the sum carries nothing into the high half. It
    /// is of zeros beyond the first few `planes`.
    #[inline(always)]
    pub fn noise<N: Noise>(&self, first: u64, offset: u32, planes: usize) -> N::Lanes<N> {
        let [low, high, c2, c3] = philox::counter(first, self.subsequence);
        N::lanes(
            0,
            &inlined(
                #[inline(always)]
                |plane: usize| match plane < planes {
                    true => self.planes[plane].encrypt([low + offset, high, c2, c3]),
                    false => [0; 4],
                },
            ),
        )
    }

    /// The value of an element whose first attempt was rejected.
    #[inline(always)]
    pub fn retry<T: Copy, D: Distribution<T>>(&self, distribution: &D, position: u64) -> T {
        distribution.retry(self.noise_at(position), &mut Rng::of_block(self.retry_seed(position)))
    }

    /// The value of any element.
    #[inline(always)]
    pub fn value<T: Copy, D: Distribution<T>>(&self, distribution: &D, position: u64) -> T {
        distribution.finish(
            self.noise_at(position),
            #[inline(always)]
            || Rng::of_block(self.retry_seed(position)),
        )
    }

    #[inline(always)]
    fn noise_at<N: Noise>(&self, position: u64) -> N {
        let len = N::LEN as u64;
        self.noise::<N>(position / len, 0, MAX_PLANES).select((position % len) as u32)
    }
}

/// How consecutive elements are cut into tiles. This bookkeeping is done once, since in every
/// thread it would cost a twentieth of a normal.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Tiling {
    /// The position and the address of the first tile's start, which is before the output's.
    pub position: u64,
    pub out: u64,
    /// The first tile's elements from this one on are in the output.
    pub start_in_first: u32,
    /// The last tile's elements before this one are in the output.
    pub end_in_last: u32,
    /// How many tiles after the first are whole and line up with memory.
    pub aligned_tiles: u32,
    pub tiles: u32,
}

/// Consecutive elements.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Run {
    pub position: u64,
    pub out: u64,
    pub len: u64,
}

/// The elements in a tile, where a block has `block_len`.
pub const fn tile_len(block_len: usize) -> u64 {
    TILE_BLOCKS as u64 * block_len as u64
}

impl Run {
    /// That of one which is not empty, and has fewer than 2^32 tiles.
    #[inline(always)]
    pub fn tiling<T>(self, block_len: usize) -> Tiling {
        /// Wide stores that split a sector of this size cost the memory system twice.
        const SECTOR_BYTES: u64 = 32;
        let within = tile_len(block_len) - 1;
        let (before, last) =
            (self.position & within, ((self.position & within) + self.len).wrapping_sub(1));
        let (out, tiles) = (
            self.out.wrapping_sub(before * size_of::<T>() as u64),
            ((last / tile_len(block_len)) as u32).wrapping_add(1),
        );
        Tiling {
            position: self.position - before,
            out,
            start_in_first: before as u32,
            end_in_last: (last & within) as u32 + 1,
            aligned_tiles: if out.is_multiple_of(SECTOR_BYTES) {
                tiles.saturating_sub(2)
            } else {
                0
            },
            tiles,
        }
    }
}

/// A fill of consecutive elements, one tile a thread block.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fill<D> {
    pub blocks: Blocks,
    pub tiling: Tiling,
    /// What counts instead, for a kernel that is switched on.
    pub runs: RowsOfRuns,
    pub distribution: D,
}

/// A run for each row of the grid, whose tiling is left to the kernel.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RowsOfRuns {
    pub first: Run,
    /// The way from one to the next, in positions and in bytes.
    pub position_step: u64,
    pub byte_step: i64,
    /// Unless it is 0, the address of the claimed position that theirs count from.
    pub claimed: u64,
}

/// Takes `count` positions from the `u64` at `counter`, and writes the first of them to `slot`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ClaimPositions {
    pub counter: u64,
    pub slot: u64,
    pub count: u64,
}

/// One axis of a walk over `N` things at once.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Axis<const N: usize> {
    pub len: u64,
    /// How far apart neighbours are in each.
    pub strides: [i64; N],
}

/// A walk over `N` things at once, such as the bytes of arrays. Its units are counted along the
/// first axis first. It starts a kernel's argument, where the kernel finds it by its address.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Walk<const N: usize> {
    pub units: u64,
    /// Where each starts.
    pub origins: [u64; N],
    pub axes: [Axis<N>; MAX_AXES],
    pub used_axes: u64,
}

/// What a general fill walks over: the output's bytes, the positions, how far along a row a unit
/// is, how many units come before it along the [`Leap`], and then each parameter's bytes.
pub const OUT: usize = 0;
pub const POSITION: usize = 1;
pub const COLUMN: usize = 2;
pub const LEAPT: usize = 3;
pub const PARAMETERS: usize = 4;
pub const MAX_PARAMETERS: usize = 4;
pub const WALKED: usize = PARAMETERS + MAX_PARAMETERS;
/// The most units that a thread of a general fill makes before it turns to those that it rejected.
pub const MOST_TURNS: u32 = 8;

/// Elements in a unit of a check.
pub const CHECKED_TOGETHER: u32 = 4;

/// The elements of arrays with any strides. A unit of the walk is the part of a row that lies in one
/// block of positions.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Elements {
    pub walk: Walk<WALKED>,
    pub row: Axis<WALKED>,
    pub leap: Leap,
    pub parameters: [Source; MAX_PARAMETERS],
    /// Unless it is 0, the address of the claimed position that the walk's count from.
    pub claimed: u64,
    /// How many units each thread makes at a time.
    pub turns: u32,
}

/// The way from a unit to the one that is [`THREADS`] later, where that is along one axis. It
/// spares a thread the divisions that find a unit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Leap {
    pub strides: [i64; WALKED],
    /// The greatest [`LEAPT`] at which it may land.
    pub last: u64,
    /// Whether it lands at the start of a block, and not in the same place of another row.
    pub is_along_row: u32,
}

/// A parameter, with flags that spare the usual kinds of array a kernel's slow choice among them all.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Source {
    pub operand: Operand,
    pub is_f32_array: u32,
    pub is_f64_array: u32,
}

impl From<Operand> for Source {
    fn from(operand: Operand) -> Self {
        let is_float_array = operand.is_array != 0 && operand.encoding == Encoding::Float;
        let [is_f32_array, is_f64_array] =
            [4, 8].map(|size| (is_float_array && operand.size == size).into());
        Self { operand, is_f32_array, is_f64_array }
    }
}

/// A fill of an array with any strides, and perhaps with parameters that vary.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct GeneralFill<D> {
    pub elements: Elements,
    pub blocks: Blocks,
    /// Whether the parameters are to be read. If not, they are those of `distribution`.
    pub is_varying: u32,
    /// Whether they are known to be in the domain.
    pub is_checked: u32,
    /// Whether every element of the output is aligned.
    pub is_aligned: u32,
    pub distribution: D,
}

/// A search for parameters outside a distribution's domain.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Check {
    pub elements: Elements,
    /// The address of a `u64` that gets the least position with bad ones, if that is less.
    pub first_bad: u64,
}

/// A copy between arrays of any strides. It walks over the output's bytes, the source's, and those
/// of an array of `i64` indices.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Gather {
    pub walk: Walk<3>,
    /// How many bytes further on in the source each index leads; 0 if there are no indices.
    pub index_stride: i64,
    pub size: u64,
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
