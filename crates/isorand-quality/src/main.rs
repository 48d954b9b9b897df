//! Runs a TestU01 battery test by test, and keeps each result, so that a run can be resumed.

mod record;
mod source;
mod testu01;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Instant;
use std::{env, thread};

use anyhow::{Result, bail, ensure};
use clap::{Parser, ValueEnum};

use record::{Record, Verdict};
use source::Source;
use testu01::Battery;

/// Runs a TestU01 battery (Debian's libtestu01-0-dev) test by test. Stop it at any time; the same
/// command resumes it.
#[derive(Parser)]
#[command(bin_name = "cargo xtask quality")]
struct Arguments {
    battery: Battery,
    source: Source,
    /// Test each word's bits from the lowest up
    #[arg(long)]
    reversed: bool,
    /// Tests to run at once [default: one a core]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
    /// Where the results are kept
    #[arg(long, default_value = "docs/batteries")]
    results: PathBuf,
    /// Run one test with one seed. TestU01 keeps global state, so each gets a process of its own.
    #[arg(long, hide = true, num_args = 2)]
    only: Vec<u64>,
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no variant is skipped").get_name().into()
}

fn main() -> Result<()> {
    let Arguments { battery, source, reversed, jobs, results, only } = Arguments::parse();
    if let [test, seed] = only[..] {
        for (statistic, p) in testu01::run(battery, test as usize, source.words(seed, reversed)?)? {
            eprintln!("{p:e}\t{statistic}");
        }
        return Ok(());
    }

    let mut subject = vec![name(battery), name(source)];
    subject.extend(reversed.then(|| "--reversed".into()));
    let record = Record::open(&results.join(subject.join("-").replace("---", "-") + ".tsv"))?;
    let tests = Mutex::new(1..=battery.tests());
    let next_test = || tests.lock().expect("no job panics").next();
    let job = || std::iter::from_fn(next_test).try_for_each(|test| settle(&subject, test, &record));
    let jobs = jobs.map_or_else(thread::available_parallelism, Ok)?.get();
    thread::scope(|scope| {
        let jobs: Vec<_> = (0..jobs).map(|_| scope.spawn(job)).collect();
        jobs.into_iter().try_for_each(|job| job.join().expect("no job panics"))
    })?;

    let failed: Vec<_> =
        (1..=battery.tests()).filter(|&t| record.verdict(t) == Verdict::Failed).collect();
    ensure!(failed.is_empty(), "of {} tests, these failed: {failed:?}", battery.tests());
    println!("all {} tests passed", battery.tests());
    Ok(())
}

/// Runs a test on fresh data until it has a verdict. `subject` is the arguments that say what on.
fn settle(subject: &[String], test: usize, record: &Record) -> Result<()> {
    while let Verdict::Needs { attempt } = record.verdict(test) {
        let (seed, start) = (1000 * attempt + test, Instant::now());
        let output = Command::new(env::current_exe()?)
            .args(subject)
            .args(["--only".into(), test.to_string(), seed.to_string()])
            .stdout(Stdio::null())
            .output()?;
        let lines = String::from_utf8(output.stderr)?;
        if !output.status.success() || lines.is_empty() {
            bail!("test {test} did not finish ({}): {lines}", output.status);
        }
        record.add(test, attempt, seed, &lines)?;
        println!("test {test}: {:?} after {:.0?}", record.verdict(test), start.elapsed());
    }
    Ok(())
}
