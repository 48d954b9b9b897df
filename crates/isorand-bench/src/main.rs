//! isorand's Rust API beside its fastest peers, in one run, as Markdown tables of ratios.

mod cpu;
mod curand;
mod gpu;
mod table;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use isorand::Gpu;

#[derive(Parser)]
struct Arguments {
    /// Run only this part
    part: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Cpu,
    Gpu,
    /// Print the seconds to the first array, in what the `gpu` part makes a fresh process
    ColdStart,
}

fn main() -> Result<()> {
    let part = Arguments::parse().part;
    if part == Some(Part::ColdStart) {
        return gpu::print_cold_start();
    }
    if part != Some(Part::Cpu) {
        match Gpu::new(0) {
            Ok(gpu) => gpu::run(&gpu)?,
            Err(reason) if part.is_none() => println!("GPU benchmarks skipped: {reason}"),
            Err(reason) => return Err(reason.into()),
        }
    }
    if part != Some(Part::Gpu) {
        cpu::run()?;
    }
    Ok(())
}
