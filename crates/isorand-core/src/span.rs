//! A table that a kernel's argument can point to.

use crate::math;

/// Words in the memory of the device that reads them. Unlike a slice, it has a fixed layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Span {
    address: u64,
    len: u64,
}

impl Span {
    /// # Safety
    ///
    /// There must be `len` words at `address`, and at least one, on the device that calls
    /// [`Self::get`], for as long as it does.
    #[inline(always)]
    pub unsafe fn new(address: u64, len: u64) -> Self {
        Self { address, len }
    }

    /// How many words there are.
    #[inline(always)]
    pub fn count(self) -> u64 {
        self.len
    }

    /// Word `index`, or the last if there are fewer.
    #[inline(always)]
    pub fn get(self, index: u64) -> u64 {
        // SAFETY: the constructor's promise.
        unsafe { math::load(self.address + 8 * index.min(self.len - 1)) }
    }

    /// Word `index`, which must be there.
    #[inline(always)]
    pub(crate) unsafe fn get_unchecked(self, index: u32) -> u64 {
        // SAFETY: the caller's promise, and the constructor's.
        unsafe { math::load(self.address + 8 * u64::from(index)) }
    }
}
