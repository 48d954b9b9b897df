//! The array that a draw on a GPU returns.

use std::sync::Arc;

use dlpark::python::{DlpackExporter, ExportRequest, export_dlpack};
use isorand::{Device, DeviceName, Dtype, SharedBuffer};
use numpy::PyArrayDescr;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::OrRaise;
use crate::out::{Memory, Out};
use crate::{devices, dtypes};

/// A C-contiguous array in GPU memory, for handing to another library with no copy:
/// `torch.from_dlpack`, `cupy.from_dlpack`, `jax.numpy.from_dlpack`, or a Numba kernel's argument.
#[pyclass(frozen, module = "isorand")]
pub struct DeviceArray {
    pub buffer: Arc<SharedBuffer>,
    pub dtype: Dtype,
    pub shape: Vec<usize>,
}

impl DeviceArray {
    pub fn as_out(&self, stream: Option<usize>) -> PyResult<Out> {
        let gpu = devices::on_stream(self.buffer.gpu(), stream.unwrap_or_default());
        let memory = Memory::Ours(self.buffer.clone());
        Out::new(self.dtype, self.shape.clone(), None, Device::Cuda(gpu), memory)
    }
}

#[pymethods]
impl DeviceArray {
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.shape)
    }

    #[getter]
    fn dtype<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDescr>> {
        dtypes::to_numpy(py, self.dtype)
    }

    #[getter(device)]
    fn device_name(&self) -> String {
        DeviceName::Cuda(self.buffer.gpu().info().ordinal).to_string()
    }

    #[getter]
    fn ndim(&self) -> usize {
        self.shape.len()
    }

    #[getter]
    fn size(&self) -> usize {
        self.shape.iter().product()
    }

    #[getter]
    fn nbytes(&self) -> usize {
        self.size() * self.dtype.size()
    }

    fn __len__(&self) -> PyResult<usize> {
        self.shape.first().copied().ok_or_else(|| PyTypeError::new_err("len() of unsized object"))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (shape, dtype) = (self.shape(py)?, self.dtype.numpy_name());
        Ok(format!("DeviceArray(shape={shape}, dtype={dtype}, device='{}')", self.device_name()))
    }

    /// A NumPy array with the same values.
    fn copy_to_host<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (array, out) = Out::allocate(py, self.dtype, self.shape.clone(), Device::default())?;
        if let Memory::At(address) = out.memory {
            // SAFETY: the new array has this many bytes, and nothing else can reach it yet.
            let bytes =
                unsafe { std::slice::from_raw_parts_mut(address as *mut u8, self.nbytes()) };
            py.detach(|| self.buffer.copy_to_host(bytes)).or_raise()?;
        }
        Ok(array)
    }

    /// NumPy does any cast itself.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        #[allow(unused_variables)] dtype: Option<Bound<PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a GPU array reaches NumPy only as a copy"));
        }
        self.copy_to_host(py)
    }

    /// Waits for this array's own fill, since PyTorch ignores the interface's `stream`.
    #[getter]
    fn __cuda_array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        py.detach(|| self.buffer.wait()).or_raise()?;
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", self.shape(py)?)?;
        interface.set_item("typestr", self.dtype(py)?.getattr("str")?)?;
        interface
            .set_item("data", (if self.size() == 0 { 0 } else { self.buffer.lend() }, false))?;
        interface.set_item("strides", py.None())?;
        interface.set_item("stream", py.None())?;
        Ok(interface)
    }

    #[pyo3(signature = (*, stream=None, max_version=None, dl_device=None, copy=None))]
    fn __dlpack__(
        &self,
        py: Python,
        stream: Option<Bound<PyAny>>,
        max_version: Option<(u32, u32)>,
        dl_device: Option<(u32, i32)>,
        copy: Option<bool>,
    ) -> PyResult<Py<PyAny>> {
        export_dlpack(
            self,
            py,
            ExportRequest::parse(stream.as_ref(), max_version, dl_device, copy)?,
        )
    }

    fn __dlpack_device__(&self) -> (u32, i32) {
        let device = self.device();
        (device.device_type.0, device.device_id)
    }
}
