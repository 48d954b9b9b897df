//! The stream that the options name.

use anyhow::{Context, Result, bail};
use isorand::catalog::AnySampler;
use isorand::{Device, EngineName, Generator, Sequence, Start};

use super::Arguments;

pub enum Source {
    Addressed(Generator),
    Classic(Sequence),
}

impl Source {
    /// Also returns the seed, if it was left to chance.
    pub fn new(arguments: &Arguments) -> Result<(Self, Option<u64>)> {
        let Arguments { engine, seed, ref state, subsequence, position, .. } = *arguments;
        let mut random_seed = None;
        let start = match (seed, state) {
            (Some(_), Some(_)) => bail!("give either --seed or --state"),
            (Some(seed), None) => Start::Seed(seed),
            (None, Some(words)) => Start::State(words.clone()),
            (None, None) => {
                let bits = getrandom::u64().context("cannot get a random seed")?;
                Start::Seed(
                    *random_seed.insert(bits >> (64 - engine.map_or(64, EngineName::seed_bits))),
                )
            }
        };
        let source = match (engine, start) {
            (Some(engine), start) => {
                let mut sequence = Sequence::with_subsequence(engine, start, subsequence)?;
                sequence.set_position(position.into())?;
                Self::Classic(sequence)
            }
            (None, Start::Seed(seed)) => {
                let mut rng = Generator::with_subsequence(seed, subsequence);
                rng.set_position(position.into())?;
                Self::Addressed(rng)
            }
            (None, Start::State(_)) => {
                bail!("--state is a classic engine's: name one with --engine")
            }
        };
        Ok((source, random_seed))
    }

    /// How many values there are before the stream's end, if that many can be counted.
    pub fn values_left(&self, sampler: &dyn AnySampler) -> Result<u64> {
        let left = match self {
            Self::Addressed(rng) => (1 << 64) - rng.position(),
            Self::Classic(sequence) => {
                (sequence.end() - sequence.position())
                    / u128::from(sequence.words_per_value(sampler)?)
            }
        };
        Ok(left.try_into().unwrap_or(u64::MAX))
    }

    /// Refuses, with the reason, more values than are left.
    pub fn ensure_has(&self, sampler: &dyn AnySampler, count: u64) -> isorand::Result<()> {
        match self {
            Self::Addressed(rng) => rng.clone().advance(count.into()),
            Self::Classic(sequence) => {
                let words = u128::from(sequence.words_per_value(sampler)?);
                sequence.clone().advance(words * u128::from(count))
            }
        }
    }

    pub fn fill(
        &mut self,
        device: &Device,
        sampler: &dyn AnySampler,
        out: &mut [u8],
    ) -> isorand::Result<()> {
        match self {
            Self::Addressed(rng) => {
                let len = out.len() / sampler.dtype().size();
                rng.draw(len as u64, |address| sampler.fill_bytes(device, address, out))
            }
            Self::Classic(sequence) => sequence.fill_bytes(device, sampler, out),
        }
    }
}
