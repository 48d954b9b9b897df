//! The classic engines' states and sequences.

use crate::engines::serial::AnySerial;
use crate::engines::{Engine, mt19937};

/// Bytes that a thread of a classic engine makes between its turns to store.
pub const BURST_BYTES: u32 = 256;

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
