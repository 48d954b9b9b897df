//! The state behind Python's `Sequence`.

use std::sync::Mutex;

use isorand::catalog;
use isorand::{Device, DeviceName, EngineName, Sequence, Start};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::draw::Destination;
use crate::dtypes;
use crate::errors::OrRaise;
use crate::methods::{Call, Draws};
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

positioned!(SequenceSource, Sequence);

#[pymethods]
impl SequenceSource {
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
}

impl Draws for SequenceSource {
    fn draw_named<'py>(
        &self,
        Call { name, parameters: given, .. }: Call<'_, 'py>,
        destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = destination.py;
        let (engine, device) = {
            let state = self.state();
            (state.0.engine(), state.1)
        };
        let dtype = destination.dtype.or(engine.default_dtype(name));
        let mut parameters = Parameters::of(catalog::find(name, dtype).or_raise()?);
        parameters.read(given, None)?;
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
        if out.keeps_the_gil() {
            return fill(&mut self.state().0).map(|()| array);
        }
        let words = self.state().0.words_per_value(sampler).or_raise()?;
        let count = u128::from(words) * u128::from(out.layout.len());
        let copy = self.claim(count, |mut copy| fill(&mut copy).map(|()| copy))?;
        // The copy's engine has got there already, which spares the next draw a jump.
        let shared = &mut self.state().0;
        if shared.position() == copy.position() {
            *shared = copy;
        }
        Ok(array)
    }
}
