//! Plans the launches that fill an array in a classic engine's serial order.

use isorand_core::engines::serial::AnySerial;
use isorand_core::engines::{Engine, Mt19937};
use isorand_core::launch::{BURST_BYTES, FillSequence, FillTwister, Runs, THREADS};

use super::tables::Table;
use super::{Gpu, Kernel, kernel};
use crate::jumps::{self, Stride};
use crate::{Result, StateEngine};

const LINE_BYTES: u64 = 128;
/// Below this, a launch to reach the start of a cache line costs more than it saves.
const WORTH_ALIGNING: u64 = 1 << 22;

pub fn tune(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

/// How an engine's kernel wants an array cut up.
pub struct Cut {
    /// Runs that a thread block makes, and thread blocks that keep a multiprocessor busy.
    runs_a_block: u32,
    blocks_a_multiprocessor: u32,
    /// A shorter run would take less time than the jump to it; a longer one overflows an offset.
    run_bytes: (u64, u64),
}

pub trait GpuEngine: Engine {
    fn cut() -> Cut;

    /// Queues `grid` thread blocks, of which there are never more than `most_blocks`.
    ///
    /// # Safety
    ///
    /// The runs must be memory that the GPU may write, and its context must be current.
    unsafe fn launch(&self, gpu: &Gpu, runs: Runs, stride: Stride, grid: [u32; 2]) -> Result<()>;
}

impl<E: StateEngine> GpuEngine for E {
    fn cut() -> Cut {
        Cut {
            runs_a_block: THREADS,
            blocks_a_multiprocessor: tune("BPS", 4) as u32,
            run_bytes: (BURST_BYTES.into(), 1 << tune("MAXRUN", 24)),
        }
    }

    unsafe fn launch(&self, gpu: &Gpu, runs: Runs, stride: Stride, grid: [u32; 2]) -> Result<()> {
        let args = FillSequence { starts: gpu.starts(*self, stride, grid[1])?, runs };
        // SAFETY: the caller's promise.
        unsafe { gpu.launch(&E::kernels().sequence, grid[0], &args) }
    }
}

impl GpuEngine for Mt19937 {
    fn cut() -> Cut {
        Cut {
            runs_a_block: 1,
            blocks_a_multiprocessor: tune("MTBPS", 1) as u32,
            run_bytes: (1 << 20, 1 << 30),
        }
    }

    unsafe fn launch(&self, gpu: &Gpu, runs: Runs, stride: Stride, grid: [u32; 2]) -> Result<()> {
        static KERNEL: Kernel = kernel!("sequence_mt19937");
        // Each jump takes the host a third of a millisecond, so a short fill gets a short table.
        let blocks = grid[0].next_power_of_two().min(grid[1]);
        let jumps = gpu.table(Table::Jumps { engine: Self::NAME, stride, blocks }, || {
            jumps::multiples::<Self>(stride.jump::<Self>()).take(blocks as usize).collect()
        })?;
        // SAFETY: the caller's promise.
        unsafe { gpu.launch(&KERNEL, grid[0], &FillTwister { window: self.window(), jumps, runs }) }
    }
}

impl Gpu {
    /// Queues the first of `len` values, as many as suit one launch, and returns how many that is.
    ///
    /// # Safety
    ///
    /// `out` must be aligned room for them all, which only work ordered with this stream uses, and
    /// the context must be current.
    pub(crate) unsafe fn start_serial<E: GpuEngine>(
        &self,
        engine: &E,
        values: AnySerial,
        (out, len): (u64, u64),
    ) -> Result<u64> {
        let (size, Cut { runs_a_block, blocks_a_multiprocessor, run_bytes }) =
            (values.size() as u64, E::cut());
        let bytes = match out.wrapping_neg() % LINE_BYTES {
            head @ 1.. if len * size >= WORTH_ALIGNING => head,
            _ => len * size,
        };
        let most_blocks = blocks_a_multiprocessor * self.info.multiprocessors;
        let most_runs = u64::from(self.grid(most_blocks.into()) * runs_a_block);
        let run_bytes = coarse(bytes.div_ceil(most_runs).clamp(run_bytes.0, run_bytes.1));
        let bytes = bytes.min(most_runs * run_bytes);

        let runs = Runs { values, out, bytes, run_bytes: run_bytes as u32 };
        let stride = Stride::Steps(run_bytes / size * values.words::<E::Word>() as u64);
        let grid = bytes.div_ceil(run_bytes * u64::from(runs_a_block)) as u32;
        // SAFETY: the caller's promise.
        unsafe { engine.launch(self, runs, stride, [grid, most_blocks]) }?;
        Ok(bytes / size)
    }
}

/// Rounds up to whole bursts and three significant bits, since each length needs its own jumps.
fn coarse(bytes: u64) -> u64 {
    bytes.next_multiple_of((1 << bytes.ilog2() >> 2).max(BURST_BYTES.into()))
}
