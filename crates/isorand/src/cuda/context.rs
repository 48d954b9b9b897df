//! Starting the driver, and borrowing a thread's current context.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use cudarc::driver::{CudaContext, DriverError, result, sys};

use super::{Gpu, GpuInfo};
use crate::{Error, Result};

/// Returns how many GPUs there are. cudarc panics on any other call if there is no driver.
pub fn start_driver() -> Result<usize> {
    static STARTED: OnceLock<Result<usize>> = OnceLock::new();
    STARTED.get_or_init(start).clone()
}

fn start() -> Result<usize> {
    // SAFETY: loads NVIDIA's library, whose initialisers have no preconditions.
    if !unsafe { sys::is_culib_present() } {
        return Err(Error::NoDriver);
    }
    result::init()?;
    let mut version = 0;
    // SAFETY: writes one integer.
    unsafe { sys::cuDriverGetVersion(&mut version) }.result()?;
    if version < 12_000 {
        return Err(Error::OldDriver { major: version / 1000, minor: version % 1000 / 10 });
    }
    match result::device::get_count()? {
        0 => Err(Error::NoGpu),
        count => Ok(count as usize),
    }
}

/// A GPU's primary context. It is kept for good: making one takes a third of a second, and
/// cudarc would change the thread's current context on dropping it.
pub fn primary(ordinal: usize) -> Result<Arc<CudaContext>> {
    static CONTEXTS: Mutex<BTreeMap<usize, Arc<CudaContext>>> = Mutex::new(BTreeMap::new());
    GpuInfo::of(ordinal)?;
    let mut contexts = CONTEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(context) = contexts.get(&ordinal) {
        return Ok(context.clone());
    }
    let _restore = Current(Some(current()?));
    let context = CudaContext::new(ordinal)?;
    contexts.insert(ordinal, context.clone());
    Ok(context)
}

fn current() -> Result<sys::CUcontext> {
    Ok(result::ctx::get_current()?.unwrap_or(std::ptr::null_mut()))
}

/// Lets `call` allocate or free memory while a graph is being captured, which would otherwise ruin it.
pub(super) fn despite_capture<R>(
    call: impl FnOnce() -> Result<R, DriverError>,
) -> Result<R, DriverError> {
    let mut mode = sys::CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED;
    // SAFETY: it swaps the thread's mode with this one.
    let mut exchange = || unsafe { sys::cuThreadExchangeStreamCaptureMode(&mut mode) }.result();
    exchange()?;
    let result = call();
    exchange().and(result)
}

/// Puts the thread's former context back when dropped, if it had to be changed.
#[must_use]
pub struct Current(Option<sys::CUcontext>);

impl Current {
    /// Leaves the new context in place if the thread had none before.
    pub(super) fn keep_if_first(mut self) {
        self.0 = self.0.filter(|former| !former.is_null());
    }
}

impl Drop for Current {
    fn drop(&mut self) {
        if let Some(former) = self.0 {
            // SAFETY: it was current a moment ago. If it has died since, nothing can be restored.
            let _ = unsafe { result::ctx::set_current(former) };
        }
    }
}

impl Gpu {
    /// Makes this GPU's context current for as long as the guard lives, for calls to the driver.
    pub fn enter(&self) -> Result<Current> {
        let (former, ours) = (current()?, self.stream.context().cu_ctx());
        if former == ours {
            return Ok(Current(None));
        }
        // SAFETY: the stream keeps its context alive.
        unsafe { result::ctx::set_current(ours) }?;
        Ok(Current(Some(former)))
    }
}
