//! The state behind Python's `Sobol`.

use std::sync::{Mutex, MutexGuard, PoisonError};

use isorand::{Address, DeviceName, Dtype, Sobol};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::devices;
use crate::draw::{Argument, Destination};
use crate::errors::OrRaise;

#[pyclass(frozen, module = "isorand._native")]
pub struct SobolSource(Mutex<(Sobol, DeviceName)>);

impl SobolSource {
    /// Never held across a release of the GIL, so neither a fork nor another thread waits on it.
    fn state(&self) -> MutexGuard<'_, (Sobol, DeviceName)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl SobolSource {
    #[new]
    fn new(dimensions: usize, seed: Option<u64>) -> PyResult<Self> {
        Ok(Self(Mutex::new((Sobol::new(dimensions, seed).or_raise()?, DeviceName::Cpu))))
    }

    #[staticmethod]
    fn load(saved: &str, device: &str) -> PyResult<Self> {
        let sobol = serde_json::from_str(saved)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(Self(Mutex::new((sobol, device.parse().or_raise()?))))
    }

    fn save(&self) -> String {
        serde_json::to_string(&self.state().0).expect("it is a few integers")
    }

    #[getter]
    fn dimensions(&self) -> usize {
        self.state().0.dimensions()
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.state().0.seed()
    }

    #[getter]
    fn position(&self) -> u128 {
        self.state().0.position()
    }

    #[setter]
    fn set_position(&self, position: u128) -> PyResult<()> {
        self.state().0.set_position(position).or_raise()
    }

    #[getter]
    fn device(&self) -> String {
        self.state().1.to_string()
    }

    #[setter]
    fn set_device(&self, py: Python, name: &str) -> PyResult<()> {
        self.state().1 = devices::usable(py, name)?;
        Ok(())
    }

    fn advance(&self, points: u128) -> PyResult<()> {
        self.state().0.advance(points).or_raise()
    }

    #[pyo3(signature = (is_normal, size, *, dtype=None, out=None, stream=None))]
    fn draw<'py>(
        &self,
        py: Python<'py>,
        is_normal: bool,
        size: Argument<'_, 'py>,
        dtype: Argument<'_, 'py>,
        out: Argument<'_, 'py>,
        stream: Argument<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut destination = Destination::parse(py, [size, dtype, out, stream])?;
        let (width, dtype) = (self.dimensions(), destination.dtype.unwrap_or(Dtype::F64));
        destination.make_rows(width)?;
        let device = self.state().1;
        let (array, out) = destination.open(dtype, device)?.expect("rows have a shape");

        let points = out.layout.len() / width as u64;
        let (mut copy, end) = {
            let shared = &mut self.state().0;
            let copy = shared.clone();
            shared.advance(points.into()).or_raise()?;
            (copy, shared.position())
        };
        let (first, origin) = (copy.position(), Address { seed: 0, subsequence: 0, position: 0 });
        let made = copy.draw(points, dtype, is_normal, |sampler| Ok(out.fill(py, sampler, origin)));
        made.or_raise().flatten().map(|()| array).inspect_err(|_| {
            let shared = &mut self.state().0;
            if shared.position() == end {
                shared.set_position(first).expect("it has been there");
            }
        })
    }
}
