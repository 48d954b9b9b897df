//! Takes each thread to its own place in a classic engine's stream.

use isorand_core::engines::ThreadEngine;
use isorand_core::launch::{Starts, THREADS};

use crate::device::{self, WARP};
use crate::memory::{Exactly, Rows};

/// Every thread of the block must call it.
#[inline(always)]
pub unsafe fn of_this_thread<E: ThreadEngine>(starts: &Starts<E>) -> E {
    let mut engine = starts.first;
    if E::CHEAP_JUMPS {
        engine.jump_by(&E::repeat(&starts.stride, device::grid_thread()));
        return engine;
    }
    let (thread, block) = (device::thread(), device::block());
    let (jumps, of_block) = (starts.jumps as *const E::Jump, Rows::<E>::allocate::<Exactly<1>>());
    // One thread jumps for its block. Blocks that share a multiprocessor should pick different
    // warps, or they would all wait for one scheduler.
    let chosen = (block.wrapping_mul(0x9e37_79b9) >> 30) % (THREADS / WARP) * WARP;
    // SAFETY: the host's table has a jump for each thread and each block.
    unsafe {
        let own = jumps.add(thread as usize).read();
        if thread == chosen {
            if block != 0 {
                engine.jump_by(&jumps.add((THREADS + block) as usize).read());
            }
            of_block.write(0, engine.to_state());
        }
        device::barrier();
        engine = E::with_state(of_block.read(0));
        engine.jump_by(&own);
    }
    engine
}
