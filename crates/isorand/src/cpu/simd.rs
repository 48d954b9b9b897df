//! The SIMD levels, by name.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

use crate::{Error, Result};

/// Evaluates `$body` compiled for each instruction set that has wider vectors than the target's own.
macro_rules! vectorised {
    ($level:expr, |$same:pat_param| $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512(token) if isorand_core::IS_OPTIMISED => {
                fearless_simd::Simd::vectorize(
                    token,
                    #[inline(always)]
                    || {
                        $crate::cpu::align_frame();
                        let $same = fearless_simd::Level::Avx512(token);
                        $body
                    },
                )
            }
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2(token) if isorand_core::IS_OPTIMISED => {
                fearless_simd::Simd::vectorize(
                    token,
                    #[inline(always)]
                    || {
                        $crate::cpu::align_frame();
                        let $same = fearless_simd::Level::Avx2(token);
                        $body
                    },
                )
            }
            _ => {
                let $same = fearless_simd::Level::baseline();
                $body
            }
        }
    };
}
pub(crate) use vectorised;

/// Without an aligned local a frame is aligned only to 16 bytes. Spilled vectors then straddle cache
/// lines, and in some processes a page, which slows Philox by a third.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn align_frame() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code)] u8);
    std::hint::black_box(&mut Line(0));
}

/// The same as [`vectorised`] for code with no loop to vectorise, which needs only FMA.
macro_rules! scalar {
    ($level:expr, $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            level if isorand_core::IS_OPTIMISED && level.as_avx2().is_some() => {
                fearless_simd::Simd::vectorize(
                    level.as_avx2().expect("it is there"),
                    #[inline(always)]
                    || $body,
                )
            }
            _ => $body,
        }
    };
}
pub(crate) use scalar;

/// An instruction set that the CPU code is compiled for. All give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// What every processor of the target has. On x86-64 that means FMA in software: slow.
    Baseline,
    /// AVX2 with FMA.
    Avx2,
    /// AVX-512, as on Ice Lake, Zen 4 and later.
    Avx512,
    /// Arm's Advanced SIMD.
    Neon,
}

impl Simd {
    const ALL: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Baseline];

    /// Those that this processor has, widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&simd| simd.level().map(Self::of) == Ok(simd))
    }

    pub(super) fn level(self) -> Result<Level> {
        let level = match self {
            Self::Baseline => Some(Level::baseline()),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(Level::Neon),
            _ => None,
        };
        level.ok_or(Error::NoSuchSimd(self))
    }

    #[inline(always)]
    pub(super) fn of(level: Level) -> Self {
        match level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => Self::Avx2,
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => Self::Avx512,
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => Self::Neon,
            #[allow(unreachable_patterns)]
            _ => Self::Baseline,
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Baseline => "baseline",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
            Self::Neon => "NEON",
        })
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = |name: &str| name.replace('-', "").to_ascii_lowercase();
        let found = Self::ALL.into_iter().find(|simd| plain(&simd.to_string()) == plain(text));
        found.ok_or_else(|| Error::unknown("SIMD level", text, Self::ALL))
    }
}
