//! The arithmetic of draws that are whole arrays, or rows of them.

mod permutation;
pub mod rows;
pub mod sobol;

pub use permutation::{Feistel, SMALL_PERMUTATION, fisher_yates};
