//! Plans launches over arrays with any strides.

use std::cmp::Reverse;

use isorand_core::launch::{Axis, Gather, MAX_AXES, Walk};

use super::{Gpu, Kernel, kernel};
use crate::{Layout, Result};

/// The axes, innermost first, along which layouts of one shape can be walked together. Where there
/// is no layout, the stride is 0. The shape must not be empty.
pub(super) fn joint_axes<const N: usize>(layouts: [Option<&Layout>; N]) -> Vec<Axis<N>> {
    let mut rests =
        layouts.map(|layout| layout.map_or(Vec::new(), |layout| layout.axes().collect()));
    let mut axes = Vec::new();
    while let Some(len) = rests.iter().filter_map(|rest| rest.last()).map(|axis| axis.len).min() {
        let strides = rests.each_mut().map(|rest| {
            let Some(axis) = rest.pop() else { return 0 };
            if axis.len > len {
                rest.push(crate::layout::Axis {
                    len: axis.len / len,
                    byte_stride: axis.byte_stride * len as i64,
                });
            }
            axis.byte_stride
        });
        axes.push(Axis { len, strides });
    }
    axes
}

/// Gives `launch` walks that together cover these axes. Units go along the earlier axes first; the
/// shortest ones that do not fit in a walk are looped over here.
pub(super) fn for_each_walk<const N: usize>(
    origins: [u64; N],
    mut axes: Vec<Axis<N>>,
    mut launch: impl FnMut(Walk<N>) -> Result<()>,
) -> Result<()> {
    axes.retain(|axis| axis.len > 1);
    let mut looped = Vec::new();
    while axes.len() > MAX_AXES {
        let shortest = (1..axes.len()).max_by_key(|&number| Reverse(axes[number].len));
        looped.push(axes.remove(shortest.expect("there are several")));
    }
    let unused = Axis { len: 1, strides: [0; N] };
    let mut walk = Walk {
        units: axes.iter().map(|axis| axis.len).product(),
        origins,
        axes: std::array::from_fn(|number| axes.get(number).copied().unwrap_or(unused)),
        used_axes: axes.len() as u64,
    };
    (0..looped.iter().map(|axis| axis.len).product()).try_for_each(|mut rest: u64| {
        walk.origins = origins;
        for axis in &looped {
            let index = (rest % axis.len) as i64;
            rest /= axis.len;
            for (origin, stride) in walk.origins.iter_mut().zip(axis.strides) {
                *origin = origin.wrapping_add_signed(index * stride);
            }
        }
        launch(walk)
    })
}

impl Gpu {
    /// Queues a copy of elements of `size` bytes between two arrays of one shape. With `indices`,
    /// an array of that shape too, each is read that many strides further on.
    ///
    /// # Safety
    ///
    /// All the arrays must be in this GPU's memory, the source aligned, and the context current.
    pub(crate) unsafe fn gather(
        &self,
        size: usize,
        [to, from]: [(u64, &Layout); 2],
        indices: Option<(u64, &Layout, i64)>,
    ) -> Result<()> {
        static KERNEL: Kernel = kernel!("gather");
        if to.1.is_empty() {
            return Ok(());
        }
        let mut axes = joint_axes([Some(to.1), Some(from.1), indices.map(|indices| indices.1)]);
        axes.sort_by_key(|axis| axis.strides[0].unsigned_abs());
        let (first_index, index_stride) = indices.map_or((0, 0), |indices| (indices.0, indices.2));
        for_each_walk([to.0, from.0, first_index], axes, |walk| {
            let args = Gather { walk, index_stride, size: size as u64 };
            // SAFETY: the caller's promise.
            unsafe { self.launch(&KERNEL, self.grid_for_items(walk.units), &args) }
        })
    }
}
