//! Each error as the exception that a NumPy user expects.

use isorand::distributions::ParameterError;
use isorand::{Dtype, Error};
use pyo3::exceptions::*;
use pyo3::prelude::*;

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for isorand::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let error = in_numpy_words(error);
            let message = error.to_string();
            match error {
                Error::Parameter(ParameterError::Overflow { .. })
                | Error::ParameterAt { cause: ParameterError::Overflow { .. }, .. } => {
                    PyOverflowError::new_err(message)
                }
                Error::Parameter(_)
                | Error::ParameterAt { .. }
                | Error::Argument(_)
                | Error::EndOfStream { .. }
                | Error::EndOfSubsequences { .. }
                | Error::State(_)
                | Error::Checkpoint(_)
                | Error::NotElementwise
                | Error::LcgOverlap { .. }
                | Error::LcgSubsequence
                | Error::LcgDraws
                | Error::NeedlessDraws(_)
                | Error::TwisterStates
                | Error::TooManyChildren
                | Error::UnknownName { .. }
                | Error::Layout(_) => PyValueError::new_err(message),
                Error::UnsupportedDtype { .. } | Error::ParameterCount { .. } => {
                    PyTypeError::new_err(message)
                }
                Error::OutOfMemory { .. } | Error::OutOfGpuMemory { .. } => {
                    PyMemoryError::new_err(message)
                }
                _ => PyRuntimeError::new_err(message),
            }
        })
    }
}

/// To NumPy, Rust's "u8" means 64 bits.
fn in_numpy_words(error: Error) -> Error {
    let Error::UnsupportedDtype { distribution, dtype, choices } = error else { return error };
    let rename =
        |name: &str| name.parse().map_or(name, |dtype| Dtype::numpy_name(dtype)).to_owned();
    let choices = choices.split(", ").map(rename).collect::<Vec<_>>().join(", ");
    Error::UnsupportedDtype { distribution, dtype: rename(&dtype), choices }
}
