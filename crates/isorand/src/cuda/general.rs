//! Fills of arrays with any strides, and with parameters that vary.

use std::mem::MaybeUninit;

use isorand_core::launch::*;
use isorand_core::noise::Noise;
use isorand_core::operand::{Encoding, Operand};

use super::walk::{for_each_walk, joint_axes};
use super::{Gpu, Kernel};
use crate::places::Places;
use crate::varying::Column;
use crate::{Address, Element, Layout, Result, Sampler};

fn operands(columns: &[Column]) -> [Source; MAX_PARAMETERS] {
    let unused = Operand { bits: 0, encoding: Encoding::Float, size: 8, is_array: 0, addend: 0 };
    std::array::from_fn(|number| columns.get(number).map_or(unused, |column| column.operand).into())
}

/// Finds a leap along the walk's first axis, or along its second if the first divides [`THREADS`].
/// `whole_blocks` is how many units of every row surely reach their block's end.
fn leap(walk: &mut Walk<WALKED>, row: &Axis<WALKED>, [block_len, whole_blocks]: [u64; 2]) -> Leap {
    let (threads, first_len) = (u64::from(THREADS), walk.axes[0].len);
    let (number, units) = if threads.is_multiple_of(first_len) { (1, first_len) } else { (0, 1) };
    let axis = &mut walk.axes[number];
    axis.strides[LEAPT] = units as i64;
    let stride = |place: usize| {
        let along_row = axis.strides[COLUMN].wrapping_mul(row.strides[place]);
        axis.strides[place].wrapping_add(along_row).wrapping_mul((threads / units) as i64)
    };
    let is_along_row = axis.strides[COLUMN] != 0;
    let len = if is_along_row { whole_blocks } else { axis.len };
    let keeps_its_lane = stride(POSITION).cast_unsigned().is_multiple_of(block_len);
    let last = if keeps_its_lane { len.saturating_sub(1) * units } else { 0 };
    Leap { strides: std::array::from_fn(stride), last, is_along_row: is_along_row.into() }
}

/// Cuts an array's elements, and their parameters, into launches, and gives `launch` each one's
/// grid. `claimed` is as in [`Elements`].
fn for_each_launch(
    gpu: &Gpu,
    (Places { address, steps, .. }, claimed, block_len): (Places, u64, u64),
    columns: &[Column],
    (out, layout): (u64, &Layout),
    launch: &mut dyn FnMut(Elements, u32) -> Result<()>,
) -> Result<()> {
    if layout.is_empty() {
        return Ok(());
    }
    let consecutive = Layout::contiguous(layout.len(), 1);
    let (mut origins, mut layouts) = ([0; WALKED], [None; WALKED]);
    (origins[OUT], layouts[OUT]) = (out, Some(layout));
    (origins[POSITION], layouts[POSITION]) = (address.position, steps.or(Some(&consecutive)));
    for (place, column) in (PARAMETERS..).zip(columns) {
        (origins[place], layouts[place]) = (column.address, Some(column.layout));
    }
    let mut axes = joint_axes(layouts);
    // A row's positions are consecutive, even if that leaves it one element.
    if axes[0].strides[POSITION] != 1 {
        axes.insert(0, Axis { len: 1, strides: [0; WALKED] });
    }
    let row = axes[0];

    // Rows all start at one known place in a block only if they are whole blocks apart.
    let is_whole =
        |axis: &Axis<WALKED>| axis.strides[POSITION].cast_unsigned().is_multiple_of(block_len);
    let is_regular = claimed == 0 && axes[1..].iter().all(is_whole);
    let latest_start = if is_regular { address.position % block_len } else { block_len - 1 };
    axes[0] = Axis { len: (latest_start + row.len).div_ceil(block_len), strides: [0; WALKED] };
    axes[0].strides[COLUMN] = block_len as i64;
    // Nearest in memory first, so that neighbouring threads store near one another.
    axes.sort_by_key(|axis| {
        if axis.strides[COLUMN] == 0 { axis } else { &row }.strides[OUT].unsigned_abs()
    });
    let whole_blocks = (if is_regular { latest_start } else { 0 } + row.len) / block_len;
    for_each_walk(origins, axes, |mut walk| {
        // A short fill is done soonest with a thread for each unit.
        let busy = u64::from(gpu.info.multiprocessors * THREADS * 4);
        let turns = walk.units.div_ceil(busy).min(MOST_TURNS.into());
        let (leap, parameters) =
            (leap(&mut walk, &row, [block_len, whole_blocks]), operands(columns));
        let elements = Elements { walk, row, leap, parameters, claimed, turns: turns as u32 };
        launch(elements, gpu.grid_for_items(walk.units.div_ceil(turns)))
    })
}

impl Gpu {
    /// Takes either one distribution or a column for each parameter, and whether those are checked.
    ///
    /// # Safety
    ///
    /// As for [`Gpu::fill_raw`], with the columns and any claim in this GPU's memory, and the
    /// context current.
    pub(crate) unsafe fn fill_general<T: Element, D: Sampler<T>>(
        &self,
        places: Places,
        distribution: Option<D>,
        (columns, is_checked): (&[Column], bool),
        out: (u64, &Layout),
    ) -> Result<()> {
        let blocks = Blocks::new(D::TAG, places.address.seed, places.address.subsequence);
        // SAFETY: the caller's promise.
        let claimed = unsafe { self.claim(places.claim) }?;
        let (size, strides) = (size_of::<T>() as u64, out.1.axes().map(|axis| axis.byte_stride));
        let is_aligned =
            strides.fold(out.0, |bits, stride| bits | stride as u64).is_multiple_of(size);
        for_each_launch(
            self,
            (places, claimed, D::Noise::LEN as u64),
            columns,
            out,
            &mut |elements, grid| {
                let args = GeneralFill {
                    blocks,
                    elements,
                    is_varying: distribution.is_none().into(),
                    is_checked: is_checked.into(),
                    is_aligned: is_aligned.into(),
                    distribution: distribution.map_or(MaybeUninit::zeroed(), MaybeUninit::new),
                };
                // SAFETY: the caller's promise; the kernel reads the distribution only if there is one.
                unsafe { self.launch(&D::kernels().general, grid, &args) }
            },
        )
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
        for_each_launch(
            self,
            (Address::default().into(), 0, CHECKED_TOGETHER.into()),
            columns,
            (0, &numbers),
            &mut |elements, grid| {
                let args = Check { elements, first_bad: result.address() };
                // SAFETY: the caller's promise.
                unsafe { self.launch(kernel, grid, &args) }
            },
        )?;
        // SAFETY: the result is one word.
        let first = unsafe { self.download_words(result.address(), 8) }?[0];
        Ok((first != u64::MAX).then_some(first))
    }
}
