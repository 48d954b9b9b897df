//! Fills in GPU memory.

use cudarc::driver::sys::CUstreamCaptureStatus;
use cudarc::driver::{DevicePtrMut, result};
use isorand_core::Distribution;
use isorand_core::launch::{Blocks, ClaimPositions, Fill, RowsOfRuns, Run, Tiling, tile_len};
use isorand_core::noise::Noise;

use super::{Gpu, Kernel, kernel};
use crate::catalog::{AnySampler, Typed};
use crate::generator::end_of;
use crate::places::{Claim, Places};
use crate::{Address, Device, Dtype, Element, Error, Layout, Result, Sampler};

/// The kernels of one sampler.
#[derive(Debug)]
pub struct FillKernels {
    pub(crate) contiguous: Kernel,
    pub(crate) in_rows: Kernel,
    pub(crate) general: Kernel,
    pub(crate) check: Kernel,
}

impl Gpu {
    /// Queues a fill of `out` with the values from `address` on.
    pub fn fill<T: Element>(
        &self,
        address: Address,
        distribution: impl Sampler<T>,
        out: &mut impl DevicePtrMut<T>,
    ) -> Result<()> {
        // SAFETY: the address and the layout are the slice's.
        self.write_slice(out, |out, layout| unsafe {
            self.fill_raw(address, distribution, out, layout)
        })
    }

    /// Fills host memory with the values from `address` on, and waits for them.
    pub fn fill_host<T: Element>(
        &self,
        address: Address,
        distribution: impl Sampler<T>,
        out: &mut [T],
    ) -> Result<()> {
        // SAFETY: the bytes are the slice's, and get only values of `T`.
        let bytes =
            unsafe { std::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), size_of_val(out)) };
        Typed(distribution, std::marker::PhantomData).fill_bytes(
            &Device::Cuda(self.clone()),
            address,
            bytes,
        )
    }

    /// Queues a fill of an array of any strides and alignment with the values from `address` on.
    ///
    /// # Safety
    ///
    /// `out` and `layout` must describe values of `T` that this GPU may write, and that only work
    /// ordered with this stream uses.
    pub unsafe fn fill_raw<T: Element, D: Sampler<T>>(
        &self,
        address: Address,
        distribution: D,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        end_of(address.position.into(), layout.len().into())?;
        // SAFETY: the caller's promise.
        unsafe { self.fill_places(address.into(), distribution, out, layout) }
    }

    /// # Safety
    ///
    /// As for [`Self::fill_raw`]. A claim must be in this GPU's memory.
    pub(crate) unsafe fn fill_places<T: Element, D: Sampler<T>>(
        &self,
        places: Places,
        distribution: D,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        let _context = self.enter()?;
        if places.claim.is_none() {
            self.refuse_capture()?;
        }
        let (kernel, len) = (&D::kernels().contiguous, layout.len());
        // Those kernels round with an instruction that older GPUs lack.
        let has_kernel = T::DTYPE != Dtype::Bf16 || self.info.capability >= (8, 0);
        // A tile of these takes longer than a launch, so a few tiles are better spread out.
        let is_slow = D::IS_HEAVY || D::Noise::PLANES > 2;
        let is_short = len < tile_len(D::Noise::LEN) * u64::from(self.info.multiprocessors);
        let is_tiled = has_kernel && !(is_slow && is_short);
        let rows = Rows::of(places, (out, layout), size_of::<T>()).filter(|_| is_tiled);
        // A row may touch two more tiles than it fills, and shorter rows would waste most of them.
        let fills_tiles = |rows: &Rows| {
            let tiles = rows.len / tile_len(D::Noise::LEN);
            (tiles > 0 || rows.count == 1) && u64::from(self.grid(tiles + 2)) == tiles + 2
        };
        // SAFETY: the caller's promise.
        unsafe {
            match rows {
                Some(Rows { count: 1, .. }) if places.claim.is_none() => distribution
                    .fill_guided(&Device::Cuda(self.clone()), places.address, out, len)
                    .unwrap_or_else(|| {
                        self.fill_contiguous(kernel, places.address, distribution, (out, len))
                    }),
                Some(rows) if fills_tiles(&rows) => self.fill_rows(places, distribution, out, rows),
                _ => self.fill_general(places, Some(distribution), (&[], true), (out, layout)),
            }
        }
    }

    /// # Safety
    ///
    /// As for [`Self::fill_places`], with the context current.
    unsafe fn fill_rows<T: Element, D: Sampler<T>>(
        &self,
        Places { address, claim, .. }: Places,
        distribution: D,
        out: u64,
        Rows { count, len, position_step, byte_step }: Rows,
    ) -> Result<()> {
        const MOST_ROWS: u16 = u16::MAX;
        let blocks = Blocks::new(distribution.tag(), address.seed, address.subsequence);
        // SAFETY: the caller's promise.
        let claimed = unsafe { self.claim(claim) }?;
        let most_tiles = (len - 1).div_ceil(tile_len(D::Noise::LEN)) as u32 + 1;
        for row in (0..count).step_by(MOST_ROWS.into()) {
            let first = Run {
                position: address.position + row * position_step,
                out: out.wrapping_add_signed(row as i64 * byte_step),
                len,
            };
            let runs = RowsOfRuns { first, position_step, byte_step, claimed };
            let args = Fill { blocks, tiling: Tiling::default(), runs, distribution };
            let grid = [most_tiles, (count - row).min(MOST_ROWS.into()) as u32];
            // SAFETY: the caller's promise.
            unsafe { self.launch_rows(&D::kernels().in_rows, grid, &args) }?;
        }
        Ok(())
    }

    /// Queues the taking of any claim's positions, and returns the address of the first, or else 0.
    ///
    /// # Safety
    ///
    /// The claim must be in this GPU's memory, and the context current.
    pub(super) unsafe fn claim(&self, claim: Option<Claim>) -> Result<u64> {
        static KERNEL: Kernel = kernel!("claim");
        let Some(Claim { counter, slot, count }) = claim else { return Ok(0) };
        // SAFETY: the caller's promise.
        unsafe { self.launch(&KERNEL, 1, &ClaimPositions { counter, slot, count }) }.map(|()| slot)
    }

    /// Fails if the stream is being captured in a CUDA graph. The context must be current.
    pub fn refuse_capture(&self) -> Result<()> {
        if self.is_capturing()? { Err(Error::Capturing) } else { Ok(()) }
    }

    pub(super) fn is_capturing(&self) -> Result<bool> {
        // SAFETY: the stream is alive.
        let status = unsafe { result::stream::is_capturing(self.stream.cu_stream()) }?;
        Ok(status != CUstreamCaptureStatus::CU_STREAM_CAPTURE_STATUS_NONE)
    }

    /// # Safety
    ///
    /// `out` must be aligned room for `len` values, the kernel must be this distribution's, and the
    /// context must be current.
    pub(crate) unsafe fn fill_contiguous<T: Element, D: Distribution<T>>(
        &self,
        kernel: &Kernel,
        address: Address,
        distribution: D,
        (out, len): (u64, u64),
    ) -> Result<()> {
        let (blocks, mut done) =
            (Blocks::new(distribution.tag(), address.seed, address.subsequence), 0);
        while done < len {
            let (position, tile_len) = (address.position + done, tile_len(D::Noise::LEN));
            let room = u64::from(self.grid(u64::MAX)) * tile_len - position % tile_len;
            let run = Run {
                position,
                out: out + done * size_of::<T>() as u64,
                len: room.min(len - done),
            };
            let tiling = run.tiling::<T>(D::Noise::LEN);
            let args = Fill { blocks, tiling, runs: RowsOfRuns::default(), distribution };
            // SAFETY: the caller's promise.
            unsafe { self.launch(kernel, args.tiling.tiles, &args) }?;
            done += run.len;
        }
        Ok(())
    }
}

/// Equal runs, each consecutive both in the stream and in memory, and evenly spaced in both.
struct Rows {
    count: u64,
    len: u64,
    position_step: u64,
    byte_step: i64,
}

impl Rows {
    /// Those that make up a fill of elements of `size` bytes, if it is so simple.
    fn of(places: Places, (out, layout): (u64, &Layout), size: usize) -> Option<Self> {
        let len = places.steps.map_or(u64::MAX, |steps| steps.row.len).min(layout.row.len);
        let step_of = |layout: &Layout, unit: usize| match layout.outer[..] {
            _ if layout.row.byte_stride != unit as i64 => None,
            [] => Some(len as i64 * unit as i64),
            [axis] if layout.row.len == len => Some(axis.byte_stride),
            _ => None,
        };
        let position_step =
            places.steps.map_or(Some(len as i64), |steps| step_of(steps, 1))? as u64;
        let (byte_step, count) = (step_of(layout, size)?, layout.len().checked_div(len)?);
        let is_aligned = (out | byte_step as u64).is_multiple_of(size as u64);
        is_aligned.then_some(Self { count, len, position_step, byte_step })
    }
}
