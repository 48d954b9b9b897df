//! The state behind Python's `Sequence`.

use std::sync::Mutex;

use isorand::catalog::{self, AnySampler};
use isorand::{Device, DeviceName, EngineName, Sequence, Start};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::draw::{Argument, Destination};
use crate::dtypes;
use crate::errors::OrRaise;
use crate::options::Options;
use crate::parameters::Parameters;
use crate::positioned::positioned;

/// A seed, or the words of a state.
#[derive(FromPyObject, IntoPyObject)]
pub enum AnyStart {
    Seed(u64),
    State(Vec<u64>),
}

impl From<AnyStart> for Start {
    fn from(start: AnyStart) -> Self {
        match start {
            AnyStart::Seed(seed) => Self::Seed(seed),
            AnyStart::State(words) => Self::State(words),
        }
    }
}

#[pyfunction]
pub fn seed_bits(engine: &str) -> PyResult<u32> {
    engine.parse().map(EngineName::seed_bits).or_raise()
}

#[pyclass(frozen, module = "isorand._native")]
pub struct SequenceSource(Mutex<(Sequence, DeviceName)>);

impl SequenceSource {
    /// Claims the words of `count` values, and gives `make` a copy to draw them from. Unless
    /// another thread has drawn since, that copy is then kept, or if `make` fails, the words are
    /// given back.
    fn claim(
        &self,
        sampler: &dyn AnySampler,
        count: u64,
        make: impl FnOnce(&mut Sequence) -> PyResult<()>,
    ) -> PyResult<()> {
        let (mut copy, start, end) = {
            let shared = &mut self.state().0;
            let (copy, words) = (shared.clone(), shared.words_per_value(sampler).or_raise()?);
            let start = shared.position();
            shared.advance(u128::from(words) * u128::from(count)).or_raise()?;
            (copy, start, shared.position())
        };
        let result = make(&mut copy);
        let shared = &mut self.state().0;
        match result {
            _ if shared.position() != end => {}
            Ok(()) => *shared = copy,
            Err(_) => shared.set_position(start).expect("it has been there"),
        }
        result
    }
}

positioned!(Sequence, impl SequenceSource {
    #[new]
    fn new(engine: &str, start: AnyStart, subsequence: u64) -> PyResult<Self> {
        let sequence = Sequence::with_subsequence(engine.parse().or_raise()?, start, subsequence);
        Ok(Self::of(sequence.or_raise()?, DeviceName::Cpu))
    }

    #[getter]
    fn engine(&self) -> String {
        self.state().0.engine().to_string()
    }

    #[getter]
    fn start(&self) -> AnyStart {
        match self.state().0.start().clone() {
            Start::Seed(seed) => AnyStart::Seed(seed),
            Start::State(words) => AnyStart::State(words),
        }
    }

    #[getter]
    fn subsequence(&self) -> u64 {
        self.state().0.subsequence()
    }

    fn draw_with<'py>(
        &self,
        name: &str,
        parameters: &Bound<'py, PyTuple>,
        size: Argument<'_, 'py>,
        options: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let Options { dtype, out, stream, .. } = Options::parse(name, options)?;
        self.draw(name, parameters, size, dtype.as_ref(), out.as_ref(), stream.as_ref())
    }

    #[pyo3(signature = (name, parameters, size, dtype=None, out=None, stream=None))]
    fn draw<'py>(
        &self,
        name: &str,
        parameters: &Bound<'py, PyTuple>,
        size: Argument<'_, 'py>,
        dtype: Argument<'_, 'py>,
        out: Argument<'_, 'py>,
        stream: Argument<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = parameters.py();
        let destination = Destination::parse(py, [size, dtype, out, stream])?;
        let (engine, device) = {
            let state = self.state();
            (state.0.engine(), state.1)
        };
        let dtype = destination.dtype.or(engine.default_dtype(name));
        let parameters = Parameters::parse(catalog::find(name, dtype).or_raise()?, parameters, None)?;
        let refusal =
            || PyTypeError::new_err("each of a Sequence's parameters must be one real number");
        let sampler = &*parameters.plain().ok_or_else(refusal)?.or_raise()?;
        let Some((array, out)) = destination.open(sampler.dtype(), device)? else {
            let mut bits = 0u64;
            let room = &mut bytemuck::bytes_of_mut(&mut bits)[..sampler.dtype().size()];
            self.state().0.fill_bytes(&Device::default(), sampler, room).or_raise()?;
            return dtypes::scalar(py, sampler.dtype(), bits);
        };
        let device = &out.device;
        let fill = |sequence: &mut Sequence| {
            // SAFETY: each piece is writable memory of the sampler's dtype, which outlives this.
            out.write(py, |start, piece| unsafe {
                sequence.fill_raw(device, sampler, start, piece)
            })
        };
        match out.keeps_the_gil() {
            true => fill(&mut self.state().0),
            false => self.claim(sampler, out.layout.len(), fill),
        }?;
        Ok(array)
    }
});
