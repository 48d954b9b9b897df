//! The state behind Python's `Generator`, and the methods behind all its samplers.

use std::sync::{Mutex, MutexGuard, PoisonError};

use isorand::catalog::{self, AnySampler};
use isorand::{Address, DeviceName, Generator};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::draw::{Argument, Destination};
use crate::errors::OrRaise;
use crate::parameters::Parameters;
use crate::{arrays, devices, dtypes};

#[pyclass(frozen, module = "isorand._native")]
pub struct Source(Mutex<State>);

struct State {
    rng: Generator,
    /// Opened on use, so that a pickle loads on a machine without that device.
    device: DeviceName,
}

impl Source {
    fn of(rng: Generator, device: DeviceName) -> Self {
        Self(Mutex::new(State { rng, device }))
    }

    /// Never held across a release of the GIL, so neither a fork nor another thread waits on it.
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Claims `count` elements for `make`, and gives them back if it fails, unless another thread
    /// has drawn since.
    fn claim<R>(&self, count: u64, make: impl FnOnce(Address) -> PyResult<R>) -> PyResult<R> {
        let address = self.state().rng.draw(count, Ok).or_raise()?;
        make(address).inspect_err(|_| {
            let (rng, start) = (&mut self.state().rng, u128::from(address.position));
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
        let device = self.state().device;
        let Some((array, out)) = destination.open(sampler.dtype(), device)? else {
            let bits = self.claim(1, |address| sampler.sample_bits(address).or_raise())?;
            return dtypes::scalar(py, sampler.dtype(), bits);
        };
        self.claim(out.layout.len(), |address| out.fill(py, sampler, address)).map(|()| array)
    }
}

#[pymethods]
impl Source {
    #[new]
    fn new(seed: u64, subsequence: u64) -> Self {
        Self::of(Generator::with_subsequence(seed, subsequence), DeviceName::Cpu)
    }

    #[staticmethod]
    fn load(saved: &str, device: &str) -> PyResult<Self> {
        let rng = serde_json::from_str(saved)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(Self::of(rng, device.parse().or_raise()?))
    }

    fn save(&self) -> String {
        serde_json::to_string(&self.state().rng).expect("a generator is a few integers")
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.state().rng.seed()
    }

    #[getter]
    fn subsequence(&self) -> u64 {
        self.state().rng.subsequence()
    }

    #[getter]
    fn position(&self) -> u128 {
        self.state().rng.position()
    }

    #[setter]
    fn set_position(&self, position: u128) -> PyResult<()> {
        self.state().rng.set_position(position).or_raise()
    }

    #[getter]
    fn device(&self) -> String {
        self.state().device.to_string()
    }

    #[setter]
    fn set_device(&self, py: Python, name: &str) -> PyResult<()> {
        self.state().device = devices::usable(py, name)?;
        Ok(())
    }

    fn advance(&self, count: u128) -> PyResult<()> {
        self.state().rng.advance(count).or_raise()
    }

    fn spawn(&self, count: usize) -> PyResult<Vec<Self>> {
        let mut state = self.state();
        let children = state.rng.spawn(count).or_raise()?;
        Ok(children.into_iter().map(|child| Self::of(child, state.device)).collect())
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
}
