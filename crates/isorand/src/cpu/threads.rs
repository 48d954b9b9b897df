//! Spreading work over threads, in a way that survives `fork`.

use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};
use std::{iter, process, ptr};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::{Cpu, DefaultFloatMode};

const PIECES_WORTH_A_THREAD: usize = 2;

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

fn share<'a>(scope: &Scope<'a>, threads: usize, work: &'a (dyn Fn() + Sync)) {
    (1..threads).for_each(|_| scope.spawn(|_| work()));
    work();
}

impl Cpu {
    /// How many threads a large fill uses, the caller's among them.
    pub fn threads(&self) -> usize {
        match rayon::current_thread_index() {
            _ if !self.threaded => 1,
            Some(_) => rayon::current_num_threads(),
            None => pool().map_or(1, ThreadPool::current_num_threads),
        }
    }

    /// Calls `work` with each number below `count`, in the default floating-point mode.
    ///
    /// A piece should take tens of microseconds: a few of them are not worth waking a thread for.
    pub(super) fn for_each_piece(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        self.spread(count, count / PIECES_WORTH_A_THREAD, work);
    }

    fn spread(&self, count: usize, wanted: usize, work: &(dyn Fn(usize) + Sync)) {
        let threads = if wanted > 1 { wanted.min(self.threads()) } else { 1 };
        if threads == 1 {
            let _mode = DefaultFloatMode::enter();
            return (0..count).for_each(work);
        }
        // Long enough that threads seldom share a huge page, short enough to even out their loads.
        let run_len = (count / (16 * threads)).max(1);
        let next = AtomicUsize::new(0);
        let take_pieces = || {
            let _mode = DefaultFloatMode::enter();
            let starts = iter::repeat_with(|| next.fetch_add(run_len, Ordering::Relaxed));
            for start in starts.take_while(|&start| start < count) {
                (start..count.min(start + run_len)).for_each(work);
            }
        };
        // The caller works too. If it slept, the system would often wake two helpers on one core.
        match rayon::current_thread_index().is_none().then(pool).flatten() {
            Some(pool) => pool.in_place_scope(|scope| share(scope, threads, &take_pieces)),
            None => rayon::in_place_scope(|scope| share(scope, threads, &take_pieces)),
        }
    }

    /// Calls `work` with each chunk of `items` and its start, as [`Self::for_each_piece`] does.
    pub(super) fn for_each_chunk<T: Send>(
        &self,
        items: &mut [T],
        chunk_len: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        self.spread_chunks(items, chunk_len, PIECES_WORTH_A_THREAD, work);
    }

    /// The same for parts that are each worth a thread.
    pub(super) fn for_each_part<T: Send>(
        &self,
        items: &mut [T],
        part_len: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        self.spread_chunks(items, part_len, 1, work);
    }

    fn spread_chunks<T: Send>(
        &self,
        items: &mut [T],
        chunk_len: usize,
        worth_a_thread: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let (first, len) = (items.as_mut_ptr().expose_provenance(), items.len());
        let count = len.div_ceil(chunk_len);
        self.spread(count, count / worth_a_thread, &|number| {
            let start = number * chunk_len;
            let chunk = ptr::with_exposed_provenance_mut::<T>(first).wrapping_add(start);
            // SAFETY: the chunks are disjoint parts of `items`, and each is visited once.
            work(start, unsafe {
                std::slice::from_raw_parts_mut(chunk, chunk_len.min(len - start))
            });
        });
    }
}
