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

/// How an engine's kernel wants an array cut up.
pub struct Cut {
    runs_a_block: u32,
    /// Thread blocks for each multiprocessor: enough to keep it busy, and the most worth a jump.
    busy_blocks: u32,
    most_blocks: u32,
    /// Bytes in a run: the least, enough to make the jump to it negligible, and the most that the
    /// kernel's offsets can count.
    least_run: u64,
    ample_run: u64,
    longest_run: u64,
}

pub trait GpuEngine: Engine {
    const CUT: Cut;

    /// # Safety
    ///
    /// The runs must be memory that the GPU may write, and its context must be current.
    unsafe fn launch(&self, gpu: &Gpu, runs: Runs, stride: Stride, grid: u32) -> Result<()>;
}

impl<E: StateEngine> GpuEngine for E {
    /// Short runs keep the stores that are in flight near one another.
    const CUT: Cut = Cut {
        runs_a_block: THREADS,
        busy_blocks: 2,
        most_blocks: 64,
        least_run: BURST_BYTES as u64,
        ample_run: if E::CHEAP_JUMPS { 512 } else { 2048 },
        longest_run: 1 << 24,
    };

    unsafe fn launch(&self, gpu: &Gpu, runs: Runs, stride: Stride, grid: u32) -> Result<()> {
        let args = FillSequence { starts: gpu.starts(*self, stride, grid)?, runs };
        // SAFETY: the caller's promise.
        unsafe { gpu.launch(&E::kernels().sequence, grid, &args) }
    }
}

impl GpuEngine for Mt19937 {
    const CUT: Cut = Cut {
        runs_a_block: 1,
        busy_blocks: 1,
        most_blocks: 2,
        least_run: 1 << 19,
        ample_run: 1 << 22,
        longest_run: 1 << 30,
    };

    unsafe fn launch(&self, gpu: &Gpu, runs: Runs, stride: Stride, grid: u32) -> Result<()> {
        static KERNEL: Kernel = kernel!("sequence_mt19937");
        let blocks = grid.next_power_of_two();
        let jumps = gpu.table(Table::Jumps { engine: Self::NAME, stride, blocks }, || {
            jumps::multiples::<Self>(stride.jump::<Self>()).take(blocks as usize).collect()
        })?;
        // SAFETY: the caller's promise.
        unsafe { gpu.launch(&KERNEL, grid, &FillTwister { window: self.window(), jumps, runs }) }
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
        let (size, cut) = (values.size() as u64, E::CUT);
        let bytes = match out.wrapping_neg() % LINE_BYTES {
            head @ 1.. if len * size >= WORTH_ALIGNING => head,
            _ => len * size,
        };
        let runs_of = |blocks: u32| {
            u64::from(self.grid((blocks * self.info.multiprocessors).into()) * cut.runs_a_block)
        };
        let run_bytes =
            bytes.div_ceil(runs_of(cut.busy_blocks)).clamp(cut.least_run, cut.ample_run);
        let run_bytes =
            coarse(bytes.div_ceil(runs_of(cut.most_blocks)).clamp(run_bytes, cut.longest_run));
        let bytes = bytes.min(runs_of(cut.most_blocks) * run_bytes);

        let runs = Runs { values, out, bytes, run_bytes: run_bytes as u32 };
        let stride = Stride::Steps(run_bytes / size * values.words::<E::Word>() as u64);
        let grid = bytes.div_ceil(run_bytes * u64::from(cut.runs_a_block)) as u32;
        // SAFETY: the caller's promise.
        unsafe { engine.launch(self, runs, stride, grid) }?;
        Ok(bytes / size)
    }
}

/// Rounds up to whole bursts and three significant bits, since each length needs its own jumps.
fn coarse(bytes: u64) -> u64 {
    bytes.next_multiple_of((1 << bytes.ilog2() >> 2).max(BURST_BYTES.into()))
}
