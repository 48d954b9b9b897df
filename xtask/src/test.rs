//! Runs the tests that this machine can.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::python;

pub fn run(sh: &Shell, slow: bool) -> Result<()> {
    let devices = cmd!(sh, "cargo run --quiet --profile test -- info").read()?;
    println!("{devices}");
    let has_gpu = devices.lines().any(|line| line.starts_with("cuda:0"));

    cmd!(sh, "cargo test --workspace").run()?;
    crate::examples::check(sh)?;
    for (wanted, name) in [(has_gpu, "gpu"), (slow, "slow")] {
        if wanted {
            cmd!(sh, "cargo test --workspace --tests -- --ignored {name}").run()?;
        }
    }
    let python = python::with_package(sh, "dev")?;
    Ok(cmd!(sh, "{python} -m pytest").run()?)
}
