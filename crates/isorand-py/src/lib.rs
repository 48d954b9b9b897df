//! `isorand._native`: turns Python's arguments into the `isorand` crate's, and results back.

mod arrays;
mod checkpoint;
mod device_array;
mod devices;
mod dlpack;
mod draw;
mod dtypes;
mod errors;
mod huge_pages;
mod input;
mod methods;
mod options;
mod out;
mod parameters;
mod positioned;
mod sequence;
mod shard;
mod sobol;
mod source;
mod states;
mod take;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use isorand_core::exports::MAX_SLOTS;
    use pyo3::exceptions::PyKeyError;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::device_array::DeviceArray;
    #[pymodule_export]
    use crate::sequence::{SequenceSource, seed_bits};
    #[pymodule_export]
    use crate::source::Source;
    #[pymodule_export]
    use crate::states::StatePlan;
    #[pymodule_export]
    use crate::{
        checkpoint::{Saved, state_layouts},
        input::reals,
        shard::ShardSource,
        sobol::SobolSource,
        take::{shuffle, take},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SLOTS: usize = MAX_SLOTS;

    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| isorand_cli::run(arguments))
    }

    #[pyfunction]
    fn hash_seed(words: Vec<u32>) -> u64 {
        isorand::seeds::hash(&words)
    }

    /// The address of a device function's CPU form, which works on `SLOTS` words in place.
    #[pyfunction]
    fn device_function_address(name: &str) -> PyResult<usize> {
        let function = isorand::device_function(name);
        function
            .map(|function| function as usize)
            .ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }
}
