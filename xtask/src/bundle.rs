//! Gathers stripped programs and the wheel in one folder, for a GPU machine with no Rust.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{examples, package, ptx};

const BUNDLE: &str = "dist/bundle";
/// The Python tests and benchmarks, and what they read.
const PYTHON_SIDE: [&str; 9] = [
    "README.md",
    "benches",
    "crates/isorand-core/src/distributions",
    "crates/isorand/known_answers.json",
    "docs",
    "examples",
    "pyproject.toml",
    "scripts",
    "tests",
];

pub fn run(sh: &Shell) -> Result<()> {
    sh.remove_path(BUNDLE)?;
    let bundle = sh.create_dir(BUNDLE)?;
    sh.copy_file("xtask/run-bundle.sh", bundle.join("run"))?;

    let programs = "build --release --package isorand-cli --package isorand-bench";
    // Unit tests, whose kind is their crate's, need no GPU.
    let tests = "test --workspace --no-run";
    for (task, wanted_kind, prefix) in [(programs, "bin", ""), (tests, "test", "test-")] {
        let task = task.split(' ');
        let messages =
            cmd!(sh, "cargo {task...} --message-format json-render-diagnostics").read()?;
        for line in messages.lines() {
            let message: Value = serde_json::from_str(line)?;
            let (kind, name) = (&message["target"]["kind"][0], &message["target"]["name"]);
            if let Some(built) = message["executable"].as_str().filter(|_| kind == wanted_kind) {
                let name = name.as_str().context("cargo names its targets")?;
                let copy = bundle.join(format!("{prefix}{name}"));
                cmd!(sh, "strip {built} -o {copy}").quiet().run()?;
            }
        }
    }
    sh.write_file(bundle.join("kernels.txt"), working_kernels(sh)?)?;
    let example = examples::build(sh)?;
    cmd!(sh, "strip {example} -o {bundle}/rust-kernel").quiet().run()?;

    package::build(sh, &["build", "--release"], &bundle.join("wheel"))?;
    for path in cmd!(sh, "git ls-files {PYTHON_SIDE...}").read()?.lines() {
        sh.write_file(bundle.join(path), sh.read_binary_file(path)?)?;
    }
    println!("Copy {BUNDLE} to the GPU machine and start its `run`.");
    Ok(())
}

/// A line for each kernel, but for the checks of samplers that have no parameters, which are empty.
fn working_kernels(sh: &Shell) -> Result<String> {
    let files = sh.read_dir(ptx::MODULES)?;
    let working = cmd!(sh, "grep --files-with-matches ld.param {files...}").quiet().read()?;
    let names = working.lines().filter_map(|path| Path::new(path).file_stem());
    Ok(names.map(|name| format!("{}\n", name.display())).collect())
}
