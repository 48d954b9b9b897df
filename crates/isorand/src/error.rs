//! Everything that can go wrong.

use cudarc::driver::DriverError;
use cudarc::driver::sys::CUresult;
use isorand_core::distributions::ParameterError;
use isorand_core::engines::StateError;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call leaves the generator where it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Parameter(#[from] ParameterError),
    #[error("{cause}, at index {index:?}")]
    ParameterAt { cause: ParameterError, index: Vec<u64> },
    #[error("{0}")]
    Argument(String),
    #[error(transparent)]
    State(#[from] StateError),
    #[error("{words} words of the LCG would overlap: it repeats itself after 2^31")]
    LcgOverlap { words: u128 },
    #[error("the LCG's period of 2^31 has no room for subsequences: move along subsequence 0")]
    LcgSubsequence,
    #[error("the LCG's period is only 2^31, so say how many draws of a raw word each state gets")]
    LcgDraws,
    #[error("only the LCG takes a number of draws; {0}'s states are a subsequence apart")]
    NeedlessDraws(&'static str),
    #[error("mt19937 is for bulk fills only: its state of 2.5 kB is too large for each thread")]
    TwisterStates,
    #[error("a classic engine fills arrays with bits, uniforms and normals only")]
    NotSerial,
    #[error("{count} elements from position {position} would pass the stream's end at 2^64")]
    EndOfStream { position: u128, count: u128 },
    #[error("{count} states from subsequence {start} would pass the last subsequence, 2^64 - 1")]
    EndOfSubsequences { start: u64, count: u64 },
    #[error("a generator has at most 2^64 - 1 children")]
    TooManyChildren,
    #[error("unknown {what} {given:?}; choose from {choices}")]
    UnknownName { what: &'static str, given: String, choices: String },
    #[error("{distribution} has no {dtype} form; choose from {choices}")]
    UnsupportedDtype { distribution: &'static str, dtype: String, choices: String },
    #[error("{distribution} takes {expected} parameters, not {given}")]
    ParameterCount { distribution: &'static str, expected: usize, given: usize },
    #[error("the output array {0}")]
    Layout(&'static str),
    #[error("not enough memory for {bytes} bytes")]
    OutOfMemory { bytes: u128 },
    #[error("not enough GPU memory for {bytes} bytes")]
    OutOfGpuMemory { bytes: u128 },
    #[error("this CPU does not have {0}")]
    NoSuchSimd(crate::Simd),
    #[error("no NVIDIA driver was found (libcuda could not be loaded)")]
    NoDriver,
    #[error("the NVIDIA driver supports CUDA {major}.{minor}; 12.0 (driver 525) is the least")]
    OldDriver { major: i32, minor: i32 },
    #[error("the NVIDIA driver sees no GPU (is CUDA_VISIBLE_DEVICES hiding it?)")]
    NoGpu,
    #[error("there is no cuda:{ordinal}; this machine has {count} GPU(s), counted from 0")]
    NoSuchGpu { ordinal: usize, count: usize },
    #[error("cuda:{ordinal} has compute capability {major}.{minor}; 7.5 (Turing) is the least")]
    OldGpu { ordinal: usize, major: i32, minor: i32 },
    #[error("the buffer is in another CUDA context than the stream")]
    OtherContext,
    #[error(
        "CUDA does not work in a process forked after its parent used CUDA; \
         start workers with spawn or forkserver, or use the CPU"
    )]
    Forked,
    #[error(
        "this cannot be captured in a CUDA graph: it takes a capturable generator, an element-wise \
         distribution and an existing array, with any parameter arrays on the GPU and not checked"
    )]
    Capturing,
    #[error("only an element-wise distribution can fill a shard or be captured")]
    NotElementwise,
    #[error("cannot restore the checkpoint: {0}")]
    Checkpoint(String),
    #[error("CUDA: {}", describe(.0))]
    Cuda(DriverError),
}

impl From<DriverError> for Error {
    fn from(error: DriverError) -> Self {
        match error.0 {
            // Every call here follows `cuInit`, and only a fork undoes that.
            CUresult::CUDA_ERROR_NOT_INITIALIZED => Self::Forked,
            CUresult::CUDA_ERROR_NO_DEVICE => Self::NoGpu,
            CUresult::CUDA_ERROR_STUB_LIBRARY => Self::NoDriver,
            _ => Self::Cuda(error),
        }
    }
}

impl Error {
    pub(crate) fn allocating(error: DriverError, bytes: u128) -> Self {
        match error.0 {
            CUresult::CUDA_ERROR_OUT_OF_MEMORY => Self::OutOfGpuMemory { bytes },
            _ => error.into(),
        }
    }

    pub(crate) fn unknown<S: ToString>(
        what: &'static str,
        given: &str,
        choices: impl IntoIterator<Item = S>,
    ) -> Self {
        Self::UnknownName { what, given: given.into(), choices: list(choices) }
    }
}

pub(crate) fn list<S: ToString>(items: impl IntoIterator<Item = S>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn describe(error: &DriverError) -> String {
    format!("{} ({:?})", error.error_string().unwrap_or_default().to_string_lossy(), error.0)
}

/// An empty vector with room for `len` elements, or an error where `Vec` would abort.
pub(crate) fn try_with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { bytes: bytes_of::<T>(len) })?;
    Ok(values)
}

pub(crate) fn bytes_of<T>(len: usize) -> u128 {
    len as u128 * size_of::<T>() as u128
}
