//! The array that a draw writes to: the caller's, or a new one.

use std::sync::Arc;

use dlpark::python::ImportedDlpack;
use isorand::{Device, DeviceName, Dtype, Layout, SharedBuffer};
use numpy::npyffi::NPY_ARRAY_WRITEABLE;
use numpy::{PY_ARRAY_API, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::device_array::DeviceArray;
use crate::errors::OrRaise;
use crate::input::Description;
use crate::{devices, dlpack, dtypes, huge_pages};

pub struct Out {
    pub dtype: Dtype,
    pub shape: Vec<usize>,
    pub layout: Layout,
    pub device: Device,
    pub memory: Memory,
}

pub enum Memory {
    /// The array's object keeps it alive.
    At(u64),
    /// The export keeps it alive.
    Exported {
        address: u64,
        _export: ImportedDlpack,
    },
    Ours(Arc<SharedBuffer>),
}

impl Out {
    /// The caller's array. On a GPU the work goes on `stream`, or else on its owner's current one.
    pub fn of(array: &Bound<PyAny>, stream: Option<usize>) -> PyResult<Self> {
        static DESCRIBE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = array.py();
        if let Ok(array) = array.cast::<PyUntypedArray>() {
            return Self::of_numpy(array);
        }
        if let Ok(array) = array.cast::<DeviceArray>() {
            return array.get().as_out(stream);
        }
        let description = DESCRIBE.import(py, "isorand._arrays", "describe")?.call1((array,))?;
        if description.is_none() {
            return dlpack::import(array, stream);
        }
        let description = description.extract::<Description>()?;
        let (dtype, device) = (description.dtype()?, description.device(stream)?);
        Self::new(dtype, description.1, description.2.as_deref(), device, Memory::At(description.0))
    }

    fn of_numpy(array: &Bound<PyUntypedArray>) -> PyResult<Self> {
        // SAFETY: reads two fields of a live array.
        let (flags, address) =
            unsafe { ((*array.as_array_ptr()).fields.flags, (*array.as_array_ptr()).fields.data) };
        if flags & NPY_ARRAY_WRITEABLE == 0 {
            return Err(PyValueError::new_err("out is read-only"));
        }
        let strides = (!array.is_c_contiguous())
            .then(|| array.strides().iter().map(|&stride| stride as i64).collect::<Vec<_>>());
        let (dtype, cpu) =
            (dtypes::parse(&array.dtype())?, devices::open(array.py(), DeviceName::Cpu, None)?);
        Self::new(dtype, array.shape().into(), strides.as_deref(), cpu, Memory::At(address as u64))
    }

    /// Strides are in bytes, and None for C order.
    pub fn new(
        dtype: Dtype,
        shape: Vec<usize>,
        strides: Option<&[i64]>,
        device: Device,
        memory: Memory,
    ) -> PyResult<Self> {
        let layout = match strides {
            Some(strides) if strides.len() != shape.len() => {
                return Err(PyValueError::new_err("out has not as many strides as axes"));
            }
            Some(strides) => {
                let axes = shape.iter().zip(strides).map(|(&len, &stride)| (len as u64, stride));
                Layout::new(axes, dtype.size()).or_raise()?
            }
            None => Layout::contiguous(element_count(&shape, dtype)?, dtype.size()),
        };
        if matches!(memory, Memory::At(0)) && !layout.is_empty() {
            return Err(PyValueError::new_err("out has no memory of its own"));
        }
        Ok(Self { dtype, shape, layout, device, memory })
    }

    /// A new array on `device`, and the way to write to it.
    pub fn allocate(
        py: Python<'_>,
        dtype: Dtype,
        shape: Vec<usize>,
        device: Device,
    ) -> PyResult<(Bound<'_, PyAny>, Self)> {
        let len = element_count(&shape, dtype)?;
        let (array, memory) = match &device {
            Device::Cpu(_) => {
                let descriptor = dtypes::to_numpy(py, dtype)?;
                let (axes, lens) = (shape.len().try_into()?, shape.as_ptr().cast_mut().cast());
                // SAFETY: every length fits an `isize`, and NumPy only reads them. It takes over
                // the descriptor, and returns a new array or an exception.
                let array = huge_pages::around(py, len as usize * dtype.size(), || unsafe {
                    let array =
                        PY_ARRAY_API.PyArray_Empty(py, axes, lens, descriptor.into_dtype_ptr(), 0);
                    Bound::from_owned_ptr_or_err(py, array)
                })?;
                // SAFETY: reads a field of that array.
                let address = unsafe {
                    (*array.cast_unchecked::<PyUntypedArray>().as_array_ptr()).fields.data
                };
                (array, Memory::At(address as u64))
            }
            Device::Cuda(gpu) => {
                let bytes = u128::from(len) * dtype.size() as u128;
                let buffer = Arc::new(py.detach(|| gpu.shared_buffer(bytes)).or_raise()?);
                let array = DeviceArray { buffer: buffer.clone(), dtype, shape: shape.clone() };
                (Bound::new(py, array)?.into_any(), Memory::Ours(buffer))
            }
        };
        let layout = Layout::contiguous(len, dtype.size());
        Ok((array, Self { dtype, shape, layout, device, memory }))
    }
}

/// Refuses, as NumPy does, a shape whose bytes would not fit an `isize` even if it is empty.
fn element_count(shape: &[usize], dtype: Dtype) -> PyResult<u64> {
    let bytes = shape.iter().try_fold(dtype.size(), |bytes, &len| bytes.checked_mul(len.max(1)));
    match bytes.map(isize::try_from) {
        Some(Ok(_)) => Ok(shape.iter().product::<usize>() as u64),
        _ => Err(PyValueError::new_err(format!("an array of shape {shape:?} is too big"))),
    }
}
