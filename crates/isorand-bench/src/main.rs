//! isorand's Rust API beside its fastest peers, in one run, as Markdown tables of ratios.

mod cpu;
mod curand;
mod distributions;
mod engines_cpu;
mod engines_gpu;
mod gpu;
mod table;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use isorand::Gpu;

#[derive(Parser)]
struct Arguments {
    /// Run only these parts
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Every part that runs on the CPU
    Cpu,
    /// Every part that runs on a GPU
    Gpu,
    BulkCpu,
    DistributionsCpu,
    EnginesCpu,
    BulkGpu,
    DistributionsGpu,
    EnginesGpu,
    /// Print the seconds to the first array, in what `bulk-gpu` makes a fresh process
    ColdStart,
}

fn run(part: Part) -> Result<()> {
    match part {
        Part::Cpu => {
            [Part::BulkCpu, Part::DistributionsCpu, Part::EnginesCpu].into_iter().try_for_each(run)
        }
        Part::Gpu => {
            [Part::BulkGpu, Part::DistributionsGpu, Part::EnginesGpu].into_iter().try_for_each(run)
        }
        Part::BulkCpu => cpu::run(),
        Part::DistributionsCpu => distributions::on_cpu(),
        Part::EnginesCpu => engines_cpu::run(),
        Part::BulkGpu => gpu::with_bench(&Gpu::new(0)?, gpu::run),
        Part::DistributionsGpu => gpu::with_bench(&Gpu::new(0)?, distributions::on_gpu),
        Part::EnginesGpu => gpu::with_bench(&Gpu::new(0)?, |bench| bench.classic_engines()),
        Part::ColdStart => gpu::print_cold_start(),
    }
}

fn main() -> Result<()> {
    let mut parts = Arguments::parse().parts;
    if parts.is_empty() {
        match Gpu::new(0) {
            Ok(_) => parts.push(Part::Gpu),
            Err(reason) => println!("GPU benchmarks skipped: {reason}"),
        }
        parts.push(Part::Cpu);
    }
    parts.into_iter().try_for_each(run)
}
