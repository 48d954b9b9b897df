//! The state behind Python's `Generator`, and the one method behind all its samplers.

use std::num::NonZeroU64;
use std::sync::{Mutex, MutexGuard, PoisonError};

use isorand::catalog::{self, AnySampler, Entry};
use isorand::{Address, DefaultFloatMode, Device, DeviceName, Generator};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyTuple};

use crate::errors::OrRaise;
use crate::out::{Memory, Out};
use crate::{devices, dtypes};

/// Below this many elements a CPU fill is over sooner than the GIL could change hands.
const WORTH_RELEASING_THE_GIL: u64 = 4096;
/// Elements between looks for Ctrl-C: some tens of milliseconds on one core.
const BETWEEN_SIGNAL_CHECKS: NonZeroU64 = NonZeroU64::new(1 << 26).unwrap();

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
        let name = name.parse().or_raise()?;
        devices::open(py, name, None)?;
        self.state().device = name;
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

    fn draw<'py>(
        &self,
        name: &str,
        parameters: &Bound<'py, PyTuple>,
        size: Option<&Bound<'py, PyAny>>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<Bound<'py, PyAny>>,
        stream: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = parameters.py();
        let (shape, stream) =
            (size.map(shape).transpose()?, stream.map(stream_handle).transpose()?);
        let dtype = dtype.map(dtypes::parse).transpose()?;
        let given = out.map(|array| Out::of(&array, stream).map(|out| (array, out))).transpose()?;
        let entry =
            catalog::find(name, dtype.or(given.as_ref().map(|(_, out)| out.dtype))).or_raise()?;
        let sampler = build(entry, parameters)?;

        let (array, out) = match (given, shape) {
            (Some((array, out)), shape) => {
                check_agreement(&out, entry, shape)?;
                (array, out)
            }
            (None, Some(shape)) => {
                let name = self.state().device;
                Out::allocate(py, entry.dtype, shape, devices::open(py, name, stream)?)?
            }
            (None, None) => {
                let bits = self.claim(1, |address| Ok(sampler.sample_bits(address)))?;
                let _mode = DefaultFloatMode::enter();
                return dtypes::scalar(py, entry.dtype, bits);
            }
        };
        if stream.is_some() && matches!(out.device, Device::Cpu(_)) {
            return Err(PyValueError::new_err(
                "stream is a CUDA stream, but the array is on the CPU",
            ));
        }
        self.claim(out.layout.len(), |address| fill(py, &*sampler, address, &out))?;
        Ok(array)
    }
}

fn shape(size: &Bound<PyAny>) -> PyResult<Vec<usize>> {
    static SHAPE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let plain = match size.cast::<PyTuple>() {
        Ok(lens) => lens.extract().ok(),
        Err(_) if size.is_exact_instance_of::<PyInt>() => size.extract().ok().map(|len| vec![len]),
        Err(_) => None,
    };
    match plain {
        Some(shape) => Ok(shape),
        None => SHAPE.import(size.py(), "isorand._arguments", "shape")?.call1((size,))?.extract(),
    }
}

fn stream_handle(stream: &Bound<PyAny>) -> PyResult<usize> {
    static HANDLE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    HANDLE.import(stream.py(), "isorand._arguments", "stream_handle")?.call1((stream,))?.extract()
}

fn build(entry: &Entry, parameters: &Bound<PyTuple>) -> PyResult<Box<dyn AnySampler>> {
    let number = |(value, parameter): (Bound<PyAny>, &isorand::distributions::Parameter)| {
        value.extract().map_err(|cause: PyErr| {
            let error = PyTypeError::new_err(format!("{} must be one real number", parameter.name));
            error.set_cause(value.py(), Some(cause));
            error
        })
    };
    let values =
        parameters.iter().zip(entry.parameters).map(number).collect::<PyResult<Vec<f64>>>()?;
    entry.build(&values).or_raise()
}

fn check_agreement(out: &Out, entry: &Entry, size: Option<Vec<usize>>) -> PyResult<()> {
    if out.dtype != entry.dtype {
        let (wanted, given) = (entry.dtype.numpy_name(), out.dtype.numpy_name());
        return Err(PyTypeError::new_err(format!("dtype is {wanted}, but out holds {given}")));
    }
    match size {
        Some(size) if size != out.shape => Err(PyValueError::new_err(format!(
            "size is {size:?}, but out has shape {:?}",
            out.shape
        ))),
        _ => Ok(()),
    }
}

fn fill(py: Python, sampler: &dyn AnySampler, address: Address, out: &Out) -> PyResult<()> {
    let Out { device, layout, .. } = out;
    // SAFETY: `out` describes writable memory of the sampler's dtype, which outlives this call.
    let fill =
        |address, start, layout: &_| unsafe { sampler.fill_raw(device, address, start, layout) };
    match (&out.memory, device) {
        (Memory::Ours(buffer), Device::Cuda(gpu)) => {
            py.detach(|| buffer.write(gpu, |start| fill(address, start, layout))).or_raise()
        }
        (Memory::Ours(_), Device::Cpu(_)) => unreachable!("our buffers are on GPUs"),
        (&(Memory::At(start) | Memory::Exported { address: start, .. }), _) => {
            if matches!(device, Device::Cuda(_)) {
                return py.detach(|| fill(address, start, layout)).or_raise();
            }
            if layout.len() < WORTH_RELEASING_THE_GIL {
                return fill(address, start, layout).or_raise();
            }
            let mut done = 0;
            for (offset, piece) in layout.pieces(BETWEEN_SIGNAL_CHECKS) {
                py.check_signals()?;
                py.detach(|| fill(address.offset(done), start.wrapping_add_signed(offset), &piece))
                    .or_raise()?;
                done += piece.len();
            }
            Ok(())
        }
    }
}
