//! Plans the launches that fill an array with any strides.

use std::cmp::Reverse;

use isorand_core::launch::{Axis, MAX_AXES, Request, StridedFill};

use super::{Gpu, Kernel};
use crate::{Layout, Result};

impl Gpu {
    /// # Safety
    ///
    /// As for [`Gpu::fill_raw`]; the layout must not be empty, and the kernel must take this source
    /// and make blocks of this length.
    pub(super) unsafe fn fill_strided<S: Copy>(
        &self,
        kernel: &Kernel,
        block_len: u64,
        request: Request<S>,
        layout: &Layout,
    ) -> Result<()> {
        let row = layout.row;
        let mut position_stride = row.len;
        let mut axes = Vec::new();
        for axis in layout.outer.iter().rev() {
            axes.push(Axis { len: axis.len, position_stride, byte_stride: axis.byte_stride });
            position_stride *= axis.len;
        }

        // The shortest axes that do not fit in a launch are looped over here.
        axes.sort_by_key(|axis| Reverse(axis.len));
        let looped = axes.split_off(axes.len().min(MAX_AXES - 1));

        // Rows all start at the same place in a block only if their length is whole blocks.
        let latest_start = match row.len % block_len {
            0 => request.position % block_len,
            _ => block_len - 1,
        };
        let blocks_in_row = (latest_start + row.len).div_ceil(block_len);
        axes.push(Axis { len: blocks_in_row, position_stride: 0, byte_stride: row.byte_stride });
        axes.sort_by_key(|axis| axis.byte_stride.unsigned_abs());

        let mut args = StridedFill {
            request,
            units: axes.iter().map(|axis| axis.len).product(),
            row_len: row.len,
            row_byte_stride: row.byte_stride,
            axes: std::array::from_fn(|number| axes.get(number).copied().unwrap_or_default()),
        };
        for launch in 0..looped.iter().map(|axis| axis.len).product() {
            args.request = request;
            let mut rest: u64 = launch;
            for axis in &looped {
                let index = rest % axis.len;
                rest /= axis.len;
                args.request.position += index * axis.position_stride;
                args.request.out =
                    args.request.out.wrapping_add_signed(index as i64 * axis.byte_stride);
            }
            // SAFETY: the launch covers a part of the caller's array.
            unsafe { self.launch(kernel, self.grid_for_items(args.units), &args) }?;
        }
        Ok(())
    }
}
