//! Fills in GPU memory.

use cudarc::driver::sys::CUstreamCaptureStatus;
use cudarc::driver::{DevicePtrMut, result};
use isorand_core::distributions::Block;
use isorand_core::launch::{Blocks, Fill, Request, TILE_BLOCKS};

use super::{Gpu, Kernel};
use crate::generator::end_of;
use crate::{Address, Element, Error, Layout, Result, Sampler};

/// Wide stores that split a sector of this size cost the memory system twice.
const SECTOR_BYTES: u64 = 32;

/// The kernels of one sampler.
#[derive(Debug)]
pub struct FillKernels {
    pub(crate) contiguous: Kernel,
    pub(crate) strided: Kernel,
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
        end_of(address.position.into(), out.len() as u128)?;
        let mut done = 0;
        self.write_host(out, &mut |part, len| {
            let (address, layout) = (address.offset(done), Layout::contiguous(len, size_of::<T>()));
            done += len;
            // SAFETY: the part is staging memory of this length.
            unsafe { self.fill_raw(address, distribution, part, &layout) }
        })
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
        let Address { seed, subsequence, position } = address;
        let source = Blocks::new(D::TAG, seed, subsequence, distribution);
        let request = Request { source, position, out };
        // SAFETY: the caller's promise.
        unsafe {
            match layout {
                _ if layout.is_empty() => Ok(()),
                _ if layout.is_slice_of::<T>(out) => self.fill_contiguous(request, layout.len()),
                _ => {
                    self.fill_strided(&D::kernels().strided, D::Block::LEN as u64, request, layout)
                }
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

    unsafe fn fill_contiguous<T: Element, D: Sampler<T>>(
        &self,
        mut request: Request<Blocks<D>>,
        mut len: u64,
    ) -> Result<()> {
        let (tile_len, size) =
            (u64::from(TILE_BLOCKS) * D::Block::LEN as u64, size_of::<T>() as u64);
        loop {
            let before = request.position % tile_len;
            let tiles = self.grid((before + len).div_ceil(tile_len));
            let done = len.min(u64::from(tiles) * tile_len - before);
            let out = request.out.wrapping_sub(before * size);
            let args = Fill {
                request: Request { position: request.position - before, out, ..request },
                start_in_first: before as u32,
                end_in_last: ((before + done - 1) % tile_len + 1) as u32,
                aligned_tiles: if out.is_multiple_of(SECTOR_BYTES) {
                    tiles.saturating_sub(2)
                } else {
                    0
                },
            };
            // SAFETY: the caller's memory is valid for `len` values.
            unsafe { self.launch(&D::kernels().contiguous, tiles, &args) }?;
            if done == len {
                return Ok(());
            }
            request.position += done;
            request.out += done * size;
            len -= done;
        }
    }
}
