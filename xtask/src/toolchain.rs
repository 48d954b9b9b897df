//! Rust toolchains other than the one that runs this program.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

pub struct Toolchain {
    version: &'static str,
    /// What it needs beyond the compiler, as a conda-forge package and as rustup's options.
    conda_package: &'static str,
    rustup_options: [&'static str; 2],
}

/// Pinned, since another version would emit different PTX.
pub const KERNELS: Toolchain = Toolchain {
    version: "1.96.0",
    conda_package: "rust-src",
    rustup_options: ["--component", "clippy,rust-src,llvm-tools,llvm-bitcode-linker"],
};

pub const AARCH64: Toolchain = Toolchain {
    version: "1.94.0",
    conda_package: "rust-std-aarch64-unknown-linux-gnu",
    rustup_options: ["--target", "aarch64-unknown-linux-gnu"],
};

/// `cargo <subcommand>` on the kernel crate, for the GPU.
pub fn kernel_cargo<'a>(sh: &'a Shell, subcommand: &str) -> Result<Cmd<'a>> {
    let options = "--release --manifest-path crates/isorand-kernels/Cargo.toml \
                   --target nvptx64-nvidia-cuda -Zbuild-std=core --target-dir target/kernels";
    let cargo = KERNELS.cargo(sh)?.arg(subcommand).args(options.split(' '));
    Ok(cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=sm_75"))
}

impl Toolchain {
    /// Its `cargo`, clear of what the outer cargo put in the environment.
    pub fn cargo<'a>(&self, sh: &'a Shell) -> Result<Cmd<'a>> {
        let bin = self.install(sh)?;
        let cargo = sh.cmd(bin.join("cargo"));
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin].into_iter().chain(env::split_paths(&inherited)))?;
        Ok(cargo
            .env("PATH", path)
            .env_remove("CARGO")
            .env_remove("RUSTC")
            .env_remove("LD_LIBRARY_PATH"))
    }

    /// Installs it, from conda-forge if `micromamba` is at hand and through `rustup` otherwise,
    /// and returns the folder of its programs.
    fn install(&self, sh: &Shell) -> Result<PathBuf> {
        let Self { version, conda_package, rustup_options } = self;
        let prefix = sh.current_dir().join(format!("target/rust-{version}"));
        if prefix.join("bin/cargo").exists() {
            return Ok(prefix.join("bin"));
        }
        if cmd!(sh, "micromamba --version").read().is_ok() {
            cmd!(sh, "micromamba create -y -q -p {prefix} -c conda-forge rust={version} {conda_package}={version}")
                .run()?;
            return Ok(prefix.join("bin"));
        }
        cmd!(sh, "rustup toolchain install {version} --profile minimal {rustup_options...}")
            .run()
            .with_context(|| format!("Rust {version} is needed, through rustup or micromamba"))?;
        let sysroot = cmd!(sh, "rustup run {version} rustc --print sysroot").read()?;
        Ok(PathBuf::from(sysroot).join("bin"))
    }
}
