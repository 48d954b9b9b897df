//! Ways to the output for work that writes only consecutive GPU memory.

use std::num::NonZeroU64;

use cudarc::driver::DevicePtrMut;
use isorand_core::launch::Request;

use super::{Gpu, Kernel, kernel};
use crate::device::MakeNext;
use crate::{Element, Error, Layout, Result};

/// The most GPU memory that a fill borrows.
const STAGING_BYTES: usize = 64 << 20;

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

    /// Fills host memory part by part, and waits for it.
    pub(crate) fn write_host<T: Element>(&self, out: &mut [T], make: MakeNext) -> Result<()> {
        let _context = self.enter()?;
        self.refuse_capture()?;
        let chunk_len = STAGING_BYTES / size_of::<T>();
        // SAFETY: each part is filled before it is copied.
        let mut staging = unsafe { self.allocate(chunk_len.min(out.len())) }?;
        for chunk in out.chunks_mut(chunk_len) {
            let mut part = staging.slice_mut(..chunk.len());
            self.write_slice(&mut part, |address, layout| make(address, layout.len()))?;
            self.stream.memcpy_dtoh(&part, chunk)?;
        }
        Ok(self.stream.synchronize()?)
    }

    /// # Safety
    ///
    /// As for [`Gpu::fill_raw`], with the context current.
    pub(crate) unsafe fn write_strided<T: Element>(
        &self,
        out: u64,
        layout: &Layout,
        make: MakeNext,
    ) -> Result<()> {
        static PLACE: [Kernel; 2] = [kernel!("place_4_bytes"), kernel!("place_8_bytes")];
        let limit = layout.len().min((STAGING_BYTES / size_of::<T>()) as u64);
        let Some(limit) = NonZeroU64::new(limit) else { return Ok(()) };
        // SAFETY: each part is filled before it is placed.
        let mut staging = unsafe { self.allocate::<T>(limit.get() as usize) }?;
        self.write_slice(&mut staging, |source, _| {
            layout.pieces(limit).try_for_each(|(offset, piece)| {
                make(source, piece.len())?;
                let request = Request { source, position: 0, out: out.wrapping_add_signed(offset) };
                // SAFETY: the piece is a part of the caller's array.
                unsafe { self.fill_strided(&PLACE[size_of::<T>() / 8], 1, request, &piece) }
            })
        })
    }
}
