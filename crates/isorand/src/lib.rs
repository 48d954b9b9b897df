//! Random numbers for CUDA GPUs and CPUs, with the same bits on both.
//!
//! A [`Generator`] fills arrays. A value depends only on the seed, the subsequence, its position
//! and the distribution, so any part of an array can be made again anywhere.
//!
//! ```
//! use isorand::{Generator, Gpu, distributions::StandardNormal};
//!
//! let on_cpu: Vec<f32> = Generator::new(42).vec(StandardNormal, 1_000_000)?;
//!
//! if let Ok(gpu) = Gpu::new(0) {
//!     let on_gpu = Generator::new(42).cuda_slice::<f32>(&gpu, StandardNormal, 1_000_000)?;
//!     assert_eq!(gpu.stream().clone_dtoh(&on_gpu)?, on_cpu);
//! }
//! # Ok::<(), isorand::Error>(())
//! ```
//!
//! To repeat the numbers of a classic engine, [`Sequence`] fills arrays in its serial order, and
//! [`States`] holds one of its states for each thread of a kernel.

mod any_sampler;
mod array;
pub mod arrays;
pub mod catalog;
pub mod check;
mod checkpoint;
mod cpu;
mod cuda;
mod device;
mod dtype;
mod engine;
mod error;
mod generator;
mod jumps;
mod layout;
mod places;
mod sampler;
mod saved;
mod sequence;
mod shard;
mod sobol;
mod state_words;
mod states;
mod value;
mod varying;

pub use array::Array;
pub use checkpoint::Checkpoint;
#[doc(hidden)]
pub use cpu::device_function;
pub use cpu::{Cpu, DefaultFloatMode, Simd};
pub use cuda::{Capturable, Gpu, GpuInfo, SharedBuffer};
pub use device::{Device, DeviceName};
pub use dtype::{Dtype, Element};
pub use engine::{EngineName, Start};
pub use error::{Error, Result};
pub use generator::Generator;
pub use isorand_core::{Address, Distribution, Rng, distributions, engines, seeds};
pub use layout::Layout;
pub use sampler::Sampler;
pub use sequence::Sequence;
pub use shard::Shard;
pub use sobol::Sobol;
pub use state_words::{StateLayout, StateWords};
pub use states::{StateEngine, States, Subsequences};
pub use value::Value;
pub use {cudarc, rand_core};

/// Runs the manual's snippets.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/checkpoints.md")]
struct Manual;
