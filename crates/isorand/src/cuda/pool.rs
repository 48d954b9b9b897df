//! Pooled GPU memory that can be lent to other libraries.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use cudarc::driver::DriverError;
use cudarc::driver::result::{self, event, mem_pool, stream};
use cudarc::driver::sys::{self, CUevent, CUresult, CUstream};

use super::Gpu;
use crate::{Error, Result};

/// The shares of a GPU's memory that the pool keeps when idle, and that may be parked before new
/// work has to wait for the oldest of it.
const KEPT_SHARE: usize = 8;
const PARKED_SHARE: usize = 32;
const MOST_PARKED: usize = 256;

/// A memory pool of our own, so that its settings affect no other library.
#[derive(Debug)]
pub(super) struct Pool {
    handle: sys::CUmemoryPool,
    /// Buffers wait here for the next to be made, with the sum of their bytes. A garbage collector
    /// may drop one during another library's graph capture, which releasing it would ruin.
    dropped: Mutex<(Vec<Dropped>, usize)>,
    /// Oldest first.
    parked: Mutex<VecDeque<Parked>>,
}

#[derive(Debug)]
struct Dropped {
    address: u64,
    bytes: usize,
    is_lent: bool,
}

/// A lent buffer that has been dropped, and an event after which nothing can be using it.
#[derive(Debug)]
struct Parked {
    address: u64,
    bytes: usize,
    unused: CUevent,
}

// SAFETY: the driver's handles may be used from any thread.
unsafe impl Sync for Pool {}

impl Pool {
    fn parked(&self) -> MutexGuard<'_, VecDeque<Parked>> {
        self.parked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn dropped(&self) -> MutexGuard<'_, (Vec<Dropped>, usize)> {
        self.dropped.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Frees or parks each dropped buffer. The GPU's context must be current.
    fn release_dropped(&self, gpu: &Gpu) -> Result<(), DriverError> {
        let (dropped, _) = std::mem::take(&mut *self.dropped());
        for Dropped { address, bytes, is_lent } in dropped {
            // SAFETY: nothing of ours uses the buffer any more, and the handles are alive.
            unsafe {
                if is_lent && let Some(record) = *RECORD_WHOLE_CONTEXT {
                    let unused = event::create(sys::CUevent_flags::CU_EVENT_DISABLE_TIMING)?;
                    record(gpu.stream.context().cu_ctx(), unused).result()?;
                    self.parked().push_back(Parked { address, bytes, unused });
                    continue;
                }
                if is_lent {
                    result::ctx::synchronize()?;
                }
                result::free_async(address, stream::null())?;
            }
        }
        Ok(())
    }

    /// Frees the parked buffers that are done with, and as many more as leaves at most `limit`
    /// bytes. They go on `stream`, since the driver reliably reuses memory only within a stream.
    unsafe fn reclaim(&self, stream: CUstream, limit: usize) -> Result<(), DriverError> {
        let mut parked = self.parked();
        let mut total: usize = parked.iter().map(|buffer| buffer.bytes).sum();
        // SAFETY: the caller's stream is alive, and each buffer and event is released once.
        unsafe {
            while let Some(&Parked { address, bytes, unused }) = parked.front() {
                if total <= limit && parked.len() <= MOST_PARKED && event::query(unused).is_err() {
                    break;
                }
                parked.pop_front();
                total -= bytes;
                stream::wait_event(stream, unused, sys::CUevent_wait_flags::CU_EVENT_WAIT_DEFAULT)?;
                result::free_async(address, stream)?;
                event::destroy(unused)?;
            }
        }
        Ok(())
    }
}

/// GPU memory from a pool, and an event that marks its last write.
///
/// A borrower may use it on streams that we never see, or that are gone by the time it is dropped.
/// So once [`lend`](Self::lend) is called, it is reused only after all the work that was queued
/// in the context when it was dropped. The host never waits for that, and new work only does
/// once a thirty-second of the GPU's memory is parked in this way.
#[derive(Debug)]
pub struct SharedBuffer {
    /// On the default stream.
    gpu: Gpu,
    /// None on the few systems without memory pools.
    pool: Option<&'static Pool>,
    address: u64,
    bytes: usize,
    written: CUevent,
    left_the_default_stream: AtomicBool,
}

// SAFETY: the driver's handles may be used from any thread.
unsafe impl Send for SharedBuffer {}
// SAFETY: as above.
unsafe impl Sync for SharedBuffer {}

impl Gpu {
    /// Uninitialised memory, usable on this stream. The GPU must be in its primary context.
    pub fn shared_buffer(&self, bytes: u128) -> Result<SharedBuffer> {
        let _context = self.enter()?;
        self.refuse_capture()?;
        self.pool()?.map_or(Ok(()), |pool| pool.release_dropped(self))?;
        let mut buffer = SharedBuffer {
            gpu: Self { stream: self.stream.context().default_stream(), ..self.clone() },
            pool: None,
            address: 0,
            bytes: bytes as usize,
            written: event::create(sys::CUevent_flags::CU_EVENT_DISABLE_TIMING)?,
            left_the_default_stream: AtomicBool::new(!self.on_default_stream()),
        };
        (buffer.address, buffer.pool) = self.allocate_pooled(bytes)?;
        Ok(buffer)
    }

    /// Memory that is usable on this stream, and its pool. The context must be current.
    pub(super) fn allocate_pooled(&self, bytes: u128) -> Result<(u64, Option<&'static Pool>)> {
        if bytes > self.info.memory as u128 {
            return Err(Error::OutOfGpuMemory { bytes });
        }
        // An empty array still gets an address: some libraries take null for an error.
        let (size, stream, pool) = (bytes.max(1) as usize, self.stream.cu_stream(), self.pool()?);
        // SAFETY: the pool and the stream are alive.
        let allocated = unsafe {
            match pool {
                None => result::malloc_sync(size),
                Some(pool) => {
                    pool.reclaim(stream, self.info.memory / PARKED_SHARE)?;
                    mem_pool::alloc_async(pool.handle, size, stream)
                }
            }
        };
        Ok((allocated.map_err(|error| Error::allocating(error, bytes))?, pool))
    }

    /// The legacy default stream goes by the handles 0 and 1.
    pub(super) fn on_default_stream(&self) -> bool {
        self.stream.cu_stream().addr() <= 1
    }

    fn pool(&self) -> Result<Option<&'static Pool>> {
        static POOLS: Mutex<BTreeMap<usize, &'static Pool>> = Mutex::new(BTreeMap::new());
        if !self.stream.context().has_async_alloc() {
            return Ok(None);
        }
        let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pool) = pools.get(&self.info.ordinal) {
            return Ok(Some(pool));
        }
        // SAFETY: zero is every property's default, and the threshold is a `u64`.
        let handle = unsafe {
            let mut properties: sys::CUmemPoolProps = std::mem::zeroed();
            properties.allocType = sys::CUmemAllocationType::CU_MEM_ALLOCATION_TYPE_PINNED;
            // cudarc spells the location's second field differently for each CUDA version.
            let device = sys::CUmemLocationType::CU_MEM_LOCATION_TYPE_DEVICE as u32;
            (&raw mut properties.location)
                .cast::<[u32; 2]>()
                .write([device, self.info.ordinal as u32]);
            let handle = mem_pool::create(&properties)?;
            let mut kept = (self.info.memory / KEPT_SHARE) as u64;
            let threshold = sys::CUmemPool_attribute::CU_MEMPOOL_ATTR_RELEASE_THRESHOLD;
            mem_pool::set_attribute(handle, threshold, (&raw mut kept).cast())?;
            handle
        };
        let pool = Box::leak(Box::new(Pool {
            handle,
            dropped: Mutex::default(),
            parked: Mutex::default(),
        }));
        pools.insert(self.info.ordinal, pool);
        Ok(Some(pool))
    }
}

impl SharedBuffer {
    /// The GPU that it is on, with the default stream.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Gives `write` the address, ordered after the last write, to queue work on `gpu`'s stream.
    pub fn write(&self, gpu: &Gpu, write: impl FnOnce(u64) -> Result<()>) -> Result<()> {
        let _context = gpu.enter()?;
        gpu.refuse_capture()?;
        self.left_the_default_stream.fetch_or(!gpu.on_default_stream(), Ordering::Relaxed);
        self.order_before(gpu)?;
        write(self.address)?;
        // SAFETY: the event and the stream are alive.
        Ok(unsafe { event::record(self.written, gpu.stream.cu_stream()) }?)
    }

    /// The address, for another library. Order its work with one of the next two methods.
    pub fn lend(&self) -> u64 {
        self.left_the_default_stream.store(true, Ordering::Relaxed);
        self.address
    }

    /// Makes later work on `gpu`'s stream wait for the last write.
    pub fn order_before(&self, gpu: &Gpu) -> Result<()> {
        let (_context, flags) = (gpu.enter()?, sys::CUevent_wait_flags::CU_EVENT_WAIT_DEFAULT);
        // SAFETY: the event and the stream are alive.
        Ok(unsafe { stream::wait_event(gpu.stream.cu_stream(), self.written, flags) }?)
    }

    /// Blocks this thread until the last write is done.
    pub fn wait(&self) -> Result<()> {
        let _context = self.gpu.enter()?;
        // SAFETY: the event is alive.
        Ok(unsafe { event::synchronize(self.written) }?)
    }

    /// Copies the start of the buffer to the host, after the last write.
    pub fn copy_to_host(&self, out: &mut [u8]) -> Result<()> {
        let (_context, len) = (self.gpu.enter()?, out.len().min(self.bytes));
        self.wait()?;
        // SAFETY: both sides hold `len` bytes.
        Ok(unsafe { result::memcpy_dtoh_sync(&mut out[..len], self.address) }?)
    }

    /// Frees the memory and the event, now or later.
    ///
    /// # Safety
    ///
    /// The buffer must not be used again, and its context must be current.
    unsafe fn release(&self) -> Result<(), DriverError> {
        let Self { address, bytes, .. } = *self;
        let is_lent = self.left_the_default_stream.load(Ordering::Relaxed);
        // SAFETY: the caller's promise; the handles are alive.
        unsafe {
            event::destroy(self.written)?;
            let Some(pool) = self.pool else {
                return if address == 0 { Ok(()) } else { result::free_sync(address) };
            };
            let (limit, mut dropped) = (self.gpu.info.memory / PARKED_SHARE, pool.dropped());
            dropped.0.push(Dropped { address, bytes, is_lent });
            dropped.1 += bytes;
            if dropped.1 <= limit {
                return Ok(());
            }
            // Other libraries may be in need of so much.
            drop(dropped);
            pool.release_dropped(&self.gpu)?;
            // Twice the limit, so that the next allocation's stream normally does this.
            pool.reclaim(stream::null(), 2 * limit)
        }
    }
}

/// `cuCtxRecordEvent`, which came with CUDA 12.5. Older drivers must wait, as `cudaFree` does.
static RECORD_WHOLE_CONTEXT: LazyLock<
    Option<unsafe extern "C" fn(sys::CUcontext, CUevent) -> CUresult>,
> =
    // SAFETY: this is the function's type in cuda.h, and the driver stays loaded.
    LazyLock::new(|| unsafe {
        sys::culib().get(b"cuCtxRecordEvent\0").ok().map(|symbol| *symbol)
    });

impl Drop for SharedBuffer {
    /// Errors mean that the context is gone, in a forked child or at exit, and the memory with it.
    fn drop(&mut self) {
        if let Ok(_context) = self.gpu.enter() {
            // SAFETY: nothing uses the buffer after this.
            let _ = unsafe { self.release() };
        }
    }
}
