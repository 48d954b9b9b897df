//! Takes a fill's positions from a counter on the device, so that each replay of a graph has its own.

use core::sync::atomic::{AtomicU64, Ordering};

use isorand_core::launch::ClaimPositions;

use crate::device;

#[inline(always)]
pub unsafe fn run(&ClaimPositions { counter, slot, count }: &ClaimPositions) {
    if device::thread() != 0 {
        return;
    }
    // SAFETY: the host vouches for both addresses.
    unsafe {
        let position = AtomicU64::from_ptr(counter as *mut u64).fetch_add(count, Ordering::Relaxed);
        (slot as *mut u64).write(position);
    }
}
