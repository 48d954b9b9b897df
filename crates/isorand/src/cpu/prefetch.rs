//! Fetches the memory that a loop will soon reach.

/// Asks for so many bytes, a page on from `start`. A processor's own prefetching stops at a page's end.
#[inline(always)]
#[allow(unused_variables)]
pub fn prefetch_beyond<T>(start: *const T, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..bytes / 64 {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 has SSE, and a prefetch may name any address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(start.wrapping_byte_add(4096 + 64 * line).cast()) };
    }
}
