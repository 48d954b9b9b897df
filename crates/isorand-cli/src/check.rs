//! `isorand check`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use isorand::{Cpu, Device, Gpu, Simd, check};

pub fn run() -> Result<()> {
    let cpus = Simd::available().map(|simd| Cpu::new().with_simd(simd).map(Device::Cpu));
    let gpus = match Gpu::count() {
        Ok(count) => (0..count).map(|ordinal| Gpu::new(ordinal).map(Device::Cuda)).collect(),
        Err(reason) => vec![Err(reason)],
    };

    // Printed after the last check, so that a closed pipe cannot hide a failure.
    let (mut report, mut failures) = (Vec::new(), 0);
    for device in cpus.chain(gpus) {
        let device = match device {
            Ok(device) => device,
            Err(reason) => {
                writeln!(report, "cuda: skipped: {reason}")?;
                continue;
            }
        };
        let outcomes = check::run(&device);
        let passed = outcomes.iter().filter(|outcome| outcome.result.is_ok()).count();
        writeln!(report, "{device}: {passed} of {} known answers match", outcomes.len())?;
        for outcome in outcomes {
            if let Err(failure) = outcome.result {
                failures += 1;
                writeln!(report, "  FAILED {}: {failure}", outcome.name)?;
            }
        }
    }
    let printed = io::stdout().write_all(&report);
    ensure!(failures == 0, "{failures} checks failed");
    Ok(printed?)
}
