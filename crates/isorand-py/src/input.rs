//! Arrays that a draw reads.

use isorand::{Array, Device, DeviceName, Dtype, Gpu};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::{devices, dtypes};

/// What `isorand._arrays` says of an array.
#[derive(FromPyObject)]
pub struct Description<'py>(
    /// The address, the shape, and the strides in bytes if it is not in C order.
    pub u64,
    pub Vec<usize>,
    pub Option<Vec<i64>>,
    /// The dtype.
    Bound<'py, PyAny>,
    /// The GPU: -1 for the CPU, None for whichever holds the address.
    Option<i32>,
    /// Its owner's stream.
    usize,
);

impl Description<'_> {
    pub fn dtype(&self) -> PyResult<Dtype> {
        dtypes::parse(&self.3)
    }

    /// Its device; a GPU on `stream`, or else on its owner's current one.
    pub fn device(&self, stream: Option<usize>) -> PyResult<Device> {
        let Self(address, shape, _, dtype, gpu, current) = self;
        let name = match *gpu {
            Some(ordinal) => ordinal.try_into().map_or(DeviceName::Cpu, DeviceName::Cuda),
            // An empty array has no address.
            None if shape.contains(&0) => DeviceName::Cuda(0),
            None => DeviceName::Cuda(Gpu::owner_of(*address).or_raise()?),
        };
        devices::open(dtype.py(), name, stream.or(Some(*current)))
    }

    /// The caller keeps the array's object alive for as long as it uses this.
    pub fn read(&self) -> PyResult<Array<'static>> {
        let (Self(address, shape, strides, ..), dtype) = (self, self.dtype()?);
        let shape: Vec<_> = shape.iter().map(|&len| len as u64).collect();
        if *address == 0 && !shape.contains(&0) {
            return Err(PyValueError::new_err("an array has no memory of its own"));
        }
        let axes = match strides {
            Some(strides) => shape.iter().copied().zip(strides.iter().copied()).collect(),
            None => vec![(shape.iter().product(), dtype.size() as i64)],
        };
        // SAFETY: the array's library vouches for its description.
        let array = unsafe { Array::from_raw(self.device(None)?, *address, dtype, axes) };
        array
            .and_then(|array| if strides.is_some() { Ok(array) } else { array.reshaped(&shape) })
            .or_raise()
    }
}

/// A NumPy array of floats that can be read as it is. Python's description of it would take longer
/// than a small fill. The caller keeps the object alive for as long as it uses this.
pub fn plain_numpy(value: &Bound<PyAny>) -> Option<Array<'static>> {
    let (py, array) = (value.py(), value.cast_exact::<PyUntypedArray>().ok()?);
    let has = |&dtype: &Dtype| dtypes::to_numpy(py, dtype).is_ok_and(|own| own.is(array.dtype()));
    let dtype = [Dtype::F64, Dtype::F32].into_iter().find(has).filter(|_| array.ndim() > 0)?;
    let axes = array.shape().iter().zip(array.strides());
    let axes = axes.map(|(&len, &stride)| (len as u64, stride as i64)).collect();
    let cpu = devices::open(py, DeviceName::Cpu, None).ok()?;
    // SAFETY: NumPy vouches for a live array's fields.
    unsafe { Array::from_raw(cpu, (*array.as_array_ptr()).fields.data as u64, dtype, axes) }.ok()
}

/// A copy of an array on the host, as float64.
#[pyfunction]
pub fn reals<'py>(
    py: Python<'py>,
    array: Description<'py>,
) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
    let view = array.read()?;
    PyArray1::from_vec(py, py.detach(|| view.to_reals()).or_raise()?).reshape(array.1)
}
