//! Builds the wheel and the sdist, and tries each way of installing outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::python;

const PROGRAM: &str = "
import isorand, os
assert isorand.default_rng(0).bits() == 0x6627E8D5
for name in ('include/isorand.cuh', 'device_functions.json', 'py.typed', '_native.pyi'):
    assert os.path.exists(os.path.join(os.path.dirname(isorand.__file__), name)), name
";

pub fn run(sh: &Shell) -> Result<()> {
    let root = sh.current_dir();
    let wheel = build(sh, &["build", "--release"], &root.join("dist/wheel"))?;
    let sdist = build(sh, &["sdist"], &root.join("dist/sdist"))?;
    let git_url = format!("git+file://{}", root.display());

    for source in [wheel.as_os_str(), sdist.as_os_str(), git_url.as_ref()] {
        let elsewhere = sh.create_temp_dir()?;
        let _outside = sh.push_dir(elsewhere.path());
        cmd!(sh, "python3 -m venv venv").run()?;
        let bin = elsewhere.path().join("venv/bin");
        cmd!(sh, "{bin}/pip install --quiet {source}")
            .env("CARGO_TARGET_DIR", root.join("target/installs"))
            .run()?;
        cmd!(sh, "{bin}/python -c {PROGRAM}").quiet().run()?;
        let printed = cmd!(sh, "{bin}/isorand pi").read()?;
        ensure!(printed.starts_with("π ≈ 3.141673"), "the installed command printed {printed}");
    }
    println!("The wheel, the sdist and the last commit each install and run.");
    Ok(())
}

/// Runs a maturin command that makes one file, and returns that file.
pub fn build(sh: &Shell, command: &[&str], folder: &Path) -> Result<PathBuf> {
    let python = python::with_group(sh, "build")?;
    sh.remove_path(folder)?;
    cmd!(sh, "{python} -m maturin {command...} --out {folder}").run()?;
    sh.read_dir(folder)?.pop().context("maturin made no file")
}
