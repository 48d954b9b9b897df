//! The arithmetic of draws that are whole arrays, or rows of them.

pub mod correlation;
pub mod dirichlet;
pub mod multinomial;
mod permutation;
pub mod sobol;
pub mod subset;

pub use permutation::{Feistel, SMALL_PERMUTATION, fisher_yates};
