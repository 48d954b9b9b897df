//! Holds a device to `known_answers.json`, the one file that every back end runs.
//!
//! `scripts/known_answers.py` writes that file from Random123, cuRAND, Numba, NumPy, glibc and
//! a separate implementation of the stream's specification.

mod arrays;
mod engines;
mod rng;

use std::fmt::Debug;

use isorand_core::distributions::Given;
use isorand_core::engines::Xoroshiro128p;
use isorand_core::engines::philox::RoundKeys;
use isorand_core::probe::Draw;
use serde::Deserialize;
use serde_json::Number;

use crate::{Address, Device, Error, Generator, States, catalog, seeds};

const KNOWN_ANSWERS: &str = include_str!("../../known_answers.json");

/// The result of one check.
#[derive(Debug)]
pub struct Outcome {
    /// What was checked, and where its answer comes from.
    pub name: String,
    /// Why it failed, if it did.
    pub result: Result<(), Failure>,
}

/// Why a check failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Failure {
    #[error("got {got}, expected {expected}")]
    Wrong { got: String, expected: String },
    #[error(transparent)]
    Refused(#[from] Error),
}

/// Runs every check on `device`.
pub fn run(device: &Device) -> Vec<Outcome> {
    let mut outcomes = run_answers(device, KNOWN_ANSWERS);
    if let Device::Cuda(gpu) = device {
        let name = "square roots and quotients that differ from IEEE 754's".into();
        let wrong = gpu.misrounded().map_err(Failure::from);
        outcomes.push(Outcome { name, result: wrong.and_then(|wrong| same(wrong, 0)) });
    }
    outcomes
}

fn run_answers(device: &Device, json: &str) -> Vec<Outcome> {
    let answers: Vec<Answer> = serde_json::from_str(json).expect("the tests parse this file");
    let outcome = |Answer { name, case }| Outcome { name, result: case.check(device) };
    let applies = |answer: &Answer| matches!(device, Device::Cpu(_)) || answer.case.has_kernel();
    answers.into_iter().filter(applies).map(outcome).collect()
}

#[derive(Deserialize)]
struct Answer {
    name: String,
    #[serde(flatten)]
    case: Case,
}

/// Floats are given as their bits.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Case {
    Philox { key: u64, counter: [u32; 4], words: [u32; 4] },
    Fill(FillCase),
    Array(arrays::ArrayCase),
    Sobol(arrays::SobolCase),
    States { seed: u64, subsequence_start: u64, count: usize, last: [u64; 2], crc32: u32 },
    Draws { seed: u64, subsequence: u64, draw: Draw, values: Vec<[u64; 2]> },
    Pi { seed: u64, states: usize, points: u64, hits: u64 },
    Spawn { seed: u64, subsequence: u64, children: Vec<(u64, u64)> },
    SeedHash { words: Vec<u32>, seed: u64 },
    Rng(rng::RngCase),
    Engine(engines::DrawsCase),
    EngineStates(engines::StatesCase),
}

/// The first few of `count` values, and the CRC-32 of them all, little-endian.
#[derive(Deserialize)]
struct Digest {
    count: usize,
    values: Vec<u64>,
    crc32: u32,
}

#[derive(Deserialize)]
struct FillCase {
    distribution: String,
    dtype: String,
    parameters: Vec<Number>,
    seed: u64,
    subsequence: u64,
    position: u64,
    #[serde(flatten)]
    digest: Digest,
}

impl Case {
    /// The others run on the host, or on a GPU only within a user's kernel.
    fn has_kernel(&self) -> bool {
        match self {
            Self::Spawn { .. } | Self::SeedHash { .. } | Self::Rng(_) => false,
            Self::Engine(case) => case.fills_arrays(),
            _ => true,
        }
    }

    fn check(self, device: &Device) -> Result<(), Failure> {
        match self {
            Self::Philox { key, counter, words } => match device {
                Device::Cpu(_) => same(RoundKeys::new(key).encrypt(counter), words),
                Device::Cuda(gpu) => same(gpu.philox_block(key, counter)?, words),
            },
            Self::Fill(case) => case.check(device),
            Self::Array(case) => case.check(device),
            Self::Sobol(case) => case.check(device),
            Self::States { seed, subsequence_start, count, last, crc32 } => {
                let states = States::<Xoroshiro128p>::new(device, count, seed, subsequence_start)?
                    .to_vec()?;
                let words: Vec<_> = states.iter().map(|state| [state.s0, state.s1]).collect();
                same(words.last(), Some(&last))?;
                same(crc32fast::hash(bytemuck::cast_slice(&words)), crc32)
            }
            Self::Draws { seed, subsequence, draw, values } => {
                let mut state = States::new(device, 1, seed, subsequence)?;
                values.into_iter().try_for_each(|bits| same(state.digest_draws(draw, 1)?[0], bits))
            }
            Self::Pi { seed, states, points, hits } => {
                same(States::new(device, states, seed, 0)?.count_pi_hits(points)?, hits.into())
            }
            Self::Spawn { seed, subsequence, children } => {
                let spawned =
                    Generator::with_subsequence(seed, subsequence).spawn(children.len())?;
                same(spawned.iter().map(|rng| (rng.seed(), rng.subsequence())).collect(), children)
            }
            Self::SeedHash { words, seed } => same(seeds::hash(&words), seed),
            Self::Rng(case) => case.check(),
            Self::Engine(case) => case.check(device),
            Self::EngineStates(case) => case.check(device),
        }
    }
}

impl FillCase {
    fn check(self, device: &Device) -> Result<(), Failure> {
        let Self { seed, subsequence, position, .. } = self;
        let entry = catalog::find(&self.distribution, Some(self.dtype.parse()?))?;
        let parameters: Vec<_> = self.parameters.iter().map(given).collect();
        let (sampler, address) =
            (entry.build_exactly(&parameters)?, Address { seed, subsequence, position });
        self.digest.check(entry.dtype.size(), |out| sampler.fill_bytes(device, address, out))
    }
}

impl Digest {
    /// Holds the values of `size` bytes that `fill` writes to this.
    fn check(
        self,
        size: usize,
        fill: impl FnOnce(&mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Failure> {
        let mut aligned = vec![0u64; self.count];
        let bytes = &mut bytemuck::cast_slice_mut(&mut aligned)[..self.count * size];
        fill(bytes)?;
        let bits = |value: &[u8]| value.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        same(bytes.chunks(size).map(bits).take(self.values.len()).collect(), self.values)?;
        same(crc32fast::hash(bytes), self.crc32)
    }
}

/// A parameter, with every digit of an integer kept.
fn given(number: &Number) -> Given {
    number.as_i128().map_or_else(|| number.as_f64().unwrap_or(f64::NAN).into(), Given::from)
}

fn same<T: PartialEq + Debug>(got: T, expected: T) -> Result<(), Failure> {
    if got == expected {
        return Ok(());
    }
    Err(Failure::Wrong { got: format!("{got:?}"), expected: format!("{expected:?}") })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn a_planted_error_fails_every_kind_of_answer() {
        let mut answers: Vec<Value> = serde_json::from_str(KNOWN_ANSWERS).unwrap();
        for answer in &mut answers {
            let slot = match answer["kind"].as_str().unwrap() {
                "philox" => &mut answer["key"],
                // A range of one integer, or of none, gives the same under any seed.
                "rng" | "engine" => &mut answer["values"][3],
                "sobol" => &mut answer["position"],
                "engine_states" => &mut answer["subsequence_start"],
                _ => &mut answer["seed"],
            };
            *slot = (slot.as_u64().unwrap() ^ 1 << 9).into();
        }
        for outcome in run_answers(&Device::default(), &Value::from(answers).to_string()) {
            assert!(matches!(outcome.result, Err(Failure::Wrong { .. })), "{outcome:?}");
        }
    }

    #[test]
    fn every_sampler_has_an_answer() {
        let answers: Vec<Value> = serde_json::from_str(KNOWN_ANSWERS).unwrap();
        for entry in catalog::ENTRIES {
            let covers = |a: &Value| {
                a["distribution"] == entry.name && a["dtype"] == entry.dtype.to_string()
            };
            assert!(answers.iter().any(covers), "{entry:?}");
        }
    }
}
