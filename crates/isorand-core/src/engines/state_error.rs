//! Seeds and states that an engine cannot take.

use super::{Engine, RawWord};

/// Why an engine cannot start there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum StateError {
    #[error("{engine} takes a seed of at most {bits} bits; a wider one would lose its high bits")]
    WideSeed { engine: &'static str, bits: u32 },
    #[error("a state of {engine} is {expected} word(s), not {given}")]
    Length { engine: &'static str, expected: usize, given: usize },
    #[error("word {index} of a state of {engine} must be at most {most}")]
    WideWord { engine: &'static str, index: usize, most: u64 },
    #[error("{engine} would never leave a state in which {words} are all zero")]
    AllZero { engine: &'static str, words: &'static str },
    #[error("philox has no state but its seed, subsequence and position: give those")]
    NoState,
}

/// The `N` words of a state, each of which may be up to `most(its index)`.
pub(super) fn read_state<E: Engine, const N: usize>(
    state: &[u64],
    most: impl Fn(usize) -> u64,
) -> Result<[E::Word; N], StateError> {
    if state.len() != N {
        return Err(StateError::Length { engine: E::NAME, expected: N, given: state.len() });
    }
    match (0..N).find(|&index| state[index] > most(index)) {
        Some(index) => Err(StateError::WideWord { engine: E::NAME, index, most: most(index) }),
        None => Ok(core::array::from_fn(|index| E::Word::from_low_bits(state[index]))),
    }
}

/// Refuses the part of a state that goes by `name` if it is all zero.
pub(super) fn ensure_nonzero<E: Engine>(
    words: &[E::Word],
    name: &'static str,
) -> Result<(), StateError> {
    match words.iter().all(|&word| word == E::Word::ZERO) {
        true => Err(StateError::AllZero { engine: E::NAME, words: name }),
        false => Ok(()),
    }
}
