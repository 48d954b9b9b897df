//! The CUDA back end: the committed PTX, launched through the driver alone.

mod capturable;
mod context;
mod fill;
mod general;
mod kernel;
mod memory;
mod pool;
mod scratch;
mod self_test;
mod serial;
mod staging;
mod states;
mod subset;
mod tables;
mod walk;

use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

use cudarc::driver::sys::{self, CUdevice_attribute, CUstream};
use cudarc::driver::{CudaStream, result};

pub use capturable::Capturable;
pub(crate) use context::Current;
pub use fill::FillKernels;
pub(crate) use kernel::{Kernel, kernel};
pub use pool::SharedBuffer;
pub(crate) use scratch::Scratch;
pub(crate) use serial::GpuEngine;
pub(crate) use staging::staged_len;
pub use states::EngineKernels;
pub(crate) use tables::Resident;

use crate::{Error, Result};

/// A stream of a CUDA GPU: work is queued on it, in the order of the calls.
///
/// A call leaves the thread's current CUDA context as it was. The one exception is that a call
/// which returns a cudarc slice makes this GPU's context current if none was, since the slice
/// needs one to free itself.
#[derive(Clone, Debug)]
pub struct Gpu {
    stream: Arc<CudaStream>,
    info: Arc<GpuInfo>,
    grid_limit: NonZeroU32,
}

impl Gpu {
    /// The default stream of a GPU's primary context, which PyTorch, CuPy and Numba use too.
    pub fn new(ordinal: usize) -> Result<Self> {
        Self::on(context::primary(ordinal)?.default_stream())
    }

    /// A stream of your own.
    pub fn on(stream: Arc<CudaStream>) -> Result<Self> {
        let info = Arc::new(GpuInfo::of(stream.context().ordinal())?);
        Ok(Self { stream, info, grid_limit: NonZeroU32::MAX })
    }

    /// Another library's stream in the same context.
    ///
    /// # Safety
    ///
    /// The handle must be a stream of this context for as long as work is queued through it.
    pub unsafe fn on_raw_stream(&self, stream: CUstream) -> Self {
        // SAFETY: the caller's promise.
        let stream = unsafe { self.stream.context().wrap_borrowed_stream(stream) };
        Self { stream, info: self.info.clone(), grid_limit: self.grid_limit }
    }

    /// The same, with at most this many thread blocks a launch, to leave room for other work.
    /// The values do not change.
    pub fn with_grid_limit(self, blocks: NonZeroU32) -> Self {
        Self { grid_limit: blocks, ..self }
    }

    /// The stream that work is queued on.
    pub fn stream(&self) -> &Arc<CudaStream> {
        &self.stream
    }

    /// What GPU this is.
    pub fn info(&self) -> &GpuInfo {
        &self.info
    }

    /// The ordinal of the GPU whose memory holds `address`.
    pub fn owner_of(address: u64) -> Result<usize> {
        context::start_driver()?;
        let (mut ordinal, attribute) =
            (0i32, sys::CUpointer_attribute::CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
        // SAFETY: this attribute is one `int`; the driver rejects addresses that it does not know.
        match unsafe { sys::cuPointerGetAttribute((&raw mut ordinal).cast(), attribute, address) } {
            sys::CUresult::CUDA_ERROR_INVALID_VALUE => Err(Error::Layout("is not in GPU memory")),
            status => Ok(status.result().map(|()| ordinal as usize)?),
        }
    }

    /// How many GPUs the driver shows; an error says why there are none.
    pub fn count() -> Result<usize> {
        context::start_driver()
    }
}

/// A usable GPU.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GpuInfo {
    /// The N of `cuda:N`.
    pub ordinal: usize,
    /// The model.
    pub name: String,
    /// The compute capability's major and minor number.
    pub capability: (i32, i32),
    /// How many streaming multiprocessors it has.
    pub multiprocessors: u32,
    /// Its memory, in bytes.
    pub memory: usize,
}

impl GpuInfo {
    /// Describes a GPU without creating a context on it, or says why it is not usable.
    pub fn of(ordinal: usize) -> Result<Self> {
        let count = Gpu::count()?;
        if ordinal >= count {
            return Err(Error::NoSuchGpu { ordinal, count });
        }
        let device = result::device::get(ordinal as i32)?;
        // SAFETY: the driver has just given this handle.
        let attribute = |which| unsafe { result::device::get_attribute(device, which) };
        let major = attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        let minor = attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
        if (major, minor) < (7, 5) {
            return Err(Error::OldGpu { ordinal, major, minor });
        }
        let multiprocessors =
            attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?;
        Ok(Self {
            ordinal,
            name: result::device::get_name(device)?,
            capability: (major, minor),
            multiprocessors: multiprocessors as u32,
            // SAFETY: as above.
            memory: unsafe { result::device::total_mem(device) }?,
        })
    }
}

impl fmt::Display for GpuInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cuda:{} ({})", self.ordinal, self.name)
    }
}
