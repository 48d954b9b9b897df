//! Runs a test on each kind of device.

use isorand::catalog::AnySampler;
use isorand::cudarc::driver::DevicePtrMut;
use isorand::{Address, Device, Element, Generator, Gpu, Layout, Sampler};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Makes `name::cpu` and `name::gpu` of each function that takes a device.
macro_rules! on_each_device {
    ($($(#[$attribute:meta])* fn $name:ident($device:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            fn run($device: &isorand::Device) $body

            #[test]
            $(#[$attribute])*
            fn cpu() {
                run(&isorand::Device::default());
            }

            #[test]
            #[ignore = "needs a GPU"]
            fn gpu() {
                run(&isorand::Device::Cuda(crate::devices::gpu()));
            }
        }
    )*};
}

/// A stream of its own, so that tests can run side by side.
pub fn gpu() -> Gpu {
    let first = Gpu::new(0).unwrap();
    Gpu::on(first.stream().context().new_stream().unwrap()).unwrap()
}

pub fn seeded_runner(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

pub fn draw<T: Element>(
    device: &Device,
    rng: &mut Generator,
    distribution: impl Sampler<T>,
    len: usize,
) -> Vec<T> {
    let mut values = vec![T::zeroed(); len];
    rng.draw(len as u64, |address| device.fill(address, distribution, &mut values)).unwrap();
    values
}

pub fn bytes(device: &Device, sampler: &dyn AnySampler, address: Address, len: usize) -> Vec<u8> {
    let mut aligned = vec![0u64; len];
    let bytes = &mut bytemuck::cast_slice_mut(&mut aligned)[..len * sampler.dtype().size()];
    sampler.fill_bytes(device, address, bytes).unwrap();
    bytes.to_vec()
}

/// Fills the array that starts `offset` bytes into `memory`, on the device.
pub fn fill_within(
    device: &Device,
    sampler: &dyn AnySampler,
    address: Address,
    (memory, offset): (&mut [u8], u64),
    layout: &Layout,
) {
    // SAFETY: the tests' layouts lie within `memory`.
    in_device_memory(device, memory, |start| unsafe {
        sampler.fill_raw(device, address, start + offset, layout).unwrap();
    });
}

/// Copies `memory` to the device, gives `fill` its address there, and copies it back.
pub fn in_device_memory(device: &Device, memory: &mut [u8], fill: impl FnOnce(u64)) {
    match device {
        Device::Cpu(_) => fill(memory.as_mut_ptr() as u64),
        Device::Cuda(gpu) => {
            let mut copy = gpu.stream().clone_htod(memory).unwrap();
            fill(copy.device_ptr_mut(gpu.stream()).0);
            gpu.stream().memcpy_dtoh(&copy, memory).unwrap();
            gpu.stream().synchronize().unwrap();
        }
    }
}
