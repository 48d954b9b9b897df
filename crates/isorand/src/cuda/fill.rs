//! Fills in GPU memory.

use cudarc::driver::sys::CUstreamCaptureStatus;
use cudarc::driver::{DevicePtrMut, result};
use isorand_core::Distribution;
use isorand_core::launch::{Blocks, ClaimPositions, Fill, Run, TILE_BLOCKS};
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
    pub(crate) claimed: Kernel,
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
        let is_run =
            has_kernel && len > 0 && places.steps.is_none() && layout.is_run(out, size_of::<T>());
        let run = run_of::<T, D>(places.address, (out, len));
        // At a position that the host does not know, the run may touch one more tile.
        let most_tiles = (len >> run.tile_log2) + 2;
        // SAFETY: the caller's promise.
        unsafe {
            match places.claim {
                None if is_run => distribution
                    .fill_guided(&Device::Cuda(self.clone()), places.address, out, len)
                    .unwrap_or_else(|| {
                        self.fill_contiguous(kernel, places.address, distribution, (out, len))
                    }),
                Some(claim) if is_run && u64::from(self.grid(most_tiles)) == most_tiles => {
                    let blocks =
                        Blocks::new(D::TAG, places.address.seed, places.address.subsequence);
                    let args = Fill {
                        blocks,
                        tiling: run.tiling(),
                        claimed: self.claim(claim, run)?,
                        distribution,
                    };
                    self.launch(&D::kernels().claimed, most_tiles as u32, &args)
                }
                _ => self.fill_general(places, Some(distribution), (&[], true), (out, layout)),
            }
        }
    }

    /// Queues the taking of positions, and returns the address of what says which they are.
    ///
    /// # Safety
    ///
    /// The claim must be in this GPU's memory, and the context current.
    pub(super) unsafe fn claim(
        &self,
        Claim { counter, slot, count }: Claim,
        run: Run,
    ) -> Result<u64> {
        static KERNEL: Kernel = kernel!("claim");
        // SAFETY: the caller's promise.
        unsafe { self.launch(&KERNEL, 1, &ClaimPositions { counter, slot, count, run }) }
            .map(|()| slot)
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
            let mut run = run_of::<T, D>(
                address.offset(done),
                (out + done * size_of::<T>() as u64, len - done),
            );
            let room = u64::from(self.grid(u64::MAX)) << run.tile_log2;
            run.len = run.len.min(room - run.position % (1 << run.tile_log2));
            let args = Fill { blocks, tiling: run.tiling(), claimed: 0, distribution };
            // SAFETY: the caller's promise.
            unsafe { self.launch(kernel, args.tiling.tiles, &args) }?;
            done += run.len;
        }
        Ok(())
    }
}

fn run_of<T: Element, D: Distribution<T>>(address: Address, (out, len): (u64, u64)) -> Run {
    let tile_log2 = (TILE_BLOCKS * D::Noise::LEN as u32).ilog2();
    Run { position: address.position, out, len, size: size_of::<T>() as u32, tile_log2 }
}
