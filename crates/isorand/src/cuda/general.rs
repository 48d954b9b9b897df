//! Fills of arrays with any strides, and with parameters that vary.

use std::mem::MaybeUninit;

use isorand_core::launch::*;
use isorand_core::noise::Noise;
use isorand_core::operand::{Encoding, Operand};

use super::walk::{for_each_walk, joint_axes};
use super::{Gpu, Kernel};
use crate::varying::Column;
use crate::{Address, Element, Layout, Result, Sampler};

fn operands(columns: &[Column]) -> [Operand; MAX_PARAMETERS] {
    let unused = Operand { bits: 0, encoding: Encoding::Float, size: 8, is_array: 0, addend: 0 };
    std::array::from_fn(|number| columns.get(number).map_or(unused, |column| column.operand))
}

/// The walks of a general fill, and the row that they share.
fn for_each_fill(
    (position, block_len): (u64, u64),
    columns: &[Column],
    (out, layout): (u64, &Layout),
    launch: &mut dyn FnMut(Walk<WALKED>, Axis<WALKED>) -> Result<()>,
) -> Result<()> {
    let positions = Layout::contiguous(layout.len(), 1);
    let (mut origins, mut layouts) = ([0; WALKED], [None; WALKED]);
    (origins[OUT], layouts[OUT]) = (out, Some(layout));
    (origins[POSITION], layouts[POSITION]) = (position, Some(&positions));
    for (place, column) in (PARAMETERS..).zip(columns) {
        (origins[place], layouts[place]) = (column.address, Some(column.layout));
    }
    let mut axes = joint_axes(layouts);
    let row = axes[0];

    // Rows all start at the same place in a block only if their length is whole blocks.
    let is_regular = axes.len() == 1 || row.len.is_multiple_of(block_len);
    let latest_start = if is_regular { position % block_len } else { block_len - 1 };
    axes[0] = Axis { len: (latest_start + row.len).div_ceil(block_len), strides: [0; WALKED] };
    axes[0].strides[COLUMN] = block_len as i64;
    // Nearest in memory first, so that neighbouring threads store near one another.
    axes.sort_by_key(|axis| {
        if axis.strides[COLUMN] == 0 { axis } else { &row }.strides[OUT].unsigned_abs()
    });
    for_each_walk(origins, axes, |walk| launch(walk, row))
}

impl Gpu {
    /// Takes either one distribution or a column for each parameter.
    ///
    /// # Safety
    ///
    /// As for [`Gpu::fill_raw`], with a layout that is not empty, the columns in this GPU's memory
    /// and the context current.
    pub(crate) unsafe fn fill_general<T: Element, D: Sampler<T>>(
        &self,
        address: Address,
        distribution: Option<D>,
        columns: &[Column],
        out: (u64, &Layout),
    ) -> Result<()> {
        let blocks = Blocks::new(D::TAG, address.seed, address.subsequence);
        for_each_fill((address.position, D::Noise::LEN as u64), columns, out, &mut |walk, row| {
            let args = GeneralFill {
                blocks,
                walk,
                row,
                parameters: operands(columns),
                is_varying: distribution.is_none().into(),
                distribution: distribution.map_or(MaybeUninit::zeroed(), MaybeUninit::new),
            };
            let grid = self.grid_for_items(walk.units.div_ceil(UNITS_PER_THREAD.into()));
            // SAFETY: the caller's promise; the kernel reads the distribution only if there is one.
            unsafe { self.launch(&D::kernels().general, grid, &args) }
        })
    }

    /// The first element whose parameters are outside the domain. It waits for the stream.
    ///
    /// # Safety
    ///
    /// The columns must be in this GPU's memory, and the context current.
    pub(crate) unsafe fn first_bad(
        &self,
        kernel: &Kernel,
        columns: &[Column],
    ) -> Result<Option<u64>> {
        let len = columns[0].layout.len();
        if len == 0 {
            return Ok(None);
        }
        let (numbers, result) = (Layout::contiguous(len, 1), self.upload(&[0xff; 8])?);
        let column = |number| columns.get(number);
        let layouts = std::array::from_fn(|number| {
            column(number)
                .map(|column: &Column| column.layout)
                .or((number == MAX_PARAMETERS).then_some(&numbers))
        });
        let origins =
            std::array::from_fn(|number| column(number).map_or(0, |column| column.address));
        for_each_walk(origins, joint_axes(layouts), |walk| {
            let args = Check { walk, parameters: operands(columns), first_bad: result.address() };
            // SAFETY: the caller's promise.
            unsafe { self.launch(kernel, self.grid_for_items(walk.units.div_ceil(4)), &args) }
        })?;
        // SAFETY: the result is one word.
        let first = unsafe { self.download_words(result.address(), 8) }?[0];
        Ok((first != u64::MAX).then_some(first))
    }
}
