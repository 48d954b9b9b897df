//! The `isorand` command, as a library, so that the Python package can offer it too.

mod check;
mod console;
mod device;
mod generate;
mod info;
mod numbers;
mod pi;

use std::ffi::OsString;
use std::io;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

use console::note;

/// Random numbers from a CUDA GPU or a CPU, with the same bits on both
#[derive(Parser)]
#[command(name = "isorand", bin_name = "isorand", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Estimate π as the example in Numba's documentation does
    Pi(pi::Arguments),
    /// Write random numbers to a file or a pipe
    Generate(generate::Arguments),
    /// List the devices, and say why a GPU is not usable
    Info,
    /// Hold every device of this machine to the known answers
    Check,
}

/// Runs the command with these arguments, the program's name first, and returns its exit status:
/// 0, 1 for a failure, or 2 for arguments that could not be read.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(error) => return report_usage(&error),
    };
    let result = match command {
        Command::Pi(arguments) => pi::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Info => info::run(),
        Command::Check => check::run(),
    };
    match result {
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            note!("error: {error:#}");
            1
        }
    }
}

/// For fuzzing: reads `generate`'s arguments and makes its first values, but writes nothing.
#[doc(hidden)]
pub fn rehearse<'a>(arguments: impl IntoIterator<Item = &'a str>) {
    if let Ok(Arguments { command: Command::Generate(own) }) = Arguments::try_parse_from(arguments)
    {
        let _ = generate::rehearse(&own);
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints help as it is, and a mistake as one line.
fn report_usage(error: &clap::Error) -> u8 {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let _ = error.print();
    } else {
        let text = error.to_string();
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let cause =
            lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        note!("{}", cause.collect::<Vec<_>>().join(" ").replace(" tip:", "; tip:"));
    }
    error.exit_code() as u8
}
