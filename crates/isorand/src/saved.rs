//! The form in which serde stores a [`Generator`]. Every later release must read it.

use serde::{Deserialize, Serialize};

use crate::Generator;

const VERSION: u32 = 1;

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
        if version != VERSION {
            return Err(format!(
                "the generator was saved in format {version}; this isorand reads format {VERSION}"
            ));
        }
        Ok(Self { seed, subsequence, position: position.map_or(1 << 64, u128::from), children })
    }
}
