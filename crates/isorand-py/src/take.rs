//! `choice` and `shuffle` of arrays on a GPU.

use isorand::{Device, Dtype, Gpu, Layout, arrays};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::draw::{Destination, stream_handle};
use crate::input::Description;
use crate::out::{Memory, Out};

/// Has `draw(out=, stream=)` make indices on the stream of `target`, and gives `work` their address.
fn with_indices(
    draw: &Bound<PyAny>,
    shape: Vec<usize>,
    target: &Out,
    work: impl Fn(&Gpu, u64, u64) -> isorand::Result<()> + Sync,
) -> PyResult<()> {
    let py = draw.py();
    let (array, indices) = Out::allocate(py, Dtype::I64, shape, target.device.clone())?;
    let (Device::Cuda(gpu), Memory::Ours(buffer)) = (&indices.device, &indices.memory) else {
        return Err(PyValueError::new_err("the array is not on a GPU"));
    };
    draw.call1((array, gpu.stream().cu_stream().addr()))?;
    target.write_whole(py, |start, layout| match layout.is_empty() {
        true => Ok(()),
        false => buffer.write(gpu, |indices| work(gpu, indices, start)),
    })
}

/// The slices of `source` along `axis` that `draw` names in an array of shape `size`.
#[pyfunction]
pub fn take<'py>(
    source: Description<'py>,
    axis: usize,
    size: Vec<usize>,
    draw: &Bound<'py, PyAny>,
    out: Option<&Bound<'py, PyAny>>,
    stream: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, view) = (draw.py(), source.read()?);
    let shape = [&source.1[..axis], &size, &source.1[axis + 1..]].concat();
    let (array, out) = match out {
        Some(_) => Destination::parse(py, [None, None, out, stream])?.given(view.dtype(), shape)?,
        None => {
            let device = source.device(stream.map(stream_handle).transpose()?)?;
            Out::allocate(py, view.dtype(), shape, device)?
        }
    };
    if out.layout != Layout::contiguous(out.layout.len(), view.dtype().size()) {
        return Err(PyValueError::new_err("out must be contiguous to take elements on a GPU"));
    }
    let count = size.iter().product::<usize>() as u64;
    // SAFETY: `draw` makes indices within the axis, and `out` has the result's shape.
    with_indices(draw, size, &out, |gpu, indices, start| unsafe {
        arrays::take(gpu, &view, axis, (indices, count), start)
    })?;
    Ok(array)
}

/// Puts the slices of `array` along `axis` in the order that `draw` makes.
#[pyfunction]
pub fn shuffle<'py>(
    array: &Bound<'py, PyAny>,
    description: Description<'py>,
    axis: usize,
    draw: &Bound<'py, PyAny>,
    stream: Option<&Bound<'py, PyAny>>,
) -> PyResult<()> {
    let (view, out) =
        (description.read()?, Out::of(array, stream.map(stream_handle).transpose()?)?);
    // SAFETY: `draw` makes a permutation of the axis, and the array is writable.
    with_indices(draw, vec![out.shape[axis]], &out, |gpu, indices, _| unsafe {
        arrays::put_back(gpu, &view, axis, indices)
    })
}
