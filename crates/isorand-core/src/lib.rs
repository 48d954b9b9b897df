//! All of isorand's arithmetic, for CPUs and for `nvptx64`.
//!
//! Every function here is built from operations that IEEE 754 defines exactly, so it gives the
//! same bits wherever it runs. The `isorand` crate adds SIMD, threads and CUDA launches.
//!
//! ```
//! use isorand_core::{Address, Distribution, distributions::StandardNormal};
//!
//! let address = Address { seed: 42, subsequence: 0, position: 1_000_000 };
//! let z: f32 = StandardNormal.at(address);
//! assert!(z.is_finite());
//! ```

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![cfg_attr(target_arch = "nvptx64", feature(asm_experimental_arch, core_float_math))]

mod address;
pub mod arrays;
pub mod distributions;
pub mod engines;
#[doc(hidden)]
pub mod exports;
pub mod gf2;
#[doc(hidden)]
pub mod launch;
pub mod math;
pub mod noise;
#[doc(hidden)]
pub mod operand;
pub mod pi;
#[doc(hidden)]
pub mod probe;
mod rng;
pub mod seeds;
mod span;
mod stage;
mod unroll;

pub use address::{Address, MAX_PLANES, Tag};
pub use distributions::Distribution;
pub use rng::Rng;
#[doc(hidden)]
pub use span::Span;
#[doc(hidden)]
pub use stage::sides;
#[doc(hidden)]
pub use unroll::{IS_OPTIMISED, inlined, unrolled, unrolled_below};
