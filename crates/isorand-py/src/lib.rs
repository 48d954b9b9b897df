//! `isorand._native`: turns Python's arguments into the `isorand` crate's, and results back.

mod device_array;
mod devices;
mod dlpack;
mod dtypes;
mod errors;
mod out;
mod source;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use isorand::{DeviceName, Gpu, Subsequences};
    use isorand_core::exports::MAX_SLOTS;
    use pyo3::exceptions::PyKeyError;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::device_array::DeviceArray;
    use crate::devices;
    use crate::errors::OrRaise;
    #[pymodule_export]
    use crate::source::Source;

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

    /// Writes xoroshiro128+ states to host memory, or with a stream, to a GPU's. The caller
    /// vouches for the address.
    #[pyfunction]
    fn init_states(
        py: Python,
        address: u64,
        len: u64,
        seed: u64,
        subsequence_start: u64,
        stream: Option<usize>,
    ) -> PyResult<()> {
        let subsequences = Subsequences::new(len, seed, subsequence_start).or_raise()?;
        let name = match stream {
            Some(_) if len > 0 => DeviceName::Cuda(Gpu::owner_of(address).or_raise()?),
            _ => DeviceName::Cpu,
        };
        let device = devices::open(py, name, stream)?;
        // SAFETY: the caller's promise.
        py.detach(|| unsafe { subsequences.write_raw(&device, address) }).or_raise()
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
