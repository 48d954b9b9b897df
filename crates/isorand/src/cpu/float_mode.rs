//! Shields the arithmetic from a host process's flush-to-zero or rounding mode.

use std::marker::PhantomData;

/// Holds this thread in IEEE 754's default mode, and puts the former mode back when dropped.
///
/// Loading a library built with `-ffast-math` can switch a whole process to flush-to-zero. Fills
/// take this guard themselves; it is public for code that calls `isorand-core` directly.
#[derive(Debug)]
pub struct DefaultFloatMode {
    former: u64,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl DefaultFloatMode {
    /// Switches to the default mode. If the thread is in it already, this is one register read.
    #[inline]
    pub fn enter() -> Self {
        let former = control::read();
        if former & control::NON_DEFAULT != 0 {
            control::write(former & !control::NON_DEFAULT);
        }
        Self { former, stays_on_its_thread: PhantomData }
    }
}

impl Drop for DefaultFloatMode {
    #[inline]
    fn drop(&mut self) {
        if self.former & control::NON_DEFAULT != 0 {
            control::write(self.former);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod control {
    use std::arch::asm;

    /// MXCSR's flush-to-zero, rounding and denormals-are-zero bits.
    pub const NON_DEFAULT: u64 = 1 << 15 | 3 << 13 | 1 << 6;

    #[inline]
    pub fn read() -> u64 {
        let mut mode = 0u32;
        // SAFETY: stores four bytes to `mode`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &mut mode, options(nostack, preserves_flags)) };
        mode.into()
    }

    pub fn write(mode: u64) {
        // SAFETY: sets either the mode that Rust assumes or the one that the thread came with.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &(mode as u32), options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod control {
    use std::arch::asm;

    /// FPCR's flush-to-zero, rounding, alternate handling and flush-inputs-to-zero bits.
    pub const NON_DEFAULT: u64 = 1 << 24 | 3 << 22 | 1 << 1 | 1;

    #[inline]
    pub fn read() -> u64 {
        let mode;
        // SAFETY: reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: u64) {
        // SAFETY: sets either the mode that Rust assumes or the one that the thread came with.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// Other processors have no flush-to-zero mode that libraries are known to set.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod control {
    pub const NON_DEFAULT: u64 = 0;

    pub fn read() -> u64 {
        0
    }

    pub fn write(_: u64) {}
}
