//! The multinomial distribution.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use isorand_core::arrays::multinomial::{Categories, category};
use isorand_core::distributions::Binomial;
use isorand_core::launch::{self, Rows};

use super::{Consecutive, Index, host_values};
use crate::cuda::{Kernel, kernel};
use crate::{Address, Cpu, DefaultFloatMode, Device, Dtype, Error, Result};

/// Rows of counts: how many of n trials fall in each category. Each count is a binomial, given
/// those before it.
#[derive(Clone, Debug)]
pub struct Multinomial<T> {
    width: u64,
    /// How many numbers of trials and sets of categories there are, and then they themselves.
    lens: [u64; 2],
    words: Vec<u64>,
    count: PhantomData<T>,
}

impl<T: Index> Multinomial<T> {
    /// Takes up to 1e15 trials. As in NumPy, the last category gets whatever the others leave.
    pub fn new(n: f64, pvals: &[f64]) -> Result<Self> {
        Self::varying(&[n], pvals, pvals.len())
    }

    /// Each row of a fill takes the next `n` and the next `width` of `pvals`, and starts a list
    /// again at its end.
    pub fn varying(n: &[f64], pvals: &[f64], width: usize) -> Result<Self> {
        let _mode = DefaultFloatMode::enter();
        if width == 0 || !pvals.len().is_multiple_of(width) {
            return Err(refusal("be whole rows that are not empty"));
        }
        let mut words = Vec::with_capacity(n.len() + pvals.len() * category(1.0).len());
        for &trials in n {
            Binomial::<T>::new(trials, 0.5)?;
            words.push(trials as u64);
        }
        for row in pvals.chunks(width) {
            Cpu::new().list_categories(&chances(row)?, &mut words);
        }
        let lens = [n.len(), pvals.len() / width].map(|len| len as u64);
        Ok(Self { width: width as u64, lens, words, count: PhantomData })
    }
}

fn refusal(reason: &str) -> Error {
    Error::Argument(format!("pvals must {reason}"))
}

/// Each category's probability, given that no earlier one is drawn.
fn chances(pvals: &[f64]) -> Result<Vec<f64>> {
    if !pvals.iter().all(|p| (0.0..=1.0).contains(p)) {
        return Err(refusal("each be from 0 to 1"));
    }
    let (named, last) = (&pvals[..pvals.len() - 1], pvals[pvals.len() - 1]);
    // Probabilities that were `f32` are off by this much.
    let mut left = 1.0 - named.iter().sum::<f64>();
    if left < -1e-6 {
        return Err(refusal("sum to at most 1, the last aside"));
    }
    // A last one that agrees with the others is more exact than their difference from 1.
    left = if (left - last).abs() <= 1e-6 { last } else { left.max(0.0) };
    let mut chances = vec![1.0; pvals.len()];
    for (chance, &p) in chances.iter_mut().zip(named).rev() {
        left += p;
        *chance = if p.is_normal() { p / left } else { 0.0 };
    }
    Ok(chances)
}

impl<T: Index> Consecutive for Multinomial<T> {
    const DTYPE: Dtype = T::DTYPE;

    fn can_be_parted(&self) -> bool {
        self.lens == [1, 1]
    }

    fn width(&self) -> Option<u64> {
        Some(self.width)
    }

    fn ensure_has(&self, len: u64) -> Result<()> {
        match len > 0 && self.lens.contains(&0) {
            true => Err(Error::Argument("n and pvals must not be empty".into())),
            false => Ok(()),
        }
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        static KERNELS: [Kernel; 2] = [kernel!("multinomial_i32"), kernel!("multinomial_i64")];
        let ([trials, sets], words) = (self.lens, device.reach(&self.words)?);
        // SAFETY: the caller's promise; the words live until the work is done.
        unsafe {
            let table = Categories { words: words.span(), trials, sets };
            let args = launch::Multinomial { rows, address, table };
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
