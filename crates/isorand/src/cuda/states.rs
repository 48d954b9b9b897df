//! Work on arrays of per-thread states.

use cudarc::driver::{CudaSlice, DevicePtrMut, DeviceRepr, ValidAsZeroBits};
use isorand_core::launch::{CountHits, DigestDraws, InitStates, Starts, THREADS};
use isorand_core::probe::Draw;

use super::tables::Table;
use super::{Gpu, Kernel, kernel};
use crate::jumps::{self, Stride};
use crate::{Result, StateEngine, Subsequences};

static COUNT_HITS: Kernel = kernel!("count_hits");
static DIGEST_DRAWS: Kernel = kernel!("digest_draws");

/// The kernels of one small engine.
#[derive(Debug)]
pub struct EngineKernels {
    pub(crate) states: Kernel,
    pub(crate) sequence: Kernel,
}

impl Gpu {
    /// For a grid of this many thread blocks. The context must be current.
    pub(super) fn starts<E: StateEngine>(
        &self,
        first: E,
        stride: Stride,
        grid: u32,
    ) -> Result<Starts<E>> {
        if E::CHEAP_JUMPS {
            return Ok(Starts { first, stride: stride.jump::<E>(), jumps: 0 });
        }
        let blocks = grid.next_power_of_two();
        let jumps = self.table(Table::Jumps { engine: E::NAME, stride, blocks }, || {
            let to_threads = jumps::multiples::<E>(stride.jump::<E>()).take(THREADS as usize + 1);
            let mut table: Vec<_> = to_threads.collect();
            let over_block = table.pop().expect("it is not empty");
            table.extend(jumps::multiples::<E>(over_block).take(blocks as usize));
            table
        })?;
        Ok(Starts { first, stride: E::STAY, jumps })
    }

    /// # Safety
    ///
    /// `out` must be aligned room for all the states.
    pub(crate) unsafe fn init_states<E: StateEngine>(
        &self,
        Subsequences { first, stride, len }: Subsequences<E>,
        out: u64,
    ) -> Result<()> {
        let _context = self.enter()?;
        // A thread's first state costs dozens of later ones, so the grid only just fills the GPU.
        let grid = self.grid_for_items(len).min(4 * self.info.multiprocessors);
        let over_grid = jumps::repeat::<E>(&stride.jump::<E>(), (grid * THREADS).into());
        let starts = self.starts(first, stride, grid)?;
        let args = InitStates { starts, over_grid, states: out, len };
        // SAFETY: the caller's promise.
        unsafe { self.launch(&E::kernels().states, grid, &args) }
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
