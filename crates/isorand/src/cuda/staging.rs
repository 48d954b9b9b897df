//! Ways to the output for work that writes only consecutive GPU memory.

use std::num::NonZeroU64;

use cudarc::driver::{DevicePtrMut, result};

use super::Gpu;
use crate::device::MakeNext;
use crate::{Error, Layout, Result};

/// The most GPU memory that a fill borrows, unless one part of it is larger.
const STAGING_BYTES: u64 = 64 << 20;

/// How many elements of `size` bytes to stage at a time, out of `len`, in whole parts.
pub(crate) fn staged_len(len: u64, (size, part): (usize, u64)) -> u64 {
    let part = part.max(1);
    ((STAGING_BYTES / size as u64 / part).max(1) * part).min(len)
}

impl Gpu {
    /// Gives `write` the address and the layout of a cudarc slice, to queue work on this stream.
    /// cudarc orders the slice's other uses around it.
    pub(crate) fn write_slice<T>(
        &self,
        out: &mut impl DevicePtrMut<T>,
        write: impl FnOnce(u64, &Layout) -> Result<()>,
    ) -> Result<()> {
        if out.stream().context() != self.stream.context() {
            return Err(Error::OtherContext);
        }
        let _context = self.enter()?;
        let layout = Layout::contiguous(out.len() as u64, size_of::<T>());
        let (pointer, _in_use) = out.device_ptr_mut(&self.stream);
        write(pointer, &layout)
    }

    /// Fills host memory some whole parts at a time, and waits for it. The context must be current.
    pub(crate) fn write_host(
        &self,
        out: &mut [u8],
        (size, part): (usize, u64),
        make: MakeNext,
    ) -> Result<()> {
        let bytes = size * staged_len((out.len() / size) as u64, (size, part)) as usize;
        let staging = self.scratch(bytes)?;
        for chunk in out.chunks_mut(bytes.max(1)) {
            make(staging.address(), (chunk.len() / size) as u64)?;
            // SAFETY: the staging memory is at least as large, and the chunk outlives the wait below.
            unsafe {
                result::memcpy_dtoh_async(chunk, staging.address(), self.stream.cu_stream())
            }?;
            self.stream.synchronize()?;
        }
        Ok(())
    }

    /// Fills an array `limit` elements at a time.
    ///
    /// # Safety
    ///
    /// As for [`Gpu::fill_raw`], with the context current.
    pub(crate) unsafe fn write_strided(
        &self,
        (out, layout): (u64, &Layout),
        size: usize,
        limit: NonZeroU64,
        make: MakeNext,
    ) -> Result<()> {
        let staging = self.scratch(limit.get() as usize * size)?;
        layout.pieces(limit).try_for_each(|(offset, piece)| {
            make(staging.address(), piece.len())?;
            let made = Layout::contiguous(piece.len(), size);
            // SAFETY: the piece is a part of the caller's array.
            unsafe {
                self.gather(
                    size,
                    [(out.wrapping_add_signed(offset), &piece), (staging.address(), &made)],
                    None,
                )
            }
        })
    }
}
