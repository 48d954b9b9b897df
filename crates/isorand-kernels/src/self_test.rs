//! Kernels that only `isorand check` runs.

use core::arch::asm;
use core::sync::atomic::{AtomicU64, Ordering};

use isorand_core::engines::philox::RoundKeys;
use isorand_core::launch::{CompareRounding, PhiloxBlock};
use isorand_core::math::{self, Real};
use isorand_core::probe;

use crate::device;

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn philox_block(args: PhiloxBlock) {
    device::share_of(1, |_| {
        let words = RoundKeys::new(args.key).encrypt(args.counter);
        // SAFETY: the host gives room for four words.
        unsafe { (args.out as *mut [u32; 4]).write(words) }
    });
}

/// Counts the arguments at which our branch-free square roots and quotients differ from IEEE's.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn compare_rounding(args: CompareRounding) {
    device::share_of(probe::RADICANDS.into(), |index| {
        let (single, double) = probe::radicands(index as u32);
        let (dividend, divisor) = (probe::mantissa(double) - 1.0, probe::mantissa(double) + 1.0);
        let (single_root, double_root): (f32, f64);
        // SAFETY: the instructions touch only their registers; the host gives room for the count.
        unsafe {
            asm!("sqrt.rn.f32 {}, {};", out(reg32) single_root, in(reg32) single, options(pure, nomem, nostack));
            asm!("sqrt.rn.f64 {}, {};", out(reg64) double_root, in(reg64) double, options(pure, nomem, nostack));
            if Real::sqrt(single) != single_root
                || Real::sqrt(double) != double_root
                || math::divide_f64(dividend, divisor) != dividend / divisor
            {
                AtomicU64::from_ptr(args.differences as *mut u64).fetch_add(1, Ordering::Relaxed);
            }
        }
    });
}
