//! Runs each fuzz target, starting from the saved checkpoints and from some commands.

use anyhow::Result;
use xshell::{Shell, cmd};

const WORK: &str = "target/fuzz";

pub fn run(sh: &Shell, seconds: u32) -> Result<()> {
    cmd!(sh, "cargo install --quiet --locked --root {WORK} cargo-fuzz --version ^0.13").run()?;
    let work = sh.current_dir().join(WORK);
    for (number, line) in sh.read_file("fuzz/commands.txt")?.lines().enumerate() {
        sh.write_file(work.join(format!("command/{number}")), line)?;
    }
    let checkpoints = sh.create_dir(work.join("checkpoint"))?;
    for file in sh.read_dir("tests/vectors/checkpoints/1")? {
        sh.copy_file(file, &checkpoints)?;
    }
    // The other sanitizers need a nightly compiler. Overflows and debug assertions are checked.
    let options = "--sanitizer none --release --debug-assertions --codegen-units 16".split(' ');
    for target in ["checkpoint", "command"] {
        let (options, limit) = (options.clone(), format!("-max_total_time={seconds}"));
        cmd!(sh, "{work}/bin/cargo-fuzz run {options...} --target-dir {work} {target}")
            .arg(work.join(target))
            .args(["--", &limit, "-timeout=20", "-max_len=400"])
            .run()?;
    }
    Ok(())
}
