//! The passes over the weights of a sample without replacement.

use cudarc::driver::result;
use isorand_core::Distribution;
use isorand_core::arrays::subset::{Sieve, Survey};
use isorand_core::distributions::Exponential;
use isorand_core::launch::{Blocks, Sift, SurveyWeights, THREADS, Weights};

use super::{Gpu, Kernel, kernel};
use crate::{Address, Result};

impl Gpu {
    /// # Safety
    ///
    /// The weights must be in this GPU's memory, and the context current.
    pub(crate) unsafe fn survey(&self, weights: Weights) -> Result<Survey> {
        static KERNEL: Kernel = kernel!("survey");
        let grid = self.grid_for_items(weights.len.div_ceil(16)).clamp(1, 512);
        let bytes = (grid * THREADS / 32) as usize * size_of::<Survey>();
        let out = self.scratch(bytes)?;
        // SAFETY: the caller's promise, and there is room for each warp's survey.
        let words = unsafe {
            self.launch(&KERNEL, grid, &SurveyWeights { weights, out: out.address() })?;
            self.download_words(out.address(), bytes)?
        };
        let numbers = words.as_chunks().0.iter().map(|words| words.map(f64::from_bits));
        Ok(numbers.map(Survey::from_array).fold(Survey::EMPTY, Survey::join))
    }

    /// The key and the index of each item that passes, of which about `expected` will.
    ///
    /// # Safety
    ///
    /// As for [`Self::survey`].
    pub(crate) unsafe fn sift(
        &self,
        weights: Weights,
        Address { seed, subsequence, .. }: Address,
        sieve: Sieve,
        expected: u64,
    ) -> Result<Vec<[u64; 2]>> {
        static KERNEL: Kernel = kernel!("sift");
        let blocks = Blocks::new(<Exponential<f64>>::TAG, seed, subsequence);
        let mut capacity = (expected + expected / 4 + 64).min(weights.len);
        loop {
            let bytes = 16 * (1 + capacity as usize);
            let out = self.scratch(bytes)?;
            let args = Sift { weights, blocks, sieve, out: out.address(), capacity };
            // SAFETY: the caller's promise, and there is room for a count and the items.
            let words = unsafe {
                result::memset_d8_async(out.address(), 0, bytes, self.stream.cu_stream())?;
                self.launch(&KERNEL, self.grid_for_items(weights.len.div_ceil(4)), &args)?;
                self.download_words(out.address(), bytes)?
            };
            if words[0] <= capacity {
                return Ok(words.as_chunks().0[1..=words[0] as usize].to_vec());
            }
            capacity = words[0];
        }
    }
}
