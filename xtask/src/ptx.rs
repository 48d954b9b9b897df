//! Compiles the kernel crate and cuts its PTX into one module a kernel, so that the driver
//! compiles only the kernels that a program uses.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use xshell::{Shell, cmd};

use crate::shorten::shorten;
use crate::{derived, exporter, hosts, python, toolchain};

const BUILT: &str = "target/kernels/nvptx64-nvidia-cuda/release/isorand_kernels.ptx";
const MODULES: &str = "crates/isorand/ptx";
const GENERATED: &str = "Generated from crates/isorand-kernels by `cargo xtask ptx`: do not edit.";
const REMEDY: &str = "run `cargo xtask ptx` and commit the result";
/// The driver takes about a third of a second to compile a module of this size.
const MAX_MODULE_BYTES: usize = 100_000;
/// Every program that links the crate carries them all.
const MAX_TOTAL_BYTES: usize = 5_000_000;
/// A module is checked on its own target too.
const CHECKED_GPUS: [&str; 2] = ["sm_90", "sm_120"];
const NATIVE_BF16: &str = "cvt.rn.bf16";
const BF16_HEADER: &str = ".version 7.0\n.target sm_80\n.address_size 64\n";

pub fn run(sh: &Shell, check: bool) -> Result<()> {
    let tables = derived::source()?;
    if sh.read_file(derived::PATH)? != tables {
        ensure!(!check, "{} is not what the recurrences give; {REMEDY}", derived::PATH);
        sh.write_file(derived::PATH, tables)?;
    }
    toolchain::kernel_cargo(sh, "build")?.run()?;
    let ptx = sh.read_file(BUILT)?;
    let modules = modules(&ptx)?;
    let mut files = hosts::files(&exporter::export(&ptx)?)?;
    files.extend(modules.clone());
    if !check {
        sh.remove_path(MODULES)?;
        return files.iter().try_for_each(|(path, text)| Ok(sh.write_file(path, text)?));
    }

    ensure!(sh.read_dir(MODULES)?.len() == modules.len(), "{MODULES} has other kernels; {REMEDY}");
    for (path, text) in &files {
        let committed = sh.read_file(path).unwrap_or_default();
        ensure!(committed == *text, "{} is not what the source builds; {REMEDY}", path.display());
    }
    let (ptxas, scratch) = (python::cuda_tool(sh, "ptxas")?, sh.create_temp_dir()?);
    let cubin = scratch.path().join("kernel.cubin");
    for (path, text) in &modules {
        let oldest = if text.contains(NATIVE_BF16) { "sm_80" } else { "sm_75" };
        // A kernel that limits its registers has chosen to spill a few.
        let spills = (!text.contains(".maxnreg")).then_some("--warn-on-spills");
        for gpu in [oldest].iter().chain(&CHECKED_GPUS) {
            cmd!(sh, "{ptxas} --warning-as-error {spills...} -arch {gpu} {path} -o {cubin}")
                .quiet()
                .run()?;
        }
    }
    println!("{} files are what the source builds, and ptxas accepts them", files.len());
    Ok(())
}

fn modules(ptx: &str) -> Result<BTreeMap<PathBuf, String>> {
    let header = Regex::new(r"(?s)\.version .*?\.address_size 64\n")?;
    let header = header.find(ptx).context("the PTX has no header")?.as_str();
    let entry = Regex::new(r"(?s)\.visible \.entry (\w+)\(.*?\n\}\n")?;
    let modules: BTreeMap<_, _> = entry
        .captures_iter(ptx)
        .map(|found| {
            let (name, body) = (&found[1], shorten(&tidy(&found[0])?)?);
            ensure_self_contained(name, &body)?;
            // A line for each basic block, which saves a twenty-fifth.
            let body = body.replace(";\n", ";").replace(";$L", ";\n$L").replace("$L", "$");
            ensure!(body.len() < MAX_MODULE_BYTES, "{name} has {} bytes of PTX", body.len());
            let path = PathBuf::from(format!("{MODULES}/{name}.ptx"));
            let header = if body.contains(NATIVE_BF16) { BF16_HEADER } else { header };
            Ok((path, format!("// {GENERATED}\n{header}\n{body}")))
        })
        .collect::<Result<_>>()?;
    let total: usize = modules.values().map(String::len).sum();
    ensure!(total < MAX_TOTAL_BYTES, "the kernels have {total} bytes of PTX");
    Ok(modules)
}

/// Drops comments, spare blanks and the function's number in labels, so that one kernel's change shows in one file.
pub fn tidy(body: &str) -> Result<String> {
    let body = Regex::new(r"[ \t]*//.*")?.replace_all(body, "");
    let body = Regex::new(r"\$L__BB\d+_")?.replace_all(&body, "$$L");
    let body = Regex::new(r"[ \t]+")?.replace_all(&body, " ");
    Ok(body
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .flat_map(|line| [line, "\n"])
        .collect())
}

/// A call is a missed inlining or a panic, and local memory is an array that left the registers.
pub fn ensure_self_contained(name: &str, body: &str) -> Result<()> {
    let forbidden = Regex::new(r"(?m)^.*(\bcall\b|\.local\b|\btrap\b|anon_|_\$_).*$")?;
    let line = forbidden.find(body).map(|line| line.as_str().trim());
    ensure!(line.is_none(), "{name} does not stand alone: {}", line.unwrap_or_default());
    Ok(())
}
