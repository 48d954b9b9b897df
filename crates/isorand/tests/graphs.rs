//! Fills inside CUDA graphs. It is a program of its own, since another test's wait for the whole
//! context would spoil a capture.

use isorand::cudarc::driver::{CudaContext, CudaGraph, DevicePtrMut, sys};
use isorand::distributions::{Gamma, StandardNormal};
use isorand::{Address, Capturable, Device, Error, Generator, Gpu, Layout, Shard};

#[allow(dead_code)]
#[path = "suite/samplers.rs"]
mod samplers;

/// A stream whose slices record no events, which a capture could not wait for.
fn gpu() -> Gpu {
    let context = CudaContext::new(0).unwrap();
    // SAFETY: each test orders the work on its own slices.
    unsafe { context.disable_event_tracking() };
    Gpu::on(context.new_stream().unwrap()).unwrap()
}

fn capture(gpu: &Gpu, work: impl FnOnce()) -> Option<CudaGraph> {
    gpu.stream()
        .begin_capture(sys::CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_THREAD_LOCAL)
        .unwrap();
    work();
    let flags = sys::CUgraphInstantiate_flags::CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH;
    gpu.stream().end_capture(flags).unwrap()
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_replays_equal_eager_calls() {
    let gpu = gpu();
    of_typed_fills_and_shards(&gpu);
    of_every_sampler(&gpu);
    unless_the_generator_is_plain(&gpu);
}

fn of_typed_fills_and_shards(gpu: &Gpu) {
    let (stream, mut plain) = (gpu.stream(), Generator::with_subsequence(5, 6));
    let rng = Capturable::new(gpu, plain.clone()).unwrap();
    let (gamma, shard) =
        (Gamma::new(2.5f64, 1.0).unwrap(), Shard::new(&[9, 11], &[2..5, 1..8]).unwrap());
    let (mut normals, mut gammas) =
        (stream.alloc_zeros::<f32>(10_001).unwrap(), stream.alloc_zeros::<f64>(21).unwrap());
    let graph = capture(gpu, || {
        rng.fill_cuda(gpu, StandardNormal, &mut normals).unwrap();
        rng.fill_cuda_of(gpu, &shard.of(gamma), &mut gammas).unwrap();
    });
    assert_eq!(rng.generator().unwrap(), plain);
    let graph = graph.unwrap();
    for _ in 0..4 {
        graph.launch().unwrap();
        assert!(
            stream.clone_dtoh(&normals).unwrap()
                == plain.vec::<f32>(StandardNormal, 10_001).unwrap()
        );
        assert_eq!(
            stream.clone_dtoh(&gammas).unwrap(),
            plain.vec_of::<f64>(&shard.of(gamma), 21).unwrap()
        );
        rng.fill_cuda(gpu, gamma, &mut gammas).unwrap();
        assert_eq!(stream.clone_dtoh(&gammas).unwrap(), plain.vec(gamma, 21).unwrap());
    }
    assert_eq!(rng.generator().unwrap(), plain);
    assert!(rng.set_position((1 << 63) + 1).is_err());
    drop(rng);
    graph.launch().unwrap();
    assert!(
        stream.clone_dtoh(&normals).unwrap() == plain.vec::<f32>(StandardNormal, 10_001).unwrap()
    );
}

fn of_every_sampler(gpu: &Gpu) {
    const LEN: usize = 40_961;
    let rng = Capturable::new(gpu, Generator::new(5)).unwrap();
    let mut memory = gpu.stream().alloc_zeros::<u8>(8 * LEN + 8).unwrap();
    let out = memory.device_ptr_mut(gpu.stream()).0;
    for sampler in samplers::samplers() {
        let (size, first) = (sampler.dtype().size(), (1 << 34) - 50_000);
        let layout = Layout::contiguous(LEN as u64, size);
        // SAFETY: the memory has room, and outlives the graph.
        let graph = capture(gpu, || unsafe { rng.fill_raw(gpu, &*sampler, out, &layout) }.unwrap())
            .unwrap();
        rng.set_position(first.into()).unwrap();
        gpu.stream().memset_zeros(&mut memory).unwrap();
        let mut words = vec![0u64; 3 * LEN];
        let expected = &mut bytemuck::cast_slice_mut(&mut words)[..3 * LEN * size];
        let address = Address { seed: 5, subsequence: 0, position: first };
        sampler.fill_bytes(&Device::default(), address, expected).unwrap();
        for expected in expected.chunks(LEN * size) {
            graph.launch().unwrap();
            let found = gpu.stream().clone_dtoh(&memory).unwrap();
            let (inside, beyond) = found.split_at(LEN * size);
            assert!(inside == expected && beyond.iter().all(|&byte| byte == 0), "{sampler}");
        }
    }
}

fn unless_the_generator_is_plain(gpu: &Gpu) {
    let (mut rng, mut out) = (Generator::new(1), gpu.stream().alloc_zeros::<f32>(64).unwrap());
    capture(gpu, || {
        assert_eq!(rng.fill_cuda(gpu, StandardNormal, &mut out), Err(Error::Capturing))
    });
    assert_eq!(rng.position(), 0);
}
