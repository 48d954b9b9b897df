//! GPU memory for the length of one call, and copies to and from it.

use cudarc::driver::result::{self, event, stream};
use cudarc::driver::sys;

use super::Gpu;
use crate::error::try_with_capacity;
use crate::{Error, Result};

/// Memory that only one stream uses. It is freed in that stream's order.
#[derive(Debug)]
pub(crate) struct Scratch {
    gpu: Gpu,
    address: u64,
    is_pooled: bool,
}

impl Scratch {
    pub fn address(&self) -> u64 {
        self.address
    }
}

impl Drop for Scratch {
    /// An error means that the context is gone, and the memory with it.
    fn drop(&mut self) {
        let _context = self.gpu.enter();
        // SAFETY: all the work that uses it is queued on this stream.
        let _ = unsafe {
            match self.is_pooled {
                true => result::free_async(self.address, self.gpu.stream.cu_stream()),
                false => result::free_sync(self.address),
            }
        };
    }
}

impl Gpu {
    /// Uninitialised memory.
    pub(crate) fn scratch(&self, bytes: usize) -> Result<Scratch> {
        let _context = self.enter()?;
        let (address, pool) = self.allocate_pooled(bytes as u128)?;
        Ok(Scratch { gpu: self.clone(), address, is_pooled: pool.is_some() })
    }

    /// Queues a copy of these bytes. The driver has read them by the time this returns.
    pub(crate) fn upload(&self, bytes: &[u8]) -> Result<Scratch> {
        let (_context, copy) = (self.enter()?, self.scratch(bytes.len())?);
        // SAFETY: there is room for them.
        unsafe {
            result::memcpy_htod_async(copy.address, bytes, self.stream.cu_stream())?;
            // From page-locked memory, the copy would read them later. This form of the query
            // gives 0 for other memory, where the others fail and so upset compute-sanitizer.
            let mut attribute = sys::CUpointer_attribute::CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
            let mut kind = 0u32;
            let mut answer = (&raw mut kind).cast();
            sys::cuPointerGetAttributes(1, &mut attribute, &mut answer, bytes.as_ptr() as u64)
                .result()?;
            if kind != 0 {
                self.stream.synchronize()?;
            }
        }
        Ok(copy)
    }

    /// Waits for the stream, and copies bytes to host memory that is aligned for any number.
    ///
    /// # Safety
    ///
    /// They must be in this GPU's memory.
    pub(crate) unsafe fn download_words(&self, address: u64, bytes: usize) -> Result<Vec<u64>> {
        let (_context, mut words) = (self.enter()?, try_with_capacity(bytes.div_ceil(8))?);
        words.resize(bytes.div_ceil(8), 0u64);
        let room: &mut [u8] = &mut bytemuck::cast_slice_mut(&mut words)[..bytes];
        // SAFETY: the caller's promise.
        unsafe { result::memcpy_dtoh_async(room, address, self.stream.cu_stream()) }?;
        self.stream.synchronize()?;
        Ok(words)
    }

    /// Makes later work on this stream wait for the work that is queued on another.
    pub(crate) fn wait_for(&self, other: &Gpu) -> Result<()> {
        if self.info.ordinal != other.info.ordinal {
            let (theirs, ours) = (other.info.ordinal, self.info.ordinal);
            return Err(Error::Argument(format!(
                "an array is on cuda:{theirs}, but the work is on cuda:{ours}"
            )));
        }
        let (ours, theirs) = (self.stream.cu_stream(), other.stream.cu_stream());
        if ours == theirs || self.on_default_stream() && other.on_default_stream() {
            return Ok(());
        }
        let (_context, marker) =
            (self.enter()?, event::create(sys::CUevent_flags::CU_EVENT_DISABLE_TIMING)?);
        // SAFETY: both streams are alive, and the driver keeps an event until it has been waited for.
        unsafe {
            let flags = sys::CUevent_wait_flags::CU_EVENT_WAIT_DEFAULT;
            let waited = event::record(marker, theirs)
                .and_then(|()| stream::wait_event(ours, marker, flags));
            Ok(waited.and(event::destroy(marker))?)
        }
    }
}
