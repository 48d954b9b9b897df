//! DLPack, in both directions.

use std::ffi::c_void;

use dlpark::ffi::{
    DLDataType, DLDataTypeCode, DLDevice, DLDeviceType, DLManagedTensor, DLManagedTensorVersioned,
};
use dlpark::metadata::Dynamic;
use dlpark::python::{
    CudaStreamRequest, DlpackExporter, ExportRequest, ImportedDlpack, from_dlpack,
};
use dlpark::{DlpackFlags, Managed, ManagedTensorBase};
use isorand::{DeviceName, Dtype};
use isorand_core::operand::Encoding;
use pyo3::exceptions::{PyBufferError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::device_array::DeviceArray;
use crate::devices;
use crate::errors::OrRaise;
use crate::out::{Memory, Out};

/// DLPack's handles for CUDA's two default streams; the driver takes the same ones.
const LEGACY_STREAM: usize = 1;
const PER_THREAD_STREAM: usize = 2;

fn data_type(dtype: Dtype) -> DLDataType {
    let code = match dtype.encoding() {
        _ if dtype == Dtype::Bool => DLDataTypeCode::BOOL,
        Encoding::Unsigned => DLDataTypeCode::UINT,
        Encoding::Signed => DLDataTypeCode::INT,
        Encoding::Float => DLDataTypeCode::FLOAT,
        Encoding::Brain => DLDataTypeCode::BFLOAT,
    };
    DLDataType::scalar(code, 8 * dtype.size() as u8)
}

fn invalid(error: impl ToString) -> PyErr {
    PyBufferError::new_err(error.to_string())
}

/// An array of a library that we know by nothing but `__dlpack__`.
pub fn import(array: &Bound<PyAny>, stream: Option<usize>) -> PyResult<Out> {
    let py = array.py();
    let (kind, ordinal): (u32, usize) = array.call_method0("__dlpack_device__")?.extract()?;
    let stream = stream.unwrap_or_default().max(LEGACY_STREAM);
    let request = PyDict::new(py);
    request.set_item("max_version", (1, 0))?;
    request.set_item("copy", false)?;
    let name = match DLDeviceType(kind) {
        DLDeviceType::CPU | DLDeviceType::CUDAHOST => DeviceName::Cpu,
        DLDeviceType::CUDA | DLDeviceType::CUDAMANAGED => {
            request.set_item("stream", stream)?;
            DeviceName::Cuda(ordinal)
        }
        _ => return Err(PyValueError::new_err("out is neither on the CPU nor on a CUDA GPU")),
    };

    let capsule = array.call_method("__dlpack__", (), Some(&request))?;
    let export = from_dlpack(capsule.as_borrowed(), None, None)?;
    if matches!(export, ImportedDlpack::Legacy(_)) {
        return Err(PyValueError::new_err("out may be read-only: its DLPack is too old to say"));
    }
    if export.flags().intersects(DlpackFlags::READ_ONLY | DlpackFlags::IS_COPIED) {
        return Err(PyValueError::new_err("out is read-only, or its library exports only a copy"));
    }
    let tensor = export.validate().map_err(invalid)?;
    let Some(&dtype) = Dtype::ALL.iter().find(|&&dtype| data_type(dtype).matches(tensor.dtype()))
    else {
        return Err(PyTypeError::new_err(format!("unsupported dtype {:?}", tensor.dtype())));
    };
    let shape = tensor.shape().iter().map(|&len| len as usize).collect();
    let in_bytes =
        |strides: &[i64]| strides.iter().map(|n| n.saturating_mul(dtype.size() as i64)).collect();
    let strides: Option<Vec<_>> = tensor.strides().map(in_bytes);
    let address = tensor.data_ptr() as u64 + tensor.byte_offset();
    let device = devices::open(py, name, Some(stream))?;
    Out::new(
        dtype,
        shape,
        strides.as_deref(),
        device,
        Memory::Exported { address, _export: export },
    )
}

impl DeviceArray {
    fn export<M: ManagedTensorBase>(&self) -> PyResult<Managed<M>> {
        let shape: Vec<_> = self.shape.iter().map(|&len| len as i64).collect();
        let prepared = Dynamic::compact(&shape[..]).prepare_as::<M>().map_err(invalid)?;
        let mut tensor = prepared.initialize(self.buffer.clone());
        tensor.set_device(DlpackExporter::device(self)).set_dtype(data_type(self.dtype));
        tensor.set_data(self.buffer.lend() as *mut c_void);
        // SAFETY: the tensor describes the buffer, and holds it.
        Ok(unsafe { tensor.finish() })
    }
}

impl DlpackExporter for DeviceArray {
    fn device(&self) -> DLDevice {
        DLDevice::cuda(self.buffer.gpu().info().ordinal as i32)
    }

    fn flags(&self) -> DlpackFlags {
        DlpackFlags::empty()
    }

    fn prepare_export(&self, _: Python, request: &ExportRequest) -> PyResult<()> {
        let consumer = match request.cuda_stream()? {
            CudaStreamRequest::NoSync => return Ok(()),
            CudaStreamRequest::Omitted | CudaStreamRequest::LegacyDefault => LEGACY_STREAM,
            CudaStreamRequest::PerThreadDefault => PER_THREAD_STREAM,
            CudaStreamRequest::Pointer(handle) => handle,
        };
        self.buffer.order_before(&devices::on_stream(self.buffer.gpu(), consumer)).or_raise()
    }

    fn export_legacy(&self, _: Python) -> PyResult<Managed<DLManagedTensor>> {
        self.export()
    }

    fn export_versioned(&self, _: Python) -> PyResult<Managed<DLManagedTensorVersioned>> {
        self.export()
    }
}
