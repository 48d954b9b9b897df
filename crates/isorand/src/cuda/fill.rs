//! Fills in GPU memory.

use cudarc::driver::sys::CUstreamCaptureStatus;
use cudarc::driver::{DevicePtrMut, result};
use isorand_core::Distribution;
use isorand_core::launch::{Blocks, Fill, TILE_BLOCKS};
use isorand_core::noise::Noise;

use super::{Gpu, Kernel};
use crate::catalog::{AnySampler, Typed};
use crate::generator::end_of;
use crate::{Address, Device, Dtype, Element, Error, Layout, Result, Sampler};

/// Wide stores that split a sector of this size cost the memory system twice.
const SECTOR_BYTES: u64 = 32;

/// The kernels of one sampler.
#[derive(Debug)]
pub struct FillKernels {
    pub(crate) contiguous: Kernel,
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
        let _context = self.enter()?;
        self.refuse_capture()?;
        let (kernel, len) = (&D::kernels().contiguous, layout.len());
        // Those kernels round with an instruction that older GPUs lack.
        let has_kernel = T::DTYPE != Dtype::Bf16 || self.info.capability >= (8, 0);
        // SAFETY: the caller's promise.
        unsafe {
            match layout {
                _ if layout.is_empty() => Ok(()),
                _ if has_kernel && layout.is_run(out, size_of::<T>()) => distribution
                    .fill_guided(&Device::Cuda(self.clone()), address, out, len)
                    .unwrap_or_else(|| {
                        self.fill_contiguous(kernel, address, distribution, (out, len))
                    }),
                _ => self.fill_general(address, Some(distribution), (&[], true), (out, layout)),
            }
        }
    }

    /// Fails if the stream is being captured in a CUDA graph. The context must be current.
    pub fn refuse_capture(&self) -> Result<()> {
        // SAFETY: the stream is alive.
        match unsafe { result::stream::is_capturing(self.stream.cu_stream()) }? {
            CUstreamCaptureStatus::CU_STREAM_CAPTURE_STATUS_NONE => Ok(()),
            _ => Err(Error::Capturing),
        }
    }

    /// # Safety
    ///
    /// `out` must be aligned room for `len` values, of which there is at least one, the kernel must
    /// be this distribution's, and the context must be current.
    pub(crate) unsafe fn fill_contiguous<T: Element, D: Distribution<T>>(
        &self,
        kernel: &Kernel,
        address: Address,
        distribution: D,
        (out, len): (u64, u64),
    ) -> Result<()> {
        let (tile_len, size) =
            (u64::from(TILE_BLOCKS) * D::Noise::LEN as u64, size_of::<T>() as u64);
        let (blocks, mut done) =
            (Blocks::new(distribution.tag(), address.seed, address.subsequence), 0);
        while done < len {
            let before = (address.position + done) % tile_len;
            let tiles = self.grid((before + len - done).div_ceil(tile_len));
            let count = (len - done).min(u64::from(tiles) * tile_len - before);
            let out = (out + done * size).wrapping_sub(before * size);
            let args = Fill {
                blocks,
                position: address.position + done - before,
                out,
                start_in_first: before as u32,
                end_in_last: ((before + count - 1) % tile_len + 1) as u32,
                aligned_tiles: if out.is_multiple_of(SECTOR_BYTES) {
                    tiles.saturating_sub(2)
                } else {
                    0
                },
                distribution,
            };
            // SAFETY: the caller's promise.
            unsafe { self.launch(kernel, tiles, &args) }?;
            done += count;
        }
        Ok(())
    }
}
