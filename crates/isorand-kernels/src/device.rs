//! Thread indices and barriers.

use core::arch::nvptx;

use isorand_core::launch::THREADS;

/// Threads in a warp.
pub const WARP: u32 = 32;

/// This thread's index in its block.
#[inline(always)]
pub fn thread() -> u32 {
    // SAFETY: reads a special register; every launch has `THREADS` threads a block.
    unsafe {
        let index = nvptx::_thread_idx_x();
        core::hint::assert_unchecked(index < THREADS);
        index
    }
}

/// This block's index in the grid.
#[inline(always)]
pub fn block() -> u32 {
    // SAFETY: reads a special register.
    unsafe { nvptx::_block_idx_x() }
}

/// This block's row, in a grid that has several.
#[inline(always)]
pub fn row() -> u32 {
    // SAFETY: reads a special register.
    unsafe { nvptx::_block_idx_y() }
}

/// False, unless the host changes this literal before it loads the kernel. The driver then compiles
/// only one side of a branch on it.
#[inline(always)]
pub fn is_switched_on() -> bool {
    let switch: u32;
    // SAFETY: moves a constant.
    unsafe {
        core::arch::asm!("mov.u32 {}, 0b0;", out(reg32) switch, options(pure, nomem, nostack))
    }
    switch != 0
}

/// How many blocks the grid has.
#[inline(always)]
pub fn blocks() -> u32 {
    // SAFETY: reads a special register.
    unsafe { nvptx::_grid_dim_x() }
}

/// This thread's index in the grid.
#[inline(always)]
pub fn grid_thread() -> u64 {
    u64::from(block()) * u64::from(THREADS) + u64::from(thread())
}

/// How many threads the grid has.
#[inline(always)]
pub fn grid_threads() -> u64 {
    u64::from(blocks()) * u64::from(THREADS)
}

/// Calls `work` with this thread's share of the indices below `len`.
#[inline(always)]
pub fn share_of(len: u64, mut work: impl FnMut(u64)) {
    let mut index = grid_thread();
    while index < len {
        work(index);
        index += grid_threads();
    }
}

/// Calls `work` with this thread's share, within its block, of the indices below `len`.
#[inline(always)]
pub fn block_share_of(len: u32, mut work: impl FnMut(u32)) {
    let mut index = thread();
    while index < len {
        work(index);
        index += THREADS;
    }
}

/// Waits for the whole block. Every one of its threads must get here.
#[inline(always)]
pub unsafe fn barrier() {
    // SAFETY: the caller's promise.
    unsafe { nvptx::_syncthreads() }
}

/// Waits for the whole warp. Every one of its threads must get here.
#[inline(always)]
pub unsafe fn warp_barrier() {
    // SAFETY: the caller's promise.
    unsafe { core::arch::asm!("bar.warp.sync 0xffffffff;", options(nostack)) }
}

/// The value of the lane whose index differs from this one's in the bits of `distance`. Every
/// thread of the warp must get here.
#[inline(always)]
pub unsafe fn exchange(value: f64, distance: u32) -> f64 {
    let other;
    // SAFETY: the caller's promise.
    unsafe {
        core::arch::asm!(
            "{{ .reg .b32 lo, hi; mov.b64 {{lo, hi}}, {0};
            shfl.sync.bfly.b32 lo, lo, {1}, 31, 0xffffffff;
            shfl.sync.bfly.b32 hi, hi, {1}, 31, 0xffffffff; mov.b64 {2}, {{lo, hi}}; }}",
            in(reg64) value, in(reg32) distance, out(reg64) other, options(nostack),
        );
    }
    other
}

/// Holds the kernel to so many registers a thread, so that more warps fit. `cargo xtask ptx` moves
/// the directive to the kernel's head.
#[inline(always)]
pub fn limit_registers<const COUNT: u32>() {
    // SAFETY: it is not an instruction.
    unsafe { core::arch::asm!(".maxnreg {};", const COUNT, options(nomem, nostack)) }
}
