//! Fills of consecutive elements.

use super::{Blocks, THREADS};

/// Philox blocks that each thread makes: enough to make its set-up negligible.
pub const BLOCKS_PER_THREAD: u32 = 8;
/// Philox blocks that a thread block makes at a time. Tiles start at multiples of this, so
/// within one only the counter's lowest word varies.
pub const TILE_BLOCKS: u32 = THREADS * BLOCKS_PER_THREAD;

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
