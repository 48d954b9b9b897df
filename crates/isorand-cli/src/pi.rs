//! `isorand pi`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use anyhow::{Context, Result};
use isorand::States;
use isorand::engines::Xoroshiro128p;

use crate::console::Progress;
use crate::{device, numbers};

/// Bounds on one step of the run, which keep the progress bar moving and a launch well short of
/// a display driver's time limit.
const STEP_POINTS: u64 = 1 << 30;
const STEP_ITERATIONS: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The seed of the xoroshiro128+ states
    #[arg(long, default_value = "1", value_parser = numbers::whole)]
    seed: u64,
    /// Blocks of threads; the result depends only on blocks × threads
    #[arg(long, default_value = "24", value_parser = numbers::count)]
    blocks: NonZeroU64,
    /// Threads in a block, each with a state of its own
    #[arg(long, default_value = "64", value_parser = numbers::count)]
    threads: NonZeroU64,
    /// Points that each thread draws
    #[arg(long, default_value = "10000", value_parser = numbers::count)]
    iterations: NonZeroU64,
    /// auto, cpu, cuda or cuda:N
    #[arg(long, default_value = "auto")]
    device: device::Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let &Arguments { seed, blocks, threads, iterations, device } = arguments;
    let too_many = "blocks × threads × iterations is more than 2^64 - 1 points";
    let all_threads = blocks.checked_mul(threads).context(too_many)?;
    let points = all_threads.checked_mul(iterations).context(too_many)?.get();

    let chosen = device.open()?;
    let mut states =
        States::<Xoroshiro128p>::new(&chosen.device, all_threads.get().try_into()?, seed, 0)?;
    chosen.announce();

    let step = (STEP_POINTS / all_threads).clamp(1, STEP_ITERATIONS);
    let (mut hits, mut progress) = (0, Progress::new(iterations.get()));
    for done in (0..iterations.get()).step_by(step as usize) {
        let step = step.min(iterations.get() - done);
        hits += states.count_pi_hits(step)?;
        progress.advance(step);
    }
    drop(progress);
    let estimate = 4.0 * hits as f64 / points as f64;
    Ok(writeln!(io::stdout(), "π ≈ {estimate:.6} ({hits} hits of {points} points)")?)
}
