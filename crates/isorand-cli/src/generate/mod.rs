//! `isorand generate`.

mod distribution;
mod format;
mod output;
mod source;

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use isorand::catalog::AnySampler;
use isorand::{Device, Dtype, EngineName};

use crate::console::{Progress, note};
use crate::{device, numbers};
use distribution::Distribution;
use format::Format;
use output::Output;
use source::Source;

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
    /// The first value's position in that stream; with --engine, in raw words
    #[arg(long, default_value = "0", value_parser = numbers::whole)]
    position: u64,
    /// A classic engine, in its own serial order: xoroshiro128p, xorshift128, lcg, xorwow,
    /// mt19937, mrg32k3a or philox
    #[arg(long)]
    engine: Option<EngineName>,
    /// The engine's state, in place of a seed
    #[arg(long, value_name = "WORD,...", value_delimiter = ',', value_parser = numbers::whole)]
    state: Option<Vec<u64>>,
    /// f32, f64, u32 or u64 [default: f64; for `bits`, the engine's raw word]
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
    let name = arguments.distribution.name;
    let dtype = arguments.dtype.or(arguments.engine.and_then(|engine| engine.default_dtype(name)));
    let sampler = arguments.distribution.sampler(dtype)?;
    let (source, random_seed) = Source::new(arguments)?;
    let path = arguments.output.as_deref().filter(|path| *path != "-");
    let mut output = Output::open(path)?;

    let endless = arguments.count.is_none() && name == "bits";
    let needs_count = output.is_named_file() || endless && output.is_file();
    ensure!(arguments.count.is_some() || !needs_count, "writing a file needs a count: give -n");
    let unless_given = if endless { source.values_left(&*sampler)? } else { 1 };
    let count = arguments.count.map_or(unless_given, NonZeroU64::get);
    source.ensure_has(&*sampler, count)?;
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

    let chosen = arguments.device.open()?;
    chosen.announce();
    if let Some(seed) = random_seed {
        note!("seed: {seed}");
    }

    let progress = (!endless && !output.is_terminal()).then(|| Progress::new(count));
    Run { device: &chosen.device, sampler: &*sampler, source, count, format, progress }
        .write(&mut output)?;
    if endless {
        note!("the stream has ended: any more would repeat it");
    }
    output.finish()
}

struct Run<'a> {
    device: &'a Device,
    sampler: &'a dyn AnySampler,
    source: Source,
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
            self.source.fill(self.device, self.sampler, values)?;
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
