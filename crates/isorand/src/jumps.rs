//! Jump-ahead on the host, compiled for the widest SIMD: the Mersenne Twister's is long work.

use std::iter;

use fearless_simd::{Level, dispatch};
use isorand_core::engines::Engine;

use crate::{Error, Result};

/// A distance in an engine's stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stride {
    Steps(u64),
    Subsequence,
}

impl Stride {
    /// The jump over that distance. An engine that has no subsequences stays.
    pub fn jump<E: Engine>(self) -> E::Jump {
        match self {
            Self::Steps(steps) => repeat::<E>(&E::STEP, steps),
            Self::Subsequence => {
                dispatch!(Level::new(), _simd => E::subsequence_jump()).unwrap_or(E::STAY)
            }
        }
    }
}

pub(crate) fn repeat<E: Engine>(jump: &E::Jump, count: u64) -> E::Jump {
    dispatch!(Level::new(), _simd => E::repeat(jump, count))
}

/// The jumps that do `jump` 0, 1, 2, ... times.
pub(crate) fn multiples<E: Engine>(jump: E::Jump) -> impl Iterator<Item = E::Jump> {
    iter::successors(Some(E::STAY), move |last| {
        Some(dispatch!(Level::new(), _simd => E::compose(&jump, last)))
    })
}

pub(crate) fn jumped<E: Engine>(engine: &E, jump: &E::Jump) -> E {
    let mut engine = engine.clone();
    if *jump != E::STAY {
        dispatch!(Level::new(), _simd => engine.jump_by(jump));
    }
    engine
}

/// The start of a subsequence, given that of subsequence 0.
pub(crate) fn subsequence<E: Engine>(first: E, subsequence: u64) -> Result<E> {
    match (subsequence, E::SUBSEQUENCE_LOG2) {
        (0, _) => Ok(first),
        (_, None) => Err(Error::LcgSubsequence),
        _ => Ok(jumped(&first, &repeat::<E>(&Stride::Subsequence.jump::<E>(), subsequence))),
    }
}
