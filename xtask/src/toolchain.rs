//! The pinned compiler for the kernels. Another version would emit different PTX.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

const VERSION: &str = "1.96.0";

/// `cargo <subcommand>` on the kernel crate, for the GPU.
pub fn kernel_cargo<'a>(sh: &'a Shell, subcommand: &str) -> Result<Cmd<'a>> {
    let bin = install(sh)?;
    let cargo = bin.join("cargo");
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([bin].into_iter().chain(env::split_paths(&inherited)))?;
    Ok(cmd!(
        sh,
        "{cargo} {subcommand} --release --manifest-path crates/isorand-kernels/Cargo.toml
            --target nvptx64-nvidia-cuda -Zbuild-std=core --target-dir target/kernels"
    )
    .env("PATH", path)
    .env("RUSTC_BOOTSTRAP", "1")
    .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=sm_75")
    .env_remove("CARGO")
    .env_remove("RUSTC")
    .env_remove("LD_LIBRARY_PATH"))
}

/// Installs it, from conda-forge if `micromamba` is at hand and through `rustup` otherwise, and
/// returns the folder of its programs.
fn install(sh: &Shell) -> Result<PathBuf> {
    let prefix = sh.current_dir().join(format!("target/rust-{VERSION}"));
    if prefix.join("bin/cargo").exists() {
        return Ok(prefix.join("bin"));
    }
    if cmd!(sh, "micromamba --version").read().is_ok() {
        cmd!(
            sh,
            "micromamba create -y -q -p {prefix} -c conda-forge rust={VERSION} rust-src={VERSION}"
        )
        .run()?;
        return Ok(prefix.join("bin"));
    }
    let components = "clippy,rust-src,llvm-tools,llvm-bitcode-linker";
    cmd!(sh, "rustup toolchain install {VERSION} --profile minimal --component {components}")
        .run()
        .context("the kernels need rustup or micromamba to fetch their compiler")?;
    let sysroot = cmd!(sh, "rustup run {VERSION} rustc --print sysroot").read()?;
    Ok(PathBuf::from(sysroot).join("bin"))
}
