//! The CPU back end: `isorand-core`'s scalar code, compiled for each SIMD level and run on threads.

mod arrays;
mod attempts;
mod cholesky;
mod device_functions;
mod fill;
mod float_mode;
mod gathered;
mod lanes;
mod light;
mod noise;
mod parts;
mod prefetch;
mod retries;
mod runs;
mod serial;
mod simd;
mod sobol;
mod states;
mod strided;
mod subset;
mod threads;
mod varying;
mod words;

use std::{env, fmt};

use fearless_simd::Level;

pub(crate) use cholesky::Factor;
pub use device_functions::device_function;
pub use float_mode::DefaultFloatMode;
pub(crate) use gathered::read_reals;
pub use noise::Staged;
pub use simd::Simd;
#[cfg(target_arch = "x86_64")]
pub(crate) use simd::align_frame;
pub(crate) use simd::vectorised;
pub(crate) use strided::write_strided;
pub(crate) use words::CpuEngine;

use crate::Result;

/// This machine's processor, at one SIMD level, on one thread or on all.
///
/// Large fills run on the calling thread's rayon pool if it has one, and otherwise on a pool of
/// isorand's own, which `RAYON_NUM_THREADS` sizes and a forked child starts anew.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    level: Level,
    threaded: bool,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Cpu {
    /// The widest SIMD that this processor has, on every core.
    #[inline]
    pub fn new() -> Self {
        Self { level: Level::new(), threaded: true }
    }

    /// As [`Cpu::new`], but at the SIMD level that `ISORAND_SIMD` names, if it is set.
    pub fn from_env() -> Result<Self> {
        match env::var("ISORAND_SIMD") {
            Ok(name) if !name.is_empty() => Self::new().with_simd(name.parse()?),
            _ => Ok(Self::new()),
        }
    }

    /// The same, at another SIMD level.
    pub fn with_simd(self, simd: Simd) -> Result<Self> {
        Ok(Self { level: simd.level()?, ..self })
    }

    /// The same, on the calling thread alone.
    pub fn single_threaded(self) -> Self {
        Self { threaded: false, ..self }
    }

    /// The SIMD level in use.
    pub fn simd(&self) -> Simd {
        Simd::of(self.level)
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threads = self.threads();
        write!(f, "cpu ({}, {threads} thread{})", self.simd(), if threads == 1 { "" } else { "s" })
    }
}
