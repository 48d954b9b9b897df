//! The state behind Python's `Generator`, and the methods behind all its samplers.

use std::sync::Mutex;

use isorand::catalog::{self, AnySampler};
use isorand::{Address, DeviceName, Generator};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::draw::{Argument, Destination};
use crate::errors::OrRaise;
use crate::parameters::Parameters;
use crate::positioned::positioned;
use crate::{arrays, dtypes};

#[pyclass(frozen, module = "isorand._native")]
pub struct Source(Mutex<(Generator, DeviceName)>);

impl Source {
    /// Claims `count` elements for `make`, and gives them back if it fails, unless another thread
    /// has drawn since.
    fn claim<R>(&self, count: u64, make: impl FnOnce(Address) -> PyResult<R>) -> PyResult<R> {
        let address = self.state().0.draw(count, Ok).or_raise()?;
        make(address).inspect_err(|_| {
            let (rng, start) = (&mut self.state().0, u128::from(address.position));
            if rng.position() == start + u128::from(count) {
                rng.set_position(start).expect("it is a u64");
            }
        })
    }

    /// Draws the next values, as an array or as one number.
    fn deliver<'py>(
        &self,
        py: Python<'py>,
        sampler: &dyn AnySampler,
        destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let device = self.state().1;
        let Some((array, out)) = destination.open(sampler.dtype(), device)? else {
            let bits = self.claim(1, |address| sampler.sample_bits(address).or_raise())?;
            return dtypes::scalar(py, sampler.dtype(), bits);
        };
        self.claim(out.layout.len(), |address| out.fill(py, sampler, address)).map(|()| array)
    }
}

positioned!(Generator, impl Source {
    #[new]
    fn new(seed: u64, subsequence: u64) -> Self {
        Self::of(Generator::with_subsequence(seed, subsequence), DeviceName::Cpu)
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.state().0.seed()
    }

    #[getter]
    fn subsequence(&self) -> u64 {
        self.state().0.subsequence()
    }

    fn spawn(&self, count: usize) -> PyResult<Vec<Self>> {
        let mut state = self.state();
        let children = state.0.spawn(count).or_raise()?;
        Ok(children.into_iter().map(|child| Self::of(child, state.1)).collect())
    }

    #[pyo3(signature = (name, parameters, size, dtype=None, out=None, stream=None, check=true, endpoint=false))]
    #[allow(clippy::too_many_arguments)]
    fn draw<'py>(
        &self,
        name: &str,
        parameters: &Bound<'py, PyTuple>,
        size: Argument<'_, 'py>,
        dtype: Argument<'_, 'py>,
        out: Argument<'_, 'py>,
        stream: Argument<'_, 'py>,
        check: bool,
        endpoint: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = parameters.py();
        let mut destination = Destination::parse(py, [size, dtype, out, stream])?;
        let entry = catalog::find(name, destination.dtype).or_raise()?;
        let mut parameters = Parameters::parse(entry, parameters)?;
        if endpoint {
            parameters.include_the_endpoint();
        }
        let sampler = match parameters.plain() {
            Some(sampler) if check || sampler.is_ok() => sampler.or_raise()?,
            _ => {
                destination.default_to(parameters.shape());
                parameters.broadcast(destination.shape().unwrap_or_default(), check)?
            }
        };
        self.deliver(py, &*sampler, destination)
    }

    /// The same for a sampler of whole arrays or of rows.
    #[pyo3(signature = (name, arguments, size, dtype=None, out=None, stream=None))]
    fn draw_array<'py>(
        &self,
        name: &str,
        arguments: &Bound<'py, PyTuple>,
        size: Argument<'_, 'py>,
        dtype: Argument<'_, 'py>,
        out: Argument<'_, 'py>,
        stream: Argument<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = arguments.py();
        let mut destination = Destination::parse(py, [size, dtype, out, stream])?;
        let sampler = arrays::sampler(name, arguments, destination.dtype)?;
        if let Some(width) = sampler.row_len() {
            destination.make_rows(width as usize)?;
        }
        self.deliver(py, &*sampler, destination)
    }
});
