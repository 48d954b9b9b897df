//! Packages the crates, the wheel and the sdist, and tries each way of installing outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::python;

const PROGRAM: &str = "
import isorand, os
assert isorand.default_rng(0).bits() == 0x6627E8D5
for name in ('include/isorand.cuh', 'device_functions.json', 'py.typed', '_native.pyi'):
    assert os.path.exists(os.path.join(os.path.dirname(isorand.__file__), name)), name
";

pub fn run(sh: &Shell, slow: bool) -> Result<()> {
    let root = sh.current_dir();
    find_pi(cmd!(sh, "cargo run --release -- pi"))?;
    let crates = ["isorand-core", "isorand", "isorand-cli"].map(|name| format!("--package={name}"));
    let unbuilt = (!slow).then_some("--no-verify");
    cmd!(sh, "cargo package --allow-dirty {unbuilt...} {crates...}").run()?;
    let wheel = build(sh, &["build", "--release"], &root.join("dist/wheel"))?;
    let sdist = build(sh, &["sdist"], &root.join("dist/sdist"))?;
    let (repository, builds) = (format!("file://{}", root.display()), root.join("target/installs"));
    let git_url = format!("git+{repository}");
    let _builds = sh.push_env("CARGO_TARGET_DIR", builds);

    for source in [wheel.as_os_str(), sdist.as_os_str(), git_url.as_ref()] {
        let elsewhere = sh.create_temp_dir()?;
        let _outside = sh.push_dir(elsewhere.path());
        cmd!(sh, "python3 -m venv venv").run()?;
        let bin = elsewhere.path().join("venv/bin");
        cmd!(sh, "{bin}/pip install --quiet {source}").run()?;
        cmd!(sh, "{bin}/python -c {PROGRAM}").quiet().run()?;
        find_pi(cmd!(sh, "{bin}/isorand pi"))?;
    }

    if slow {
        let elsewhere = sh.create_temp_dir()?;
        let _outside = sh.push_dir(elsewhere.path());
        cmd!(sh, "cargo install --quiet --git {repository} isorand-cli --root .").run()?;
        find_pi(sh.cmd(elsewhere.path().join("bin/isorand")).arg("pi"))?;
    }
    println!("The crates package, and the wheel, the sdist and the last commit install and run.");
    Ok(())
}

fn find_pi(command: Cmd) -> Result<()> {
    let printed = command.read()?;
    ensure!(printed.starts_with("π ≈ 3.141673"), "`{command}` printed {printed}");
    Ok(())
}

/// Runs a maturin command that makes one file, and returns that file.
pub fn build(sh: &Shell, command: &[&str], folder: &Path) -> Result<PathBuf> {
    let python = python::with_group(sh, "build")?;
    sh.remove_path(folder)?;
    cmd!(sh, "{python} -m maturin {command...} --out {folder}").run()?;
    sh.read_dir(folder)?.pop().context("maturin made no file")
}
