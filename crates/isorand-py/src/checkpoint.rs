//! Checkpoints of any kind, on their way to or from Python's objects.

use std::io;
use std::path::PathBuf;

use isorand::{Checkpoint, StateLayout, StateWords};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::draw::Destination;
use crate::errors::OrRaise;
use crate::input::Description;
use crate::sequence::SequenceSource;
use crate::sobol::SobolSource;
use crate::source::Source;
use crate::{devices, dtypes};

#[pyclass(frozen, module = "isorand._native")]
pub struct Saved(pub Checkpoint);

impl Saved {
    fn states(&self) -> PyResult<&StateWords> {
        match &self.0 {
            Checkpoint::States(states) => Ok(states),
            _ => {
                Err(PyValueError::new_err("out is for states, which this checkpoint does not hold"))
            }
        }
    }
}

/// A Python file that is open for bytes.
struct OpenFile<'py>(Bound<'py, PyAny>);

impl io::Write for OpenFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Python needs a copy of its own, and one of this size stays in the cache.
        let piece = &bytes[..bytes.len().min(1 << 16)];
        let written: Option<usize> = self.0.call_method1("write", (piece,))?.extract()?;
        Ok(written.unwrap_or(piece.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pymethods]
impl Saved {
    #[new]
    fn new(py: Python, bytes: PyBackedBytes) -> PyResult<Self> {
        py.detach(|| Checkpoint::from_owned(bytes)).map(Self).or_raise()
    }

    /// Of a contiguous array of words, which the caller keeps alive for as long as it uses this.
    #[staticmethod]
    fn of_states(py: Python, engine: &str, words: Description) -> PyResult<Self> {
        let array = words.read()?;
        py.detach(|| StateWords::of(engine, &array)).map(|states| Self(states.into())).or_raise()
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn write_to(&self, file: Bound<PyAny>) -> PyResult<()> {
        Ok(self.0.write_to(OpenFile(file))?)
    }

    fn write_file(&self, py: Python, path: PathBuf) -> PyResult<()> {
        Ok(py.detach(|| self.0.save(path))?)
    }

    /// The source that it holds, or else a new array with a row of words for each state.
    fn open<'py>(&self, py: Python<'py>, device: &str) -> PyResult<Bound<'py, PyAny>> {
        let device = device.parse().or_raise()?;
        Ok(match &self.0 {
            Checkpoint::Generator(rng) => {
                Bound::new(py, Source::of(rng.clone(), device))?.into_any()
            }
            Checkpoint::Sequence(own) => {
                Bound::new(py, SequenceSource::of(own.clone(), device))?.into_any()
            }
            Checkpoint::Sobol(own) => {
                Bound::new(py, SobolSource::of(own.clone(), device))?.into_any()
            }
            _ => {
                let (states, mut destination) =
                    (self.states()?, Destination::parse(py, [None; 4])?);
                destination.set_shape(vec![states.len(), states.layout().fields.len()]);
                let (array, out) =
                    destination.open(states.layout().word, device)?.expect("it has a shape");
                let device = &out.device;
                // SAFETY: the new array is room for them.
                out.write_whole(py, |start, _| unsafe { states.write_raw(device, start) })?;
                array
            }
        })
    }

    /// The engine of its states, and how many there are.
    fn engine_and_count(&self) -> PyResult<(&'static str, usize)> {
        self.states().map(|states| (states.layout().engine, states.len()))
    }

    /// Copies its states to a contiguous array, and waits for that. The caller vouches for the room.
    fn write_states(&self, py: Python, words: Description) -> PyResult<()> {
        let (states, device, address) = (self.states()?, words.device(None)?, words.0);
        // SAFETY: the caller's promise.
        py.detach(|| unsafe { states.write_raw(&device, address) }).or_raise()?;
        py.detach(|| devices::wait(&device)).or_raise()
    }
}

/// An engine's usual name, the dtype of its words, and their names.
type Layout<'py> = (&'static str, Bound<'py, PyAny>, &'static [&'static str]);

/// That of an engine by any of its spellings, or else those of them all.
#[pyfunction]
pub fn state_layouts<'py>(py: Python<'py>, engine: Option<&str>) -> PyResult<Vec<Layout<'py>>> {
    let one = engine.map(StateLayout::of).transpose().or_raise()?;
    let describe = |own: &StateLayout| {
        Ok((own.engine, dtypes::to_numpy(py, own.word)?.into_any(), own.fields))
    };
    one.as_ref().map_or(StateLayout::ALL, std::slice::from_ref).iter().map(describe).collect()
}
