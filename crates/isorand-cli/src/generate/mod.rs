//! `isorand generate`.

mod arrays;
mod distribution;
mod format;
mod output;
mod plan;
mod source;

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use isorand::{Device, Dtype, EngineName};

use crate::console::{Progress, note};
use crate::{device, numbers};
use arrays::ArrayDraw;
use distribution::Distribution;
use format::Format;
use output::Output;
use plan::Plan;
use source::Source;

/// Values made and written at a time: all the memory that a run needs, if it is divisible.
const CHUNK_LEN: usize = 1 << 19;

#[derive(clap::Args)]
#[command(subcommand_value_name = "DISTRIBUTION", subcommand_help_heading = "Distributions")]
#[command(disable_help_subcommand = true, mut_args = |arg| arg.global(true).allow_negative_numbers(true))]
pub struct Arguments {
    #[command(subcommand)]
    request: Request,
    /// How many values, or rows of them [default: 1; for `permutation`, all; for `bits`, raw words
    /// until the pipe closes]
    #[arg(short = 'n', long, value_parser = numbers::count)]
    count: Option<NonZeroU64>,
    /// The seed [default: a random one, shown on standard error]
    #[arg(long, value_parser = numbers::whole)]
    seed: Option<u64>,
    /// Which of the seed's independent streams
    #[arg(long, default_value = "0", value_parser = numbers::whole)]
    subsequence: u64,
    /// The first value's position in that stream; with --engine, in raw words; for `sobol`, in
    /// points
    #[arg(long, default_value = "0", value_parser = numbers::whole)]
    position: u64,
    /// A classic engine, in its own serial order: xoroshiro128p, xorshift128, lcg, xorwow,
    /// mt19937, mrg32k3a or philox
    #[arg(long)]
    engine: Option<EngineName>,
    /// The engine's state, in place of a seed
    #[arg(long, value_name = "WORD,...", value_delimiter = ',', value_parser = numbers::whole)]
    state: Option<Vec<u64>>,
    /// f64, f32, f16, bf16, i8 to i64, u8 to u64, or bool [default: f64 or i64; for `bernoulli`,
    /// bool; for `bits`, the engine's raw word]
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

#[derive(clap::Subcommand)]
enum Request {
    #[command(flatten)]
    Distribution(Distribution),
    #[command(flatten)]
    Array(ArrayDraw),
    /// Rows of Sobol's quasirandom points in [0, 1), scrambled by the seed
    Sobol {
        /// The number of dimensions, up to 21201
        #[arg(long, value_name = "INTEGER", value_parser = numbers::whole)]
        d: u64,
        /// Do not scramble them
        #[arg(long)]
        plain: bool,
        /// Turn them into standard normals
        #[arg(long)]
        normal: bool,
    },
}

impl Arguments {
    /// The count, if it is given or the request has one of its own.
    fn count(&self) -> Option<u64> {
        let whole = match self.request {
            Request::Array(ArrayDraw::Permutation { n }) => Some(n),
            _ => None,
        };
        self.count.or(whole).map(NonZeroU64::get)
    }

    /// The file to write, unless that is standard output.
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (source, random_seed) = Source::new(arguments)?;
    let mut output = Output::open(arguments.path())?;
    let Plan { count, is_endless, format, header } = Plan::new(arguments, &source, &output)?;
    let chunk = Chunk::for_run(&source, count)?;

    let chosen = arguments.device.open()?;
    chosen.announce();
    if let Some(seed) = random_seed {
        note!("seed: {seed}");
    }

    let progress = (!is_endless && !output.is_terminal()).then(|| Progress::new(count));
    output.write(&header)?;
    Run { device: &chosen.device, source, count, format, progress }.write(chunk, &mut output)?;
    if is_endless {
        note!("the stream has ended: any more would repeat it");
    }
    output.finish()
}

/// Plans a run as if to standard output, and makes its first values but writes nothing.
pub fn rehearse(arguments: &Arguments) -> Result<()> {
    let mut source = Source::new(arguments)?.0;
    let Plan { count, format, .. } = Plan::new(arguments, &source, &Output::open(None)?)?;
    let shape = source.shape();
    let mut chunk = Chunk::for_run(&source, count.min(100))?;
    let values = &mut bytemuck::cast_slice_mut(&mut chunk.aligned)[..chunk.draws * shape.bytes()];
    source.fill(&Device::default(), values)?;
    format.encode(shape, values);
    Ok(())
}

/// Room for the draws that are made at one time.
struct Chunk {
    draws: usize,
    aligned: Vec<u64>,
}

impl Chunk {
    fn for_run(source: &Source, count: u64) -> Result<Self> {
        let shape = source.shape();
        let most = if source.is_divisible() { CHUNK_LEN / shape.width() } else { usize::MAX };
        let draws = count.min(most as u64).max(1) as usize;
        let (mut aligned, words) = (Vec::new(), draws.saturating_mul(shape.bytes()).div_ceil(8));
        ensure!(aligned.try_reserve_exact(words).is_ok(), "not enough memory for {draws} values");
        aligned.resize(words, 0);
        Ok(Self { draws, aligned })
    }
}

struct Run<'a> {
    device: &'a Device,
    source: Source,
    count: u64,
    format: Format,
    progress: Option<Progress>,
}

impl Run<'_> {
    fn write(mut self, mut chunk: Chunk, output: &mut Output) -> Result<()> {
        let shape = self.source.shape();
        for done in (0..self.count).step_by(chunk.draws) {
            let draws = (self.count - done).min(chunk.draws as u64) as usize;
            let values = &mut bytemuck::cast_slice_mut(&mut chunk.aligned)[..draws * shape.bytes()];
            self.source.fill(self.device, values)?;
            for part in values.chunks(CHUNK_LEN * shape.bytes()) {
                for piece in self.format.encode(shape, part) {
                    output.write(&piece)?;
                }
                if let Some(progress) = &mut self.progress {
                    progress.advance((part.len() / shape.bytes()) as u64);
                }
            }
        }
        Ok(())
    }
}
