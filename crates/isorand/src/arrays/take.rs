//! Picks slices out of an array on a GPU, for `choice` and `shuffle`.

use crate::array::dense_axes;
use crate::{Array, Device, Gpu, Layout, Result};

/// Queues a copy of the slices of `source` along `axis` that `count` indices name, in C order.
///
/// # Safety
///
/// `indices` must be that many `i64` in the GPU's memory, each within the axis, and `out` must be
/// room there for the result.
pub unsafe fn take(
    gpu: &Gpu,
    source: &Array,
    axis: usize,
    (indices, count): (u64, u64),
    out: u64,
) -> Result<()> {
    let (size, mut axes) = (source.dtype().size(), source.axes.clone());
    let index_stride = std::mem::replace(&mut axes[axis], (count, 0)).1;
    let of_indices = axes
        .iter()
        .enumerate()
        .map(|(number, &(len, _))| (len, if number == axis { 8 } else { 0 }));
    let (index_layout, layout) = (Layout::merged(of_indices, 8)?, Layout::merged(axes, size)?);
    let (_context, source) = (gpu.enter()?, source.on(&Device::Cuda(gpu.clone()))?);
    let arrays = [(out, &Layout::contiguous(layout.len(), size)), (source.address, &layout)];
    // SAFETY: the caller's promise.
    unsafe { gpu.gather(size, arrays, Some((indices, &index_layout, index_stride))) }
}

/// Queues a shuffle of `array` in place: slice i along `axis` becomes the one that index i names.
///
/// # Safety
///
/// As for [`take`], with an index for each slice. The array must be writable, and on that GPU.
pub unsafe fn put_back(gpu: &Gpu, array: &Array, axis: usize, indices: u64) -> Result<()> {
    let size = array.dtype().size();
    let layout = Layout::new(array.axes.iter().copied(), size)?;
    let (_context, copy) = (gpu.enter()?, gpu.scratch(layout.len() as usize * size)?);
    let dense = Layout::merged(dense_axes(&array.shape(), size as i64), size)?;
    let _ordered = array.on(&Device::Cuda(gpu.clone()))?;
    // SAFETY: the caller's promise.
    unsafe {
        take(gpu, array, axis, (indices, array.axes[axis].0), copy.address())?;
        gpu.gather(size, [(array.address, &layout), (copy.address(), &dense)], None)
    }
}
