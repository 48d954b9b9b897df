//! Spreading work over threads, in a way that survives `fork`.

use std::sync::atomic::{AtomicPtr, Ordering};
use std::{process, ptr};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Cpu, DefaultFloatMode};

struct Pool {
    process: u32,
    /// None where the system refused the threads.
    threads: Option<ThreadPool>,
}

/// A forked child inherits a pool without its threads, so rayon's global one would hang there.
/// This one is replaced when the process id changes, without a lock that a fork could catch held.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: AtomicPtr<Pool> = AtomicPtr::new(ptr::null_mut());
    loop {
        let current = POOL.load(Ordering::Acquire);
        // SAFETY: a pool that has been published is never freed.
        if let Some(pool) = unsafe { current.as_ref() }.filter(|p| p.process == process::id()) {
            return pool.threads.as_ref();
        }
        let threads = ThreadPoolBuilder::new().thread_name(|n| format!("isorand-{n}")).build().ok();
        let new = Box::into_raw(Box::new(Pool { process: process::id(), threads }));
        if POOL.compare_exchange(current, new, Ordering::AcqRel, Ordering::Acquire).is_err() {
            // SAFETY: another thread won, so this one was never published.
            drop(unsafe { Box::from_raw(new) });
        }
    }
}

impl Cpu {
    /// Runs `work` where rayon's iterators use our threads, unless there are none to use.
    pub(super) fn in_pool<R: Send>(&self, work: impl FnOnce() -> R + Send) -> Option<R> {
        match rayon::current_thread_index() {
            _ if !self.threaded => None,
            Some(_) => Some(work()),
            None => pool().map(|pool| pool.install(work)),
        }
    }

    /// Calls `work` with each number below `count`, in the default floating-point mode.
    ///
    /// A piece should take tens of microseconds: a few of them are not worth waking threads for.
    pub(super) fn for_each_piece(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        const WORTH_THREADS: usize = 4;
        let piece = |number| {
            let _mode = DefaultFloatMode::enter();
            work(number);
        };
        let parallel = || (0..count).into_par_iter().for_each(piece);
        if count < WORTH_THREADS || self.in_pool(parallel).is_none() {
            (0..count).for_each(piece);
        }
    }

    /// Calls `work` with each chunk of `items` and its start, as [`Self::for_each_piece`] does.
    pub(super) fn for_each_chunk<T: Send>(
        &self,
        items: &mut [T],
        chunk_len: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let (first, len) = (items.as_mut_ptr().expose_provenance(), items.len());
        self.for_each_piece(len.div_ceil(chunk_len), &|number| {
            let start = number * chunk_len;
            let chunk = ptr::with_exposed_provenance_mut::<T>(first).wrapping_add(start);
            // SAFETY: the chunks are disjoint parts of `items`, and each is visited once.
            work(start, unsafe {
                std::slice::from_raw_parts_mut(chunk, chunk_len.min(len - start))
            });
        });
    }
}
