//! The forms in which serde stores generators. Every later release must read them.

use serde::{Deserialize, Serialize};

use crate::{EngineName, Generator, Sequence, Sobol, Start};

pub(crate) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Generator")]
pub(crate) struct SavedGenerator {
    version: u32,
    seed: u64,
    subsequence: u64,
    /// None stands for 2^64, since many formats have no wider integer. Naming the function makes
    /// a missing field an error and not None.
    #[serde(deserialize_with = "Option::deserialize")]
    position: Option<u64>,
    children: u64,
}

impl From<Generator> for SavedGenerator {
    fn from(Generator { seed, subsequence, position, children }: Generator) -> Self {
        Self { version: VERSION, seed, subsequence, position: position.try_into().ok(), children }
    }
}

impl TryFrom<SavedGenerator> for Generator {
    type Error = String;

    fn try_from(saved: SavedGenerator) -> Result<Self, String> {
        let SavedGenerator { version, seed, subsequence, position, children } = saved;
        check_version(version)?;
        Ok(Self { seed, subsequence, position: widen(position), children })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sequence")]
pub(crate) struct SavedSequence {
    version: u32,
    engine: EngineName,
    start: Start,
    subsequence: u64,
    #[serde(deserialize_with = "Option::deserialize")]
    position: Option<u64>,
}

impl From<Sequence> for SavedSequence {
    fn from(sequence: Sequence) -> Self {
        Self {
            version: VERSION,
            engine: sequence.engine(),
            start: sequence.start().clone(),
            subsequence: sequence.subsequence(),
            position: sequence.position().try_into().ok(),
        }
    }
}

impl TryFrom<SavedSequence> for Sequence {
    type Error = String;

    fn try_from(saved: SavedSequence) -> Result<Self, String> {
        let SavedSequence { version, engine, start, subsequence, position } = saved;
        check_version(version)?;
        let restored = Self::with_subsequence(engine, start, subsequence)
            .and_then(|mut sequence| sequence.set_position(widen(position)).map(|()| sequence));
        restored.map_err(|error| error.to_string())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sobol")]
pub(crate) struct SavedSobol {
    version: u32,
    dimensions: usize,
    /// None for the plain sequence.
    #[serde(deserialize_with = "Option::deserialize")]
    seed: Option<u64>,
    #[serde(deserialize_with = "Option::deserialize")]
    position: Option<u64>,
}

impl From<Sobol> for SavedSobol {
    fn from(sobol: Sobol) -> Self {
        let position = sobol.position().try_into().ok();
        Self { version: VERSION, dimensions: sobol.dimensions(), seed: sobol.seed(), position }
    }
}

impl TryFrom<SavedSobol> for Sobol {
    type Error = String;

    fn try_from(saved: SavedSobol) -> Result<Self, String> {
        check_version(saved.version)?;
        let restored = Self::new(saved.dimensions, saved.seed)
            .and_then(|mut sobol| sobol.set_position(widen(saved.position)).map(|()| sobol));
        restored.map_err(|error| error.to_string())
    }
}

pub(crate) fn check_version(version: u32) -> Result<(), String> {
    match version {
        VERSION => Ok(()),
        _ => Err(format!("it was saved in format {version}; this isorand reads format {VERSION}")),
    }
}

fn widen(position: Option<u64>) -> u128 {
    position.map_or(1 << 64, u128::from)
}
