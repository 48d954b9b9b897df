//! Destroying the primary context frees all its memory, so this needs a process of its own.

use isorand::cudarc::driver::{result, sys};
use isorand::engines::Xorwow;
use isorand::{Device, Gpu, States};

#[test]
#[ignore = "needs a GPU"]
fn gpu_states_are_right_after_the_context_is_destroyed_and_made_again() {
    let states =
        |device: &Device| States::<Xorwow>::new(device, 9999, 1, 0).unwrap().to_vec().unwrap();
    let (expected, gpu) = (states(&Device::default()), Device::Cuda(Gpu::new(0).unwrap()));
    for _ in 0..3 {
        assert!(states(&gpu) == expected);
        let device = result::device::get(0).unwrap();
        // SAFETY: this process has nothing left on the GPU. It is what `numba.cuda.close` does.
        unsafe {
            sys::cuDevicePrimaryCtxReset_v2(device).result().unwrap();
            result::ctx::set_current(result::primary_ctx::retain(device).unwrap()).unwrap();
        }
    }
}
