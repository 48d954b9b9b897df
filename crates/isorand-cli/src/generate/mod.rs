//! `isorand generate`.

mod distribution;
mod format;
mod output;

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use isorand::catalog::AnySampler;
use isorand::{Device, Dtype, Generator};

use crate::console::{Progress, note};
use crate::{device, numbers};
use distribution::Distribution;
use format::Format;
use output::Output;

/// Values made and written at a time: all the memory that a run needs.
const CHUNK_LEN: usize = 1 << 19;

#[derive(clap::Args)]
#[command(subcommand_value_name = "DISTRIBUTION", subcommand_help_heading = "Distributions")]
#[command(disable_help_subcommand = true, mut_args = |arg| arg.global(true).allow_negative_numbers(true))]
pub struct Arguments {
    #[command(subcommand)]
    distribution: Distribution,
    /// How many values [default: 1; for `bits`, raw words until the pipe closes]
    #[arg(short = 'n', long, value_parser = numbers::count)]
    count: Option<NonZeroU64>,
    /// The seed [default: a random one, shown on standard error]
    #[arg(long, value_parser = numbers::whole)]
    seed: Option<u64>,
    /// Which of the seed's independent streams
    #[arg(long, default_value = "0", value_parser = numbers::whole)]
    subsequence: u64,
    /// The first value's position in that stream
    #[arg(long, default_value = "0", value_parser = numbers::whole)]
    position: u64,
    /// f32, f64, u32 or u64 [default: f64; for `bits`, u32]
    #[arg(long)]
    dtype: Option<Dtype>,
    /// auto, cpu, cuda or cuda:N
    #[arg(long, default_value = "auto")]
    device: device::Choice,
    /// The file to write: .npy, .csv or .bin [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, whatever the file is called [default on standard output: csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let sampler = arguments.distribution.sampler(arguments.dtype)?;
    let path = arguments.output.as_deref().filter(|path| *path != "-");
    let mut output = Output::open(path)?;

    let endless = arguments.count.is_none() && arguments.distribution.name == "bits";
    let needs_count = output.is_named_file() || endless && output.is_file();
    ensure!(arguments.count.is_some() || !needs_count, "writing a file needs a count: give -n");
    let count =
        arguments.count.map_or(if endless { !arguments.position } else { 1 }, NonZeroU64::get);
    let format = match (arguments.format, path) {
        (Some(format), _) => format,
        (None, _) if endless => Format::Bin,
        (None, Some(path)) if output.is_named_file() || path.extension().is_some() => {
            Format::of(path)?
        }
        (None, _) => Format::Csv,
    };
    ensure!(
        format == Format::Csv || !output.is_terminal(),
        "raw bytes are not written to a terminal: pipe them, or give -n and no --format for text"
    );
    output.ensure_room(format.least_bytes(sampler.dtype(), count))?;

    let seed =
        arguments.seed.map_or_else(getrandom::u64, Ok).context("cannot get a random seed")?;
    let mut rng = Generator::with_subsequence(seed, arguments.subsequence);
    rng.set_position(arguments.position.into())?;
    rng.clone().advance(count.into())?;
    let chosen = arguments.device.open()?;
    chosen.announce();
    if arguments.seed.is_none() {
        note!("seed: {seed}");
    }

    let progress = (!endless && !output.is_terminal()).then(|| Progress::new(count));
    Run { device: &chosen.device, sampler: &*sampler, rng, count, format, progress }
        .write(&mut output)?;
    output.finish()
}

struct Run<'a> {
    device: &'a Device,
    sampler: &'a dyn AnySampler,
    rng: Generator,
    count: u64,
    format: Format,
    progress: Option<Progress>,
}

impl Run<'_> {
    fn write(mut self, output: &mut Output) -> Result<()> {
        let dtype = self.sampler.dtype();
        output.write(&self.format.header(dtype, self.count)?)?;
        let mut aligned = vec![0u64; CHUNK_LEN];
        for done in (0..self.count).step_by(CHUNK_LEN) {
            let len = (self.count - done).min(CHUNK_LEN as u64);
            let values = &mut bytemuck::cast_slice_mut(&mut aligned)[..len as usize * dtype.size()];
            self.rng.draw(len, |address| self.sampler.fill_bytes(self.device, address, values))?;
            for piece in self.format.encode(dtype, values) {
                output.write(&piece)?;
            }
            if let Some(progress) = &mut self.progress {
                progress.advance(len);
            }
        }
        Ok(())
    }
}
