//! A generator whose position is in a GPU's memory, so that a CUDA graph can move it.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cudarc::driver::result::{self, event, stream};
use cudarc::driver::sys::{self, CUevent};
use cudarc::driver::{DevicePtrMut, DriverError};

use super::Gpu;
use super::context::despite_capture;
use super::tables::context_number;
use crate::catalog::{AnySampler, Typed};
use crate::places::{Claim, Places};
use crate::{Address, Device, Element, Error, Generator, Layout, Result, Sampler};

/// A kernel cannot refuse to pass the stream's end, so a position must start far from it.
const MOST_POSITION: u128 = 1 << 63;

/// A [`Generator`] whose fills can be captured in a CUDA graph. Each replay draws the next values,
/// exactly as the same calls would outside a graph.
///
/// A graph may outlive it, so its 16 bytes of GPU memory are never freed, and nor are the 16 of each
/// captured fill.
#[derive(Debug)]
pub struct Capturable {
    /// Its position is not used.
    rng: Generator,
    gpu: Gpu,
    /// The position, and then room for the claim of a fill that is not captured.
    cell: u64,
    /// Marks the end of the last such fill, so that the order of the calls decides the values.
    last_fill: Mutex<CUevent>,
}

// SAFETY: the driver's handles may be used from any thread.
unsafe impl Send for Capturable {}
// SAFETY: as above.
unsafe impl Sync for Capturable {}

impl Capturable {
    /// Carries on from `rng`, whose position must be at most 2^63. Make it before the capture.
    pub fn new(gpu: &Gpu, rng: Generator) -> Result<Self> {
        let _context = gpu.enter()?;
        gpu.refuse_capture()?;
        let (cell, position) = (new_cell()?, rng.position());
        let last_fill = event::create(sys::CUevent_flags::CU_EVENT_DISABLE_TIMING)?.into();
        let gpu = Gpu { stream: gpu.stream.context().default_stream(), ..gpu.clone() };
        let capturable = Self { rng, gpu, cell, last_fill };
        capturable.set_position(position).map(|()| capturable)
    }

    /// The plain generator that would draw the same next values, to save or to use on the host.
    /// It waits for all the GPU's work, replays included.
    pub fn generator(&self) -> Result<Generator> {
        let (_context, _order, mut position) = (self.gpu.enter()?, self.order(), [0u64]);
        synchronize()?;
        // SAFETY: the cell starts with the position.
        unsafe { result::memcpy_dtoh_sync(&mut position, self.cell) }?;
        Ok(Generator { position: position[0].into(), ..self.rng.clone() })
    }

    /// Moves to a position of at most 2^63, for graphs that are already captured too. It waits for
    /// all the GPU's work.
    pub fn set_position(&self, position: u128) -> Result<()> {
        if position > MOST_POSITION {
            let reason =
                format!("a capturable generator's position is at most 2^63, not {position}");
            return Err(Error::Argument(reason));
        }
        let (_context, _order) = (self.gpu.enter()?, self.order());
        synchronize()?;
        // SAFETY: the cell starts with the position.
        unsafe { result::memcpy_htod_sync(self.cell, &[position as u64]) }?;
        synchronize()
    }

    /// Queues a fill of a cudarc slice or view on the GPU's stream, which may be capturing.
    pub fn fill_cuda<T: Element>(
        &self,
        gpu: &Gpu,
        distribution: impl Sampler<T>,
        out: &mut impl DevicePtrMut<T>,
    ) -> Result<()> {
        self.fill_cuda_of(gpu, &Typed(distribution, PhantomData), out)
    }

    /// The same from an [element-wise](AnySampler::is_elementwise) sampler. In a capture, any arrays
    /// of parameters must be on the GPU, and not be checked.
    pub fn fill_cuda_of<T: Element>(
        &self,
        gpu: &Gpu,
        sampler: &dyn AnySampler,
        out: &mut impl DevicePtrMut<T>,
    ) -> Result<()> {
        sampler.ensure_makes(T::DTYPE)?;
        // SAFETY: the address and the layout are the slice's.
        gpu.write_slice(out, |out, layout| unsafe { self.fill_raw(gpu, sampler, out, layout) })
    }

    /// Whether its fills can go on this stream.
    pub fn is_on(&self, gpu: &Gpu) -> bool {
        self.gpu.stream.context() == gpu.stream.context()
    }

    /// The same for an array of any strides and alignment.
    ///
    /// # Safety
    ///
    /// As for [`AnySampler::fill_raw`], for as long as a graph that holds the fill is replayed.
    pub unsafe fn fill_raw(
        &self,
        gpu: &Gpu,
        sampler: &dyn AnySampler,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        if !self.is_on(gpu) {
            return Err(Error::OtherContext);
        }
        let (_context, last_fill, own) = (gpu.enter()?, self.order(), gpu.stream.cu_stream());
        let is_captured = gpu.is_capturing()?;
        // Branches of a graph, and graphs, can run at the same time.
        let slot = if is_captured { new_cell()? } else { self.cell + 8 };
        let claim = Some(Claim { counter: self.cell, slot, count: sampler.span(layout.len()) });
        let address =
            Address { seed: self.rng.seed, subsequence: self.rng.subsequence, position: 0 };
        // SAFETY: the caller's promise; the event and the stream are alive.
        unsafe {
            if !is_captured {
                stream::wait_event(
                    own,
                    *last_fill,
                    sys::CUevent_wait_flags::CU_EVENT_WAIT_DEFAULT,
                )?;
            }
            let places = Places { address, steps: None, claim };
            sampler.fill_places(&Device::Cuda(gpu.clone()), places, out, layout)?;
            if !is_captured {
                event::record(*last_fill, own)?;
            }
        }
        Ok(())
    }

    fn order(&self) -> MutexGuard<'_, CUevent> {
        self.last_fill.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Capturable {
    fn drop(&mut self) {
        if let Ok(_context) = self.gpu.enter() {
            // SAFETY: the driver keeps an event until it has been waited for.
            let _ = unsafe { event::destroy(*self.order()) };
        }
    }
}

fn synchronize() -> Result<()> {
    match result::ctx::synchronize() {
        Err(DriverError(sys::CUresult::CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED)) => {
            Err(Error::Capturing)
        }
        other => Ok(other?),
    }
}

/// Memory in the current context that is never freed.
fn new_cell() -> Result<u64> {
    const CELL_BYTES: u64 = 16;
    const PAGE_BYTES: u64 = 1 << 16;

    static UNUSED: Mutex<BTreeMap<u64, Range<u64>>> = Mutex::new(BTreeMap::new());
    let mut pages = UNUSED.lock().unwrap_or_else(PoisonError::into_inner);
    let unused = pages.entry(context_number()?).or_default();
    if unused.is_empty() {
        // SAFETY: the memory is only ever handed to kernels.
        let page = despite_capture(|| unsafe { result::malloc_sync(PAGE_BYTES as usize) })
            .map_err(|error| Error::allocating(error, PAGE_BYTES.into()))?;
        *unused = page..page + PAGE_BYTES;
    }
    unused.start += CELL_BYTES;
    Ok(unused.start - CELL_BYTES)
}
