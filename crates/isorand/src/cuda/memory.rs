//! GPU memory as cudarc slices.

use cudarc::driver::{CudaSlice, DevicePtrMut, DeviceRepr, ValidAsZeroBits};

use super::Gpu;
use crate::error::bytes_of;
use crate::{Error, Result};

impl Gpu {
    /// # Safety
    ///
    /// The slice is uninitialised: write it before reading it.
    pub(crate) unsafe fn allocate<T: DeviceRepr>(&self, len: usize) -> Result<CudaSlice<T>> {
        let bytes = bytes_of::<T>(len);
        if bytes > self.info.memory as u128 {
            return Err(Error::OutOfGpuMemory { bytes });
        }
        let context = self.enter()?;
        // SAFETY: the caller's promise.
        let slice =
            unsafe { self.stream.alloc(len) }.map_err(|error| Error::allocating(error, bytes))?;
        context.keep_if_first();
        Ok(slice)
    }

    /// Waits for the stream and copies a slice to the host.
    pub(crate) fn download<T: DeviceRepr>(&self, slice: &CudaSlice<T>) -> Result<Vec<T>> {
        let _context = self.enter()?;
        let values = self.stream.clone_dtoh(slice)?;
        self.stream.synchronize()?;
        Ok(values)
    }

    /// Gives `launch` the address of `len` zeroed values, and returns them once it has run.
    pub(super) fn collect<T: DeviceRepr + ValidAsZeroBits>(
        &self,
        len: usize,
        launch: impl FnOnce(u64) -> Result<()>,
    ) -> Result<Vec<T>> {
        let _context = self.enter()?;
        // SAFETY: zeroed on the next line.
        let mut results = unsafe { self.allocate(len) }?;
        self.stream.memset_zeros(&mut results)?;
        let (address, in_use) = results.device_ptr_mut(&self.stream);
        launch(address)?;
        drop(in_use);
        self.download(&results)
    }
}
