//! The state behind Python's `Shard`.

use std::ops::Range;

use isorand::Shard;
use isorand::catalog::AnySampler;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::draw::Destination;
use crate::errors::OrRaise;
use crate::methods::{Call, Draws, DrawsArrays};
use crate::source::Source;

#[pyclass(frozen, module = "isorand._native")]
pub struct ShardSource {
    parent: Py<Source>,
    shard: Shard,
    /// The shard's, less the axes that were indexed by an integer.
    #[pyo3(get)]
    shape: Vec<usize>,
}

impl ShardSource {
    fn shaped<'py>(&self, mut destination: Destination<'py>) -> PyResult<Destination<'py>> {
        if let Some(shape) = destination.shape().filter(|&shape| shape != self.shape) {
            let own = &self.shape;
            return Err(PyValueError::new_err(format!(
                "the shard has shape {own:?}, not {shape:?}"
            )));
        }
        destination.set_shape(self.shape.clone());
        Ok(destination)
    }
}

#[pymethods]
impl ShardSource {
    /// Each cut is a start, a stop and a step.
    #[new]
    fn new(
        parent: Py<Source>,
        whole: Vec<u64>,
        cuts: Vec<[u64; 3]>,
        shape: Vec<usize>,
    ) -> PyResult<Self> {
        let (ranges, steps): (Vec<Range<u64>>, Vec<u64>) =
            cuts.into_iter().map(|[start, stop, step]| (start..stop, step)).unzip();
        Ok(Self { parent, shard: Shard::with_steps(&whole, &ranges, &steps).or_raise()?, shape })
    }
}

impl Draws for ShardSource {
    fn draw_named<'py>(
        &self,
        call: Call<'_, 'py>,
        destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.parent.get().draw_within(Some(&self.shard), call, self.shaped(destination)?)
    }
}

impl DrawsArrays for ShardSource {
    fn draw_from<'py>(
        &self,
        sampler: &dyn AnySampler,
        destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.parent.get().deliver(&self.shard.of_any(sampler), self.shaped(destination)?)
    }
}
