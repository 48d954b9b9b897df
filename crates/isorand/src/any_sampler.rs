//! Samplers whose type is known only at run time.

use isorand_core::engines::serial::AnySerial;

use crate::generator::end_of;
use crate::places::Places;
use crate::{Address, Device, Dtype, Error, Layout, Result};

/// Anything that fills arrays from a [`Generator`](crate::Generator)'s stream: a distribution from
/// the [`catalog`](crate::catalog), or one of the [`arrays`](crate::arrays).
pub trait AnySampler: Send + Sync {
    /// The type of its values.
    fn dtype(&self) -> Dtype;

    /// Fills an array in the device's own memory with the values from `address` on.
    ///
    /// # Safety
    ///
    /// `out` and `layout` must describe values of [`Self::dtype`] that `device` may write and
    /// that nothing else uses until the fill is done.
    unsafe fn fill_raw(
        &self,
        device: &Device,
        address: Address,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        end_of(address.position.into(), self.span(layout.len()).into())?;
        // SAFETY: the caller's promise.
        unsafe { self.fill_places(device, address.into(), out, layout) }
    }

    /// How many values make one draw, if a draw is a row of them.
    fn row_len(&self) -> Option<u64> {
        None
    }

    /// Whether two fills of whole draws, one after the other, equal one fill of them all.
    fn is_divisible(&self) -> bool {
        true
    }

    /// Whether each value can be made on its own and with no table, so that it can fill a
    /// [`Shard`](crate::Shard) or be [captured](crate::Capturable).
    fn is_elementwise(&self) -> bool {
        false
    }

    /// How far a fill of `len` values moves the position.
    fn span(&self, len: u64) -> u64 {
        len
    }

    /// # Safety
    ///
    /// As for [`Self::fill_raw`]. A claim must be in the device's memory.
    #[doc(hidden)]
    unsafe fn fill_places(
        &self,
        device: &Device,
        places: Places,
        out: u64,
        layout: &Layout,
    ) -> Result<()>;

    #[doc(hidden)]
    fn serial(&self) -> Option<AnySerial> {
        None
    }

    /// The bits of the one value at `address`, in the low end of a word.
    fn sample_bits(&self, address: Address) -> Result<u64> {
        let mut bits = 0u64;
        let room = &mut bytemuck::bytes_of_mut(&mut bits)[..self.dtype().size()];
        self.fill_bytes(&Device::default(), address, room).map(|()| bits)
    }

    /// Fills host memory, which must be aligned whole values, with those from `address` on. A GPU's
    /// are copied back.
    fn fill_bytes(&self, device: &Device, address: Address, out: &mut [u8]) -> Result<()> {
        let size = self.dtype().size();
        let len = crate::layout::count_in(out, size)?;
        end_of(address.position.into(), len.into())?;
        let (mut done, part) =
            (0, if self.is_divisible() { self.row_len().unwrap_or(1) } else { len });
        device.write_host(out, (size, part), &mut |out, len| {
            let address = address.offset(done);
            done += len;
            // SAFETY: the memory is the slice, or staging memory of this length.
            unsafe { self.fill_raw(device, address, out, &Layout::contiguous(len, size)) }
        })
    }
}

impl dyn AnySampler + '_ {
    /// Refuses to make values of another type than its own.
    pub(crate) fn ensure_makes(&self, dtype: Dtype) -> Result<()> {
        match self.dtype() {
            own if own == dtype => Ok(()),
            own => Err(Error::Argument(format!("the sampler makes {own}, not {dtype}"))),
        }
    }
}
