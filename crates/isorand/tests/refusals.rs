//! A program of its own, since the driver takes all of a GPU's memory before it refuses a request.

use isorand::distributions::Bits;
use isorand::{Error, Generator, Gpu};

#[test]
#[ignore = "needs a GPU"]
fn refusals_leave_the_gpu_usable() {
    let (gpu, mut rng) = (Gpu::new(0).unwrap(), Generator::new(1));
    assert!(matches!(Gpu::new(999), Err(Error::NoSuchGpu { ordinal: 999, .. })));
    let memory = gpu.info().memory;
    for len in [memory / 4, usize::MAX] {
        let refused = rng.cuda_slice::<u32>(&gpu, Bits, len);
        assert!(matches!(refused, Err(Error::OutOfGpuMemory { .. })), "{refused:?}");
    }
    assert!(matches!(gpu.shared_buffer(memory as u128), Err(Error::OutOfGpuMemory { .. })));

    assert!(rng.cuda_slice::<u32>(&gpu, Bits, 0).unwrap().is_empty());
    let values = rng.cuda_slice::<u32>(&gpu, Bits, 5).unwrap();
    let expected = Generator::new(1).vec::<u32>(Bits, 5).unwrap();
    assert_eq!(gpu.stream().clone_dtoh(&values).unwrap(), expected);
    let (free, _) = gpu.stream().context().mem_get_info().unwrap();
    assert!(free > memory / 2, "the refused requests still hold memory");
}
