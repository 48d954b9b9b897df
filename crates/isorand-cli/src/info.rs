//! `isorand info`.

use std::io::{self, Write};

use anyhow::Result;
use isorand::{Cpu, Gpu, GpuInfo};

pub fn run() -> Result<()> {
    let (cpu, mut out) = (Cpu::from_env()?, io::stdout());
    writeln!(out, "isorand {}\n{cpu}", env!("CARGO_PKG_VERSION"))?;
    let gpus = match Gpu::count() {
        Ok(count) => (0..count).map(GpuInfo::of).collect(),
        Err(reason) => vec![Err(reason)],
    };
    for gpu in gpus {
        match gpu {
            Ok(gpu) => {
                let GpuInfo { capability: (major, minor), multiprocessors, memory, .. } = gpu;
                let gibibytes = memory as f64 / f64::from(1 << 30);
                writeln!(
                    out,
                    "{gpu}: compute capability {major}.{minor}, {multiprocessors} multiprocessors, \
                     {gibibytes:.1} GiB"
                )?;
            }
            Err(reason) => writeln!(out, "cuda: not usable: {reason}")?,
        }
    }
    Ok(())
}
