//! The Python environment in `target/venv`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const VENV: &str = "target/venv";

/// Creates the environment if need be, installs a dependency group of `pyproject.toml` in it, and
/// returns its interpreter.
pub fn with_group(sh: &Shell, group: &str) -> Result<PathBuf> {
    let venv = sh.current_dir().join(VENV);
    let python = venv.join("bin/python");
    if !venv.join("bin/uv").exists() {
        cmd!(sh, "python3 -m venv {venv}").run().context("Python 3.10 or later is needed")?;
        cmd!(sh, "{python} -m pip install --quiet uv").run()?;
    }
    cmd!(sh, "{python} -m uv pip install --quiet --group {group}").run()?;
    Ok(python)
}

/// As [`with_group`], with the package built from this checkout and installed in place.
pub fn with_package(sh: &Shell, group: &str) -> Result<PathBuf> {
    with_group(sh, "build")?;
    let python = with_group(sh, group)?;
    let venv = sh.current_dir().join(VENV);
    // maturin installs a dependency group, which the pip in a new environment may be too old for.
    cmd!(sh, "{python} -m maturin develop --release --uv")
        .env("VIRTUAL_ENV", venv)
        .env_remove("CONDA_PREFIX")
        .run()?;
    Ok(python)
}

/// A program of the CUDA toolkit, from NVIDIA's wheels.
pub fn cuda_tool(sh: &Shell, name: &str) -> Result<PathBuf> {
    let python = with_group(sh, "cuda")?;
    let packages = cmd!(sh, "{python} -c 'import nvidia; print(nvidia.__path__[0])'").read()?;
    Ok(PathBuf::from(packages).join("cu13/bin").join(name))
}
