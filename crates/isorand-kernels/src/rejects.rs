//! Shares a thread block's rejected elements out evenly. Left with their own, nearly every warp
//! would wait several times for one unlucky thread.

use isorand_core::distributions::Retries;
use isorand_core::launch::THREADS;

use crate::device::{self, WARP};
use crate::memory::Shared;

/// A thread keeps those that find no room.
const CAPACITY: u32 = 1022;
const BITS: u32 = u64::BITS;

/// A count, and then a thread and a bit for each element.
#[derive(Clone, Copy)]
pub struct Rejects(Option<Shared<u16>>);

impl Rejects {
    /// Call it outside any loop.
    #[inline(always)]
    pub fn allocate(retries: Retries) -> Self {
        Self(match retries {
            Retries::Afresh | Retries::Own => Some(Shared::allocate::<{ CAPACITY + 2 }>()),
            Retries::Never | Retries::Seldom => None,
        })
    }

    /// Has some thread call `retry(thread, bit)` for each bit that any has set in `rejected`. The
    /// whole block must get here, and must meet a barrier before it comes again.
    #[inline(always)]
    pub unsafe fn share_out(self, mut rejected: u64, retry: impl Fn(u32, u32)) {
        let take = #[inline(always)]
        |rejected: &mut u64| {
            let bit = rejected.ilog2();
            *rejected ^= 1 << bit;
            device::thread() * BITS + bit
        };
        // Blocks start with different warps, which belong to different schedulers.
        let (mut slot, mut len) = ((device::thread() + device::block() * WARP) % THREADS, 0);
        // SAFETY: the caller's promise, and each slot is written before a barrier and read after it.
        unsafe {
            if let Some(memory) = self.0 {
                let count = memory.cast::<u32>();
                if device::thread() == 0 {
                    count.write(0);
                }
                device::barrier();
                if rejected != 0 {
                    let mut free = count.fetch_add(rejected.count_ones());
                    while rejected != 0 && free < CAPACITY {
                        memory.add(2 + free).write(take(&mut rejected) as u16);
                        free += 1;
                    }
                }
                device::barrier();
                len = count.read().min(CAPACITY);
            }
            while rejected != 0 || slot < len {
                let entry = match self.0 {
                    Some(memory) if slot < len => memory.add(2 + slot).read().into(),
                    _ => {
                        core::hint::assert_unchecked(rejected != 0);
                        take(&mut rejected)
                    }
                };
                slot += THREADS;
                retry(entry / BITS, entry % BITS);
            }
        }
    }
}
