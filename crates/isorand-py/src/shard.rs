//! The state behind Python's `Shard`.

use std::ops::Range;

use isorand::Shard;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::draw::{Argument, Destination};
use crate::errors::OrRaise;
use crate::options::Options;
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
    fn destination<'py>(
        &self,
        py: Python<'py>,
        arguments: [Argument<'_, 'py>; 4],
    ) -> PyResult<Destination<'py>> {
        let mut destination = Destination::parse(py, arguments)?;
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

    fn draw_with<'py>(
        &self,
        name: &str,
        parameters: &Bound<'py, PyTuple>,
        size: Argument<'_, 'py>,
        options: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let Options { dtype, out, stream, check } = Options::parse(name, options)?;
        self.draw(
            name,
            parameters,
            size,
            dtype.as_ref(),
            out.as_ref(),
            stream.as_ref(),
            check,
            false,
        )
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
        let destination = self.destination(parameters.py(), [size, dtype, out, stream])?;
        self.parent.get().draw_within(
            Some(&self.shard),
            (name, parameters),
            destination,
            [check, endpoint],
        )
    }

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
        let destination = self.destination(py, [size, dtype, out, stream])?;
        let sampler = crate::arrays::sampler(name, arguments, destination.dtype)?;
        self.parent.get().deliver(py, &self.shard.of_any(&*sampler), destination)
    }
}
