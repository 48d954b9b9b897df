//! The Python methods behind every sampler, for each class that has them.

use isorand::catalog::AnySampler;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arrays;
use crate::draw::{Argument, Destination};
use crate::options::Options;
use crate::sequence::SequenceSource;
use crate::shard::ShardSource;
use crate::source::Source;

/// A distribution and its parameters, as Python gives them.
pub struct Call<'a, 'py> {
    pub name: &'a str,
    pub parameters: &'a Bound<'py, PyTuple>,
    pub check: bool,
    /// Whether values may reach the last parameter, an upper bound of integers.
    pub endpoint: bool,
}

pub trait Draws {
    fn draw_named<'py>(
        &self,
        call: Call<'_, 'py>,
        destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>>;
}

/// Draws from a sampler of whole arrays or of rows.
pub trait DrawsArrays {
    fn draw_from<'py>(
        &self,
        sampler: &dyn AnySampler,
        destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>>;
}

macro_rules! draws {
    ($($class:ty),*) => {$(
        #[pymethods]
        impl $class {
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
                let destination = Destination::parse(parameters.py(), [size, dtype, out, stream])?;
                self.draw_named(Call { name, parameters, check, endpoint }, destination)
            }

            fn draw_with<'py>(
                &self,
                name: &str,
                parameters: &Bound<'py, PyTuple>,
                size: Argument<'_, 'py>,
                options: &Bound<'py, PyDict>,
            ) -> PyResult<Bound<'py, PyAny>> {
                let Options { dtype, out, stream, check } = Options::parse(name, options)?;
                let (dtype, out, stream) = (dtype.as_ref(), out.as_ref(), stream.as_ref());
                self.draw(name, parameters, size, dtype, out, stream, check, false)
            }
        }
    )*};
}

draws!(Source, ShardSource, SequenceSource);

macro_rules! draws_arrays {
    ($($class:ty),*) => {$(
        #[pymethods]
        impl $class {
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
                let destination = Destination::parse(arguments.py(), [size, dtype, out, stream])?;
                self.draw_from(&*arrays::sampler(name, arguments, destination.dtype)?, destination)
            }
        }
    )*};
}

draws_arrays!(Source, ShardSource);
