//! The stream that the options name, and what is drawn from it.

use anyhow::{Context, Result, bail, ensure};
use isorand::catalog::AnySampler;
use isorand::{Address, Device, Dtype, EngineName, Generator, Sequence, Sobol, Start};

use super::{Arguments, Request};

pub enum Source {
    Addressed(Generator, Box<dyn AnySampler>),
    Classic(Sequence, Box<dyn AnySampler>),
    Sobol { sobol: Sobol, dtype: Dtype, is_normal: bool },
}

/// What one draw is.
#[derive(Clone, Copy)]
pub struct Shape {
    pub dtype: Dtype,
    /// How many values, if it is a row of them.
    pub row_len: Option<u64>,
}

impl Shape {
    pub fn width(self) -> usize {
        self.row_len.unwrap_or(1) as usize
    }

    pub fn bytes(self) -> usize {
        self.width() * self.dtype.size()
    }
}

impl Source {
    /// Also returns the seed, if it was left to chance.
    pub fn new(arguments: &Arguments) -> Result<(Self, Option<u64>)> {
        let Arguments { engine, seed, ref state, subsequence, position, dtype, .. } = *arguments;
        let mut random_seed = None;
        let mut seed_or_random = || -> Result<u64> {
            if let Some(seed) = seed {
                return Ok(seed);
            }
            let bits = getrandom::u64().context("cannot get a random seed")?;
            Ok(*random_seed.insert(bits >> (64 - engine.map_or(64, EngineName::seed_bits))))
        };
        let sampler = match arguments.request {
            Request::Distribution(ref distribution) => {
                let word = engine.and_then(|engine| engine.default_dtype(distribution.name));
                distribution.sampler(dtype.or(word))?
            }
            Request::Array(ref draw) => draw.sampler(dtype, arguments.count().unwrap_or(1))?,
            Request::Sobol { d, plain, normal } => {
                ensure!(
                    engine.is_none() && state.is_none() && subsequence == 0,
                    "sobol takes no --engine, --state or --subsequence"
                );
                ensure!(
                    !plain || seed.is_none(),
                    "plain points have no seed: drop --plain or --seed"
                );
                let seed = (!plain).then(seed_or_random).transpose()?;
                let mut sobol = Sobol::new(d.try_into().unwrap_or(usize::MAX), seed)?;
                sobol.set_position(position.into())?;
                let dtype = dtype.unwrap_or(Dtype::F64);
                return Ok((Self::Sobol { sobol, dtype, is_normal: normal }, random_seed));
            }
        };
        let start = match state {
            Some(_) if seed.is_some() => bail!("give either --seed or --state"),
            Some(words) => Start::State(words.clone()),
            None => Start::Seed(seed_or_random()?),
        };
        let source = match (engine, start) {
            (Some(engine), start) => {
                let mut sequence = Sequence::with_subsequence(engine, start, subsequence)?;
                sequence.set_position(position.into())?;
                Self::Classic(sequence, sampler)
            }
            (None, Start::Seed(seed)) => {
                let mut rng = Generator::with_subsequence(seed, subsequence);
                rng.set_position(position.into())?;
                Self::Addressed(rng, sampler)
            }
            (None, Start::State(_)) => {
                bail!("--state is a classic engine's: name one with --engine")
            }
        };
        Ok((source, random_seed))
    }

    pub fn shape(&self) -> Shape {
        match self {
            Self::Addressed(_, sampler) | Self::Classic(_, sampler) => {
                Shape { dtype: sampler.dtype(), row_len: sampler.row_len() }
            }
            Self::Sobol { sobol, dtype, .. } => {
                Shape { dtype: *dtype, row_len: Some(sobol.dimensions() as u64) }
            }
        }
    }

    /// Whether the draws can be made a few at a time.
    pub fn is_divisible(&self) -> bool {
        !matches!(self, Self::Addressed(_, sampler) if !sampler.is_divisible())
    }

    /// How many draws there are before the stream's end, if that many can be counted.
    pub fn draws_left(&self) -> Result<u64> {
        let left = match self {
            Self::Addressed(rng, _) => ((1 << 64) - rng.position()) / self.shape().width() as u128,
            Self::Classic(sequence, sampler) => {
                (sequence.end() - sequence.position())
                    / u128::from(sequence.words_per_value(&**sampler)?)
            }
            Self::Sobol { sobol, .. } => (1 << 64) - sobol.position(),
        };
        Ok(left.try_into().unwrap_or(u64::MAX))
    }

    /// Refuses, with the reason, more draws than are left.
    pub fn ensure_has(&self, count: u64) -> isorand::Result<()> {
        match self {
            Self::Addressed(rng, _) => {
                rng.clone().advance(u128::from(count) * self.shape().width() as u128)
            }
            Self::Classic(sequence, sampler) => {
                let words = u128::from(sequence.words_per_value(&**sampler)?);
                sequence.clone().advance(words * u128::from(count))
            }
            Self::Sobol { sobol, dtype, .. } => {
                sobol.clone().draw(count, *dtype, false, |_| Ok(()))
            }
        }
    }

    /// Fills `out` with whole draws.
    pub fn fill(&mut self, device: &Device, out: &mut [u8]) -> isorand::Result<()> {
        let shape = self.shape();
        match self {
            Self::Addressed(rng, sampler) => {
                let len = out.len() / shape.dtype.size();
                rng.draw(len as u64, |address| sampler.fill_bytes(device, address, out))
            }
            Self::Classic(sequence, sampler) => sequence.fill_bytes(device, &**sampler, out),
            Self::Sobol { sobol, dtype, is_normal } => {
                sobol.draw((out.len() / shape.bytes()) as u64, *dtype, *is_normal, |sampler| {
                    sampler.fill_bytes(device, Address::default(), out)
                })
            }
        }
    }
}
