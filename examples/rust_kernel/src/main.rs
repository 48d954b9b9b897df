//! Runs random walks on the GPU, then replays one thread on the CPU: `rust-kernel [THREAD]`.

use std::env;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cudarc::driver::{CudaContext, LaunchConfig, PushKernelArg, sys};

const PTX: &str = include_str!(env!("KERNEL_PTX"));
const SEED: u64 = 42;
const STEPS: u32 = 1001;
const THREADS: u32 = 1 << 16;
const LAUNCH: LaunchConfig =
    LaunchConfig { grid_dim: (THREADS / 256, 1, 1), block_dim: (256, 1, 1), shared_mem_bytes: 0 };

fn main() -> Result<()> {
    let thread = env::args().nth(1).map_or(Ok(12_345), |text| text.parse());
    let thread = thread.ok().filter(|&thread| thread < THREADS);
    let thread = thread.with_context(|| format!("THREAD must be a number below {THREADS}"))?;

    // A breakpoint here steps through the very draws that the GPU's thread makes.
    let replayed = kernel::walk(SEED, thread, STEPS);
    println!("CPU: thread {thread} ends at {replayed} ({:#010x})", replayed.to_bits());

    let Some(gpu) = first_gpu() else {
        println!("There is no GPU, so only the replay ran.");
        return Ok(());
    };
    let (ends, digests) = launch(&gpu)?;
    let end = ends[thread as usize];
    println!("GPU: thread {thread} ends at {end} ({:#010x})", end.to_bits());
    ensure!(end.to_bits() == replayed.to_bits(), "the replay differs");

    for (thread, digest) in (0..).zip(digests) {
        ensure!(digest == kernel::digest_of_every_call(SEED, thread), "thread {thread} differs");
    }
    println!("Every kind of call gives the CPU's bits in all {THREADS} threads.");
    Ok(())
}

fn first_gpu() -> Option<Arc<CudaContext>> {
    // SAFETY: it only tries to load the driver, without which every other call would panic.
    unsafe { sys::is_culib_present() }.then(|| CudaContext::new(0).ok())?
}

/// Each thread's result from the two kernels.
fn launch(gpu: &Arc<CudaContext>) -> Result<(Vec<f32>, Vec<u64>)> {
    let (module, stream) = (gpu.load_module(PTX.into())?, gpu.default_stream());
    let walk = module.load_function("walk")?;
    let digest = module.load_function("digest_of_every_call")?;
    let mut ends = stream.alloc_zeros::<f32>(THREADS as usize)?;
    let mut digests = stream.alloc_zeros::<u64>(THREADS as usize)?;
    // SAFETY: the arguments are the kernels', and each array has an element for each thread.
    unsafe {
        stream.launch_builder(&walk).arg(&mut ends).arg(&SEED).arg(&STEPS).launch(LAUNCH)?;
        stream.launch_builder(&digest).arg(&mut digests).arg(&SEED).launch(LAUNCH)?;
    }
    Ok((stream.clone_dtoh(&ends)?, stream.clone_dtoh(&digests)?))
}
