//! What `isorand check` asks of a GPU.

use crate::probe::Draw;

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
