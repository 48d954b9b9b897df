//! The arithmetic of draws that are whole arrays, or rows of them.

mod permutation;
pub mod correlation;
pub mod dirichlet;
pub mod multinomial;
pub mod sobol;
pub mod subset;

pub use permutation::{Feistel, SMALL_PERMUTATION, fisher_yates};
