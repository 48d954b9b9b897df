//! The state behind Python's `Sobol`.

use std::sync::Mutex;

use isorand::catalog::AnySampler;
use isorand::{Address, DeviceName, Dtype, Sobol};
use pyo3::prelude::*;

use crate::draw::{Argument, Destination};
use crate::errors::OrRaise;
use crate::positioned::positioned;

#[pyclass(frozen, module = "isorand._native")]
pub struct SobolSource(Mutex<(Sobol, DeviceName)>);

positioned!(SobolSource, Sobol);

#[pymethods]
impl SobolSource {
    #[new]
    fn new(dimensions: usize, seed: Option<u64>) -> PyResult<Self> {
        Ok(Self::of(Sobol::new(dimensions, seed).or_raise()?, DeviceName::Cpu))
    }

    #[getter]
    fn dimensions(&self) -> usize {
        self.state().0.dimensions()
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.state().0.seed()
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
        self.claim(points.into(), |mut copy| {
            let fill = |sampler: &dyn AnySampler| Ok(out.fill(py, sampler, Address::default()));
            copy.draw(points, dtype, is_normal, fill).or_raise().flatten().map(|()| array)
        })
    }
}
