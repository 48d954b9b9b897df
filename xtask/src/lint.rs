//! Formatters and linters, on all the code.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{python, toolchain};

pub fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    for apart in ["crates/isorand-kernels", "fuzz"] {
        cmd!(sh, "cargo fmt --manifest-path {apart}/Cargo.toml --check").run()?;
    }
    cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings")
        .run()?;
    // On its own the core is `no_std`.
    cmd!(sh, "cargo clippy --package isorand-core -- -D warnings").run()?;
    toolchain::kernel_cargo(sh, "clippy")?.args(["--", "-D", "warnings"]).run()?;
    cmd!(sh, "cargo doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?;

    let python = python::with_group(sh, "dev")?;
    cmd!(sh, "{python} -m ruff format --check").run()?;
    cmd!(sh, "{python} -m ruff check").run()?;
    cmd!(sh, "{python} -m mypy").run()?;
    Ok(())
}
