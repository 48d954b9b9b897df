//! The arguments that every sampler takes, and the writing of its result.

use std::num::NonZeroU64;

use isorand::catalog::AnySampler;
use isorand::{Address, Device, DeviceName, Dtype, Layout};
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

pub type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A call's `size`, `dtype`, `out` and `stream`.
pub struct Destination<'py> {
    pub py: Python<'py>,
    shape: Option<Vec<usize>>,
    /// The one asked for, or else that of `out`.
    pub dtype: Option<Dtype>,
    given: Option<(Bound<'py, PyAny>, Out)>,
    stream: Option<usize>,
}

impl<'py> Destination<'py> {
    pub fn parse(
        py: Python<'py>,
        [size, dtype, out, stream]: [Argument<'_, 'py>; 4],
    ) -> PyResult<Self> {
        let (shape, stream) =
            (size.map(shape).transpose()?, stream.map(stream_handle).transpose()?);
        let dtype = dtype.map(dtypes::parse).transpose()?;
        let given = out.map(|array| Out::of(array, stream).map(|out| (array.clone(), out)));
        let given = given.transpose()?;
        let dtype = dtype.or(given.as_ref().map(|(_, out)| out.dtype));
        Ok(Self { py, shape, dtype, given, stream })
    }

    /// The shape of `size`, or else that of `out`.
    pub fn shape(&self) -> Option<&[usize]> {
        self.shape.as_deref().or(self.given.as_ref().map(|(_, out)| &out.shape[..]))
    }

    /// Takes this shape if there is neither `size` nor `out`, unless it is that of one number.
    pub fn default_to(&mut self, shape: Vec<usize>) {
        if self.shape().is_none() && !shape.is_empty() {
            self.shape = Some(shape);
        }
    }

    pub fn set_shape(&mut self, shape: Vec<usize>) {
        self.shape = Some(shape);
    }

    /// Makes `size` count rows of `width` values.
    pub fn make_rows(&mut self, width: usize) -> PyResult<()> {
        match (&mut self.shape, &self.given) {
            (None, Some((_, out))) if out.shape.last() != Some(&width) => {
                let message =
                    format!("out must have rows of {width}, but has shape {:?}", out.shape);
                return Err(PyValueError::new_err(message));
            }
            (None, Some(_)) => {}
            (shape, _) => shape.get_or_insert_default().push(width),
        }
        Ok(())
    }

    /// The caller's array, which must have this dtype and shape.
    pub fn given(self, dtype: Dtype, shape: Vec<usize>) -> PyResult<(Bound<'py, PyAny>, Out)> {
        let opened = Self { shape: Some(shape), ..self }.open(dtype, DeviceName::Cpu)?;
        Ok(opened.expect("it has a shape"))
    }

    /// The caller's array or a new one on `device`, or none if one number is wanted.
    pub fn open(
        self,
        dtype: Dtype,
        device: DeviceName,
    ) -> PyResult<Option<(Bound<'py, PyAny>, Out)>> {
        let Self { py, shape, given, stream, .. } = self;
        let (array, out) = match (given, shape) {
            (Some((array, out)), shape) => {
                check_agreement(&out, dtype, shape)?;
                (array, out)
            }
            (None, Some(shape)) => {
                Out::allocate(py, dtype, shape, devices::open(py, device, stream)?)?
            }
            (None, None) => return Ok(None),
        };
        if stream.is_some() && matches!(out.device, Device::Cpu(_)) {
            return Err(PyValueError::new_err(
                "stream is a CUDA stream, but the array is on the CPU",
            ));
        }
        Ok(Some((array, out)))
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

pub fn stream_handle(stream: &Bound<PyAny>) -> PyResult<usize> {
    static HANDLE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    HANDLE.import(stream.py(), "isorand._arguments", "stream_handle")?.call1((stream,))?.extract()
}

fn check_agreement(out: &Out, dtype: Dtype, size: Option<Vec<usize>>) -> PyResult<()> {
    if out.dtype != dtype {
        let (wanted, given) = (dtype.numpy_name(), out.dtype.numpy_name());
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

impl Out {
    /// Whether [`Self::write`] holds on to the GIL throughout.
    pub fn keeps_the_gil(&self) -> bool {
        matches!(self.device, Device::Cpu(_)) && self.layout.len() < WORTH_RELEASING_THE_GIL
    }

    /// Fills the array with a sampler's values from `address` on.
    pub fn fill(&self, py: Python, sampler: &dyn AnySampler, address: Address) -> PyResult<()> {
        let (device, mut done) = (&self.device, 0);
        let fill = |start, piece: &Layout| {
            let address = address.offset(done);
            done += piece.len();
            // SAFETY: the piece is writable memory of the sampler's dtype, which outlives this.
            unsafe { sampler.fill_raw(device, address, start, piece) }
        };
        match sampler.is_divisible() && sampler.row_len().is_none() {
            true => self.write(py, fill),
            false => self.write_whole(py, fill),
        }
    }

    /// Calls `fill` with the address and the layout of each piece of the array, in order.
    pub fn write(&self, py: Python, mut fill: impl Fill) -> PyResult<()> {
        let (&(Memory::At(start) | Memory::Exported { address: start, .. }), Device::Cpu(_), false) =
            (&self.memory, &self.device, self.keeps_the_gil())
        else {
            return self.write_whole(py, fill);
        };
        for (offset, piece) in self.layout.pieces(BETWEEN_SIGNAL_CHECKS) {
            py.check_signals()?;
            py.detach(|| fill(start.wrapping_add_signed(offset), &piece)).or_raise()?;
        }
        Ok(())
    }

    /// The same in one piece.
    pub fn write_whole(&self, py: Python, mut fill: impl Fill) -> PyResult<()> {
        let layout = &self.layout;
        match (&self.memory, &self.device) {
            (Memory::Ours(buffer), Device::Cuda(gpu)) => {
                py.detach(|| buffer.write(gpu, |start| fill(start, layout)))
            }
            (Memory::Ours(_), Device::Cpu(_)) => unreachable!("our buffers are on GPUs"),
            (&(Memory::At(start) | Memory::Exported { address: start, .. }), _) => {
                if self.keeps_the_gil() {
                    fill(start, layout)
                } else {
                    py.detach(|| fill(start, layout))
                }
            }
        }
        .or_raise()
    }
}

pub trait Fill: FnMut(u64, &Layout) -> isorand::Result<()> + Send {}

impl<F: FnMut(u64, &Layout) -> isorand::Result<()> + Send> Fill for F {}
