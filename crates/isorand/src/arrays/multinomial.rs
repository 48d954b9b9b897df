//! The multinomial distribution.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use isorand_core::distributions::Binomial;
use isorand_core::launch::{self, Rows};

use super::{Consecutive, Index, host_values};
use crate::cuda::{Kernel, kernel};
use crate::{Address, DefaultFloatMode, Device, Dtype, Error, Result};

/// Rows of counts: how many of n trials fall in each category. Each count is a binomial, given
/// those before it.
#[derive(Clone, Debug)]
pub struct Multinomial<T> {
    trials: u64,
    /// The bits of each category's probability, given that no earlier one is drawn.
    chances: Vec<u64>,
    count: PhantomData<T>,
}

impl<T: Index> Multinomial<T> {
    /// Takes up to 1e15 trials. As in NumPy, the last category gets whatever the others leave.
    pub fn new(n: f64, pvals: &[f64]) -> Result<Self> {
        let _mode = DefaultFloatMode::enter();
        Binomial::<T>::new(n, 0.5)?;
        let refusal = |reason: &str| Err(Error::Argument(format!("pvals must {reason}")));
        let Some((_, named)) = pvals.split_last() else { return refusal("not be empty") };
        if !pvals.iter().all(|p| (0.0..=1.0).contains(p)) {
            return refusal("each be from 0 to 1");
        }
        // Probabilities that were `f32` are off by this much.
        let mut left = 1.0 - named.iter().sum::<f64>();
        if left < -1e-6 {
            return refusal("sum to at most 1, the last aside");
        }
        // A last one that agrees with the others is more exact than their difference from 1.
        let last = pvals[named.len()];
        left = if (left - last).abs() <= 1e-6 { last } else { left.max(0.0) };
        let mut chances = vec![1f64.to_bits(); pvals.len()];
        for (chance, &p) in chances.iter_mut().zip(named).rev() {
            left += p;
            *chance = (if p.is_normal() { p / left } else { 0.0 }).to_bits();
        }
        Ok(Self { trials: n as u64, chances, count: PhantomData })
    }
}

impl<T: Index> Consecutive for Multinomial<T> {
    const DTYPE: Dtype = T::DTYPE;

    fn width(&self) -> Option<u64> {
        Some(self.chances.len() as u64)
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        static KERNELS: [Kernel; 2] = [kernel!("multinomial_i32"), kernel!("multinomial_i64")];
        let chances = device.reach(&self.chances)?;
        // SAFETY: the caller's promise; the chances live until the work is done.
        unsafe {
            let args =
                launch::Multinomial { rows, address, trials: self.trials, chances: chances.span() };
            match device {
                Device::Cpu(cpu) => cpu.multinomial(&args, host_values::<MaybeUninit<T>>(rows)),
                Device::Cuda(gpu) => {
                    gpu.launch(&KERNELS[size_of::<T>() / 8], gpu.grid_for_items(rows.count), &args)?
                }
            }
        }
        Ok(())
    }
}
