//! The example of a user's own Rust kernel. It is a workspace of its own, built by the pinned
//! compiler.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::toolchain;

const MANIFEST: &str = "examples/rust_kernel/Cargo.toml";
const TARGET: &str = "target/examples";

/// Builds it, and returns the one program, which holds its PTX.
pub fn build(sh: &Shell) -> Result<PathBuf> {
    cargo(sh, "build")?.run()?;
    Ok(sh.current_dir().join(TARGET).join("release/rust-kernel"))
}

/// Lints and runs it. With no GPU it only replays a thread.
pub fn check(sh: &Shell) -> Result<()> {
    let packages = ["--package", "rust-kernel", "--package", "kernel"];
    cmd!(sh, "cargo fmt --manifest-path {MANIFEST} {packages...} --check").run()?;
    cargo(sh, "clippy")?.args(packages).args(["--", "-D", "warnings"]).run()?;
    cargo(sh, "clippy")?
        .args(["--package", "kernel", "--target", "nvptx64-nvidia-cuda", "-Zbuild-std=core"])
        .args(["--", "-D", "warnings"])
        .env("RUSTC_BOOTSTRAP", "1")
        .run()?;
    Ok(sh.cmd(build(sh)?).run()?)
}

/// `cargo <subcommand>` on the example, by the cargo that builds the kernel crate.
fn cargo<'a>(sh: &'a Shell, subcommand: &str) -> Result<Cmd<'a>> {
    let options = ["--release", "--manifest-path", MANIFEST, "--target-dir", TARGET];
    Ok(toolchain::KERNELS.cargo(sh)?.arg(subcommand).args(options))
}
