//! What the host process does to its threads changes no value.

use isorand::distributions::{Normal, StandardNormal};
use isorand::{Address, Device, Generator, catalog};

use crate::devices::bytes;
use crate::samplers::{Case, samplers};

/// Sets flush-to-zero, and rounding toward zero, on this thread.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn leave_the_default_float_mode() {
    // SAFETY: this thread then only calls isorand, as a host process in that mode would.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("ldmxcsr [{}]", in(reg) &0xffc0u32);
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("msr fpcr, {}", in(reg) 7u64 << 22);
    }
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn flush_to_zero_changes_nothing_and_is_left_as_it_was() {
    let flushes = || (std::hint::black_box(f32::MIN_POSITIVE) / 2.0).to_bits() == 0;
    let tiny = Normal::new(0.0f32, 2e-38).unwrap();
    let draw = || {
        let mut rng = Generator::new(1);
        let mut values = rng.vec(tiny, 1 << 20).unwrap();
        values.extend((0..100).map(|_| rng.sample(tiny).unwrap()));
        values.into_iter().map(f32::to_bits).collect::<Vec<_>>()
    };
    let expected = draw();
    assert!(expected.iter().any(|&bits| f32::from_bits(bits).is_subnormal()));

    let pool = rayon::ThreadPoolBuilder::new().start_handler(|_| leave_the_default_float_mode());
    pool.build().unwrap().install(|| {
        assert!(flushes());
        assert!(draw() == expected);
        assert!(flushes());
    });
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn flush_to_zero_changes_no_sampler() {
    let underflowing: [(_, &[f64]); 6] = [
        ("gamma", &[0.002, 1.0]),
        ("beta", &[0.002, 0.01]),
        ("chisquare", &[0.004]),
        ("exponential", &[2e-38]),
        ("laplace", &[0.0, 2e-38]),
        ("truncated_normal", &[0.0, 1.0, 0.0, 2e-38]),
    ];
    let draw = || {
        let mut cases = samplers();
        for (name, parameters) in underflowing {
            let entries = catalog::ENTRIES.iter().filter(|entry| entry.name == name);
            cases.extend(entries.map(|entry| Case::new(entry, parameters)));
        }
        let values = |case: &Case| bytes(&Device::default(), &**case, Address::default(), 10_000);
        cases.into_iter().map(|case| (values(&case), case)).collect::<Vec<_>>()
    };
    let pool = rayon::ThreadPoolBuilder::new().start_handler(|_| leave_the_default_float_mode());
    for ((expected, case), (values, _)) in draw().iter().zip(pool.build().unwrap().install(draw)) {
        assert!(values == *expected, "{case}");
    }
}

/// Whether `work` returns true in a forked child within a minute.
#[cfg(unix)]
fn in_forked_child(work: impl FnOnce() -> bool) -> bool {
    // SAFETY: the child runs `work` and exits without unwinding into the test harness.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(60);
            let passed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            libc::_exit(i32::from(!passed.unwrap_or(false)));
        }
        let mut status = -1;
        libc::waitpid(child, &mut status, 0);
        status == 0
    }
}

#[test]
#[cfg(unix)]
fn a_forked_child_fills_on_threads() {
    let draw = || Generator::new(1).vec::<f32>(StandardNormal, 1 << 21).unwrap();
    let expected = draw();
    assert!(in_forked_child(|| draw() == expected));
}

#[test]
#[cfg(unix)]
#[ignore = "needs a GPU"]
fn a_forked_child_is_told_why_the_gpu_is_gone() {
    let device = Device::Cuda(crate::devices::gpu());
    let fill = || device.fill(Default::default(), StandardNormal, &mut [0f32; 8]);
    fill().unwrap();
    let forked = Some(isorand::Error::Forked);
    assert!(in_forked_child(|| fill().err() == forked && isorand::Gpu::new(0).err() == forked));
}
