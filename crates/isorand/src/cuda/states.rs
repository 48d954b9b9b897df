//! Work on arrays of per-thread states.

use cudarc::driver::{CudaSlice, DevicePtrMut, DeviceRepr, ValidAsZeroBits};
use isorand_core::launch::{CountHits, DigestDraws, InitStates, THREAD_INDEX_PLACES, THREADS};
use isorand_core::probe::Draw;

use super::{Gpu, Kernel, kernel};
use crate::states::JUMPS;
use crate::{Result, Subsequences};

static INIT_STATES: Kernel = kernel!("init_states");
static COUNT_HITS: Kernel = kernel!("count_hits");
static DIGEST_DRAWS: Kernel = kernel!("digest_draws");

impl Gpu {
    /// # Safety
    ///
    /// `out` must be aligned room for all the states.
    pub(crate) unsafe fn init_states(&self, subsequences: Subsequences, out: u64) -> Result<()> {
        // A thread's first state costs fifty later ones, so the grid only just fills the GPU.
        let most_threads = (512 * self.info.multiprocessors).min(1 << (4 * THREAD_INDEX_PLACES));
        let Subsequences { first, len } = subsequences;
        let grid = self.grid_for_items(len).min(most_threads / THREADS);
        let over_grid = JUMPS.over((grid * THREADS).into());
        let args =
            InitStates { states: out, len, first, over_grid, by_digit: JUMPS.lowest_places() };
        let _context = self.enter()?;
        // SAFETY: the caller's promise.
        unsafe { self.launch(&INIT_STATES, grid, &args) }
    }

    pub(crate) fn count_hits(&self, states: &mut CudaSlice<[u64; 2]>, points: u64) -> Result<u128> {
        let args = |states, len, hits| CountHits { states, len, points, hits };
        // SAFETY: the kernel takes `CountHits` and writes a `u64` a state.
        let hits: Vec<u64> = unsafe { self.map_states(&COUNT_HITS, states, args) }?;
        Ok(hits.into_iter().map(u128::from).sum())
    }

    pub(crate) fn digest_draws(
        &self,
        states: &mut CudaSlice<[u64; 2]>,
        draw: Draw,
        count: u32,
    ) -> Result<Vec<[u64; 2]>> {
        let args = |states, len, digests| DigestDraws { states, len, digests, draw, count };
        // SAFETY: the kernel takes `DigestDraws` and writes two `u64` a state.
        unsafe { self.map_states(&DIGEST_DRAWS, states, args) }
    }

    /// Runs a kernel that writes one `T` a state; `args` gets the states, their number and the
    /// results' address.
    unsafe fn map_states<T: DeviceRepr + ValidAsZeroBits, A>(
        &self,
        kernel: &Kernel,
        states: &mut CudaSlice<[u64; 2]>,
        args: impl FnOnce(u64, u64, u64) -> A,
    ) -> Result<Vec<T>> {
        let len = states.len() as u64;
        self.collect(states.len(), |results| {
            let (states, _in_use) = states.device_ptr_mut(&self.stream);
            // SAFETY: the caller's promise.
            unsafe { self.launch(kernel, self.grid_for_items(len), &args(states, len, results)) }
        })
    }
}
