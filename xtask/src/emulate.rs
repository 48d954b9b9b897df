//! The known answers on processors that this machine is not, under QEMU.
//!
//! It needs an x86-64 Linux with Debian's `qemu-user` and `gcc-aarch64-linux-gnu`.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::toolchain;

pub fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --profile test").run()?;
    // Nehalem has neither FMA nor AVX.
    let report = cmd!(sh, "qemu-x86_64 -cpu Nehalem target/debug/isorand check").read()?;
    println!("{report}");
    ensure!(!report.contains("AVX"), "the emulated processor was meant to lack AVX");

    let options = "test --package isorand --test suite --target aarch64-unknown-linux-gnu \
                   --target-dir target/aarch64 -- known_answers layouts flush_to_zero \
                   --skip long_fills";
    let cargo = toolchain::AARCH64.cargo(sh)?.args(options.split(' '));
    Ok(cargo
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-aarch64 -L /usr/aarch64-linux-gnu",
        )
        .run()?)
}
