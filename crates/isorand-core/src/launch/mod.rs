//! What the host passes to each kernel. Both sides compile these, so they cannot disagree.

mod arrays;
mod blocks;
mod engines;
mod fill;
mod self_test;
mod walk;

pub use arrays::*;
pub use blocks::*;
pub use engines::*;
pub use fill::*;
pub use self_test::*;
pub use walk::*;

/// Threads in a thread block, for every kernel.
pub const THREADS: u32 = 128;
