//! What only a GPU has: grids, streams and contexts.

use std::num::NonZeroU32;

use isorand::cudarc::driver::{DevicePtrMut, result};
use isorand::distributions::{Bits, StandardNormal};
use isorand::engines::Xoroshiro128p;
use isorand::{Address, Device, Error, Generator, Gpu, Layout, States};
use isorand_core::probe::Draw;

use crate::addressing::assert_past_2_to_the_32;
use crate::devices::gpu;
use crate::samplers::samplers;

const LARGE: usize = 1 << 28;

fn with_grid(blocks: u32) -> Gpu {
    gpu().with_grid_limit(NonZeroU32::new(blocks).unwrap())
}

#[test]
#[ignore = "needs a GPU"]
fn large_fills_equal_the_cpus() {
    let (mut from_cpu, mut from_gpu) = (vec![0u64; LARGE], vec![0u64; LARGE]);
    // (grid, position, elements of misalignment)
    for (grid, position, skip) in [(u32::MAX, 0, 0), (997, (1 << 34) - 12_345, 0), (131, 6, 3)] {
        let (gpu, address) = (with_grid(grid), Address { seed: 28, subsequence: 3, position });
        let mut memory = gpu.stream().alloc_zeros::<u8>(8 * (LARGE + skip)).unwrap();
        for sampler in samplers() {
            let size = sampler.dtype().size();
            let is_base = sampler.parameters.is_empty() && size >= 4;
            let len = if is_base { LARGE } else { (1 << 23) + 5 };
            let expected = &mut bytemuck::cast_slice_mut(&mut from_cpu)[..len * size];
            sampler.fill_bytes(&Device::default(), address, expected).unwrap();

            let mut out = memory.slice_mut(skip * size..(len + skip) * size);
            let (pointer, layout) =
                (out.device_ptr_mut(gpu.stream()).0, Layout::contiguous(len as u64, size));
            // SAFETY: the layout is the view's.
            unsafe { sampler.fill_raw(&Device::Cuda(gpu.clone()), address, pointer, &layout) }
                .unwrap();
            let got: &mut [u8] = &mut bytemuck::cast_slice_mut(&mut from_gpu)[..len * size];
            gpu.stream().memcpy_dtoh(&out, got).unwrap();
            gpu.stream().synchronize().unwrap();
            assert!(got == expected, "{sampler} on {grid} blocks from {position}");
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn large_runs_of_per_thread_draws_equal_the_cpus() {
    use Draw::*;
    const STATES: usize = (1 << 20) + 1;
    let mut on_cpu = States::<Xoroshiro128p>::new(&Device::default(), STATES, 28, 12_345).unwrap();
    let mut on_gpus = [u32::MAX, 131, 7].map(|grid| {
        States::<Xoroshiro128p>::new(&Device::Cuda(with_grid(grid)), STATES, 28, 12_345).unwrap()
    });
    for draw in [Bits, UniformF32, UniformF64, NormalF32, NormalF64, NormalPairF32, NormalPairF64] {
        let expected = on_cpu.digest_draws(draw, 256).unwrap();
        for on_gpu in &mut on_gpus {
            assert!(on_gpu.digest_draws(draw, 256).unwrap() == expected, "{draw:?}");
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn large_state_arrays_equal_the_cpus() {
    let states = |device| {
        States::<Xoroshiro128p>::new(&device, (1 << 24) + 5, 3, 1 << 60).unwrap().to_vec().unwrap()
    };
    assert!(states(Device::Cuda(gpu())) == states(Device::default()));
}

#[test]
#[ignore = "needs a GPU with 17 GB"]
fn large_fill_of_more_than_2_to_the_32() {
    let gpu = gpu();
    let values = Generator::new(5).cuda_slice::<u32>(&gpu, Bits, (1 << 32) + 3).unwrap();
    let part = |range| gpu.stream().clone_dtoh(&values.slice(range)).unwrap();
    assert_past_2_to_the_32(&part(0..3), &part((1 << 32) - 3..(1 << 32) + 3));
}

#[test]
#[ignore = "needs a GPU"]
fn the_order_of_calls_decides_the_values_on_two_streams() {
    let (streams, mut rng) = ([gpu(), gpu()], Generator::new(2));
    let lens = [5_000_001, 7, 1000, 33];
    let fill = |call: usize| rng.cuda_slice::<f32>(&streams[call % 2], StandardNormal, lens[call]);
    let parts = [0, 1, 2, 3].map(fill).map(Result::unwrap);
    let joined = parts.map(|part| part.stream().clone_dtoh(&part).unwrap()).concat();
    assert!(joined == Generator::new(2).vec::<f32>(StandardNormal, joined.len()).unwrap());
}

#[test]
#[ignore = "needs a GPU"]
fn the_threads_context_is_left_as_it_was() {
    let gpu = gpu();
    let mut out = gpu.stream().alloc_zeros::<f32>(64).unwrap();
    let mut calls = || {
        let before = result::ctx::get_current().unwrap();
        Gpu::new(0).unwrap();
        Generator::new(1).fill_cuda(&gpu, StandardNormal, &mut out).unwrap();
        gpu.fill_host(Address::default(), Bits, &mut [0u32; 9]).unwrap();
        assert_eq!(result::ctx::get_current().unwrap(), before);
    };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            calls();
            let other = isorand::cudarc::driver::CudaContext::new_non_primary(0, 0).unwrap();
            calls();
            let mut foreign = other.default_stream().alloc_zeros::<u32>(4).unwrap();
            assert_eq!(gpu.fill(Address::default(), Bits, &mut foreign), Err(Error::OtherContext));
        });
    });
}
