//! What a thread computes, as plain functions that run on a GPU and on a CPU.

#![no_std]
#![cfg_attr(target_arch = "nvptx64", feature(abi_ptx, stdarch_nvptx))]

#[cfg(target_arch = "nvptx64")]
mod entry_points;
mod every_call;

pub use every_call::digest_of_every_call;
use isorand_core::Rng;

/// Where a particle ends after `steps` standard normal steps.
pub fn walk(seed: u64, particle: u32, steps: u32) -> f32 {
    let mut rng = Rng::new(seed, particle.into(), 0);
    (0..steps).map(|_| rng.normal::<f32>()).sum()
}
