//! The state behind Python's `Sequence`.

use std::sync::{Mutex, MutexGuard, PoisonError};

use isorand::catalog::{self, AnySampler};
use isorand::{Device, DeviceName, EngineName, Sequence, Start};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::draw::{Argument, Destination};
use crate::errors::OrRaise;
use crate::parameters::Parameters;
use crate::{devices, dtypes};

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
    /// Never held across a release of the GIL, so neither a fork nor another thread waits on it.
    fn state(&self) -> MutexGuard<'_, (Sequence, DeviceName)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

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

#[pymethods]
impl SequenceSource {
    #[new]
    fn new(engine: &str, start: AnyStart, subsequence: u64) -> PyResult<Self> {
        let sequence = Sequence::with_subsequence(engine.parse().or_raise()?, start, subsequence);
        Ok(Self(Mutex::new((sequence.or_raise()?, DeviceName::Cpu))))
    }

    #[staticmethod]
    fn load(saved: &str, device: &str) -> PyResult<Self> {
        let sequence = serde_json::from_str(saved)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(Self(Mutex::new((sequence, device.parse().or_raise()?))))
    }

    fn save(&self) -> String {
        serde_json::to_string(&self.state().0).expect("a sequence is a name and integers")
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

    fn advance(&self, words: u128) -> PyResult<()> {
        self.state().0.advance(words).or_raise()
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
        let parameters = Parameters::parse(catalog::find(name, dtype).or_raise()?, parameters)?;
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
}
