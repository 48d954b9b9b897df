//! The project's build, test and benchmark tasks.

mod bundle;
mod derived;
mod emulate;
mod examples;
mod exporter;
mod fuzz;
mod hosts;
mod lint;
mod package;
mod ptx;
mod python;
mod shorten;
mod test;
mod toolchain;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the tests; those that need a GPU are skipped if there is none
    Test {
        /// Also run the tests that take minutes or 17 GB of memory
        #[arg(long)]
        slow: bool,
    },
    /// Run rustfmt, clippy, rustdoc, ruff and mypy
    Lint,
    /// Compile the kernels and the device functions to the committed PTX
    Ptx {
        /// Change nothing; fail if the committed PTX differs or ptxas refuses it
        #[arg(long)]
        check: bool,
    },
    /// Run the known answers on aarch64 and on a processor without FMA, under QEMU
    Emulate,
    /// Package the crates, the wheel and the sdist, and try each way of installing
    Package {
        /// Also build each crate from its package, and try `cargo install --git`
        #[arg(long)]
        slow: bool,
    },
    /// Time isorand beside its peers
    Bench {
        /// Only this part
        #[arg(value_parser = ["cpu", "gpu"])]
        part: Option<String>,
    },
    /// Run a TestU01 battery, or resume one: see `cargo xtask quality --help`
    #[command(disable_help_flag = true)]
    Quality {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Fuzz the checkpoint reader and the command's arguments
    Fuzz {
        /// How long to run each
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Put the tests and benchmarks in dist/bundle, for a GPU machine with no Rust
    Bundle,
}

fn main() -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the root"));
    match Task::parse() {
        Task::Test { slow } => test::run(&sh, slow),
        Task::Lint => lint::run(&sh),
        Task::Ptx { check } => ptx::run(&sh, check),
        Task::Emulate => emulate::run(&sh),
        Task::Package { slow } => package::run(&sh, slow),
        Task::Bench { part } => {
            let (part, python) = (part.as_deref(), python::with_package(&sh, "bench")?);
            cmd!(sh, "cargo run --release --package isorand-bench -- {part...}").run()?;
            Ok(cmd!(sh, "{python} benches/run.py {part...}").run()?)
        }
        Task::Quality { arguments } => {
            Ok(cmd!(sh, "cargo run --release --package isorand-quality -- {arguments...}").run()?)
        }
        Task::Fuzz { seconds } => fuzz::run(&sh, seconds),
        Task::Bundle => bundle::run(&sh),
    }
}
