//! The classic engines by name, and where one starts.

use std::fmt;
use std::str::FromStr;

use isorand_core::engines::*;
use serde::{Deserialize, Serialize};

use crate::{Dtype, Element, Error, Result};

macro_rules! names {
    ($($name:ident: $engine:ident,)*) => {
        /// A classic engine, for callers that pick it at run time.
        ///
        /// It parses from its name in either case, with or without `-` and `_`: `mt19937`,
        /// `XORWOW`, `xoroshiro128+`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        #[allow(missing_docs)]
        pub enum EngineName {
            $($engine,)*
        }

        impl EngineName {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$engine),*];

            /// How wide its seeds may be.
            pub fn seed_bits(self) -> u32 {
                match self {
                    $(Self::$engine => $engine::SEED_BITS,)*
                }
            }

            /// The type of its raw words.
            pub fn word(self) -> Dtype {
                match self {
                    $(Self::$engine => <<$engine as Engine>::Word as Element>::DTYPE,)*
                }
            }
        }

        impl fmt::Display for EngineName {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$engine => $engine::NAME,)*
                })
            }
        }
    };
}

isorand_core::for_each_engine!(names);

impl EngineName {
    /// The dtype that a distribution defaults to under this engine, where that is not its usual
    /// one: `bits` are raw words.
    pub fn default_dtype(self, distribution: &str) -> Option<Dtype> {
        (distribution == "bits").then(|| self.word())
    }
}

impl FromStr for EngineName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_ascii_lowercase().replace(['-', '_'], "").replace('+', "p");
        let found = match plain.as_str() {
            "mt" | "mersennetwister" => Some(&Self::Mt19937),
            "philox4x32" | "philox4x3210" => Some(&Self::Philox),
            _ => Self::ALL.iter().find(|name| name.to_string() == plain),
        };
        found.copied().ok_or_else(|| Error::unknown("engine", text, Self::ALL))
    }
}

/// Where a classic engine's subsequence 0 starts. A `u64` converts to a seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    /// At the state that the engine's own seeding makes of this.
    Seed(u64),
    /// At these words, in the order that the engine's type describes.
    State(Vec<u64>),
}

impl From<u64> for Start {
    fn from(seed: u64) -> Self {
        Self::Seed(seed)
    }
}

impl Start {
    pub(crate) fn engine<E: Engine>(&self) -> Result<E> {
        Ok(match self {
            Self::Seed(seed) => E::seeded(*seed),
            Self::State(words) => E::from_state(words),
        }?)
    }
}
