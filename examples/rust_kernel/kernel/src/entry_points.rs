//! The kernels: each thread calls a plain function and stores the result.

use core::arch::nvptx;

fn thread_index() -> u32 {
    // SAFETY: these only read special registers.
    unsafe { (nvptx::_block_idx_x() * nvptx::_block_dim_x() + nvptx::_thread_idx_x()) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn walk(ends: *mut f32, seed: u64, steps: u32) {
    let thread = thread_index();
    // SAFETY: the host passes an element for each thread.
    unsafe { ends.add(thread as usize).write(crate::walk(seed, thread, steps)) }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn digest_of_every_call(digests: *mut u64, seed: u64) {
    let thread = thread_index();
    // SAFETY: the host passes an element for each thread.
    unsafe { digests.add(thread as usize).write(crate::digest_of_every_call(seed, thread)) }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: aborting the kernel is always allowed.
    unsafe { nvptx::trap() }
}
