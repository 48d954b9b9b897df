//! Launches that only [`check`](crate::check) makes.

use isorand_core::launch::{CompareRounding, PhiloxBlock};

use super::{Gpu, Kernel, kernel};
use crate::Result;

static PHILOX_BLOCK: Kernel = kernel!("philox_block");
static COMPARE_ROUNDING: Kernel = kernel!("compare_rounding");

impl Gpu {
    pub(crate) fn philox_block(&self, key: u64, counter: [u32; 4]) -> Result<[u32; 4]> {
        // SAFETY: the kernel takes `PhiloxBlock` and writes four words.
        let launch =
            |out| unsafe { self.launch(&PHILOX_BLOCK, 1, &PhiloxBlock { key, counter, out }) };
        Ok(self.collect(1, launch)?[0])
    }

    /// At how many of the probe's arguments the kernels' square roots and quotients differ from IEEE's.
    pub(crate) fn misrounded(&self) -> Result<u64> {
        let grid = self.grid((32 * self.info.multiprocessors).into());
        // SAFETY: the kernel takes `CompareRounding` and adds to one `u64`.
        let launch = |differences| unsafe {
            self.launch(&COMPARE_ROUNDING, grid, &CompareRounding { differences })
        };
        Ok(self.collect(1, launch)?[0])
    }
}
