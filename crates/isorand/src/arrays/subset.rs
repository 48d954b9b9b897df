//! Weighted samples without replacement, by Efraimidis and Spirakis's keys.[^1]
//!
//! [^1]: Efraimidis and Spirakis, "Weighted random sampling with a reservoir", 2006.

use std::marker::PhantomData;

use isorand_core::Tag;
use isorand_core::distributions::Exponential;
use isorand_core::launch::Rows;

use super::{Consecutive, Index, ensure_fits, total_weight};
use crate::{Address, Cpu, DefaultFloatMode, Device, Dtype, Error, Result};

/// Distinct indices, each drawn in proportion to the weights that are left.
///
/// It takes O(n) time and memory, and runs on the host whatever the device.
#[derive(Clone, Debug)]
pub struct WeightedSubset<T> {
    /// The indices whose weight is above 0, and their shares.
    shares: Vec<(u64, f64)>,
    index: PhantomData<T>,
}

impl<T: Index> WeightedSubset<T> {
    /// Takes weights on any scale.
    pub fn new(weights: &[f64]) -> Result<Self> {
        let _mode = DefaultFloatMode::enter();
        let total = total_weight("p", weights)?;
        ensure_fits::<T>(weights.len() as u64 - 1)?;
        let positive = (0..).zip(weights).filter(|&(_, &weight)| weight > 0.0);
        Ok(Self {
            shares: positive.map(|(index, weight)| (index, weight / total)).collect(),
            index: PhantomData,
        })
    }
}

impl<T: Index> Consecutive for WeightedSubset<T> {
    const DTYPE: Dtype = T::DTYPE;
    const IS_DIVISIBLE: bool = false;

    fn ensure_has(&self, len: u64) -> Result<()> {
        match self.shares.len() as u64 {
            left if len <= left => Ok(()),
            left => Err(Error::Argument(format!(
                "cannot take {len} without replacement: only {left} of p are above 0"
            ))),
        }
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        // The keys have a stream of their own, so that the position moves only by the sample's length.
        let words = Tag::WEIGHTED_SUBSET.words(address.seed, address.subsequence, address.position);
        let [seed, subsequence] = bytemuck::cast(words);
        let own = Address { seed, subsequence, position: 0 };
        let waits: Vec<f64> = Cpu::new().vec(own, Exponential::new(1.0)?, self.shares.len())?;

        let (len, _mode) = (rows.count as usize, DefaultFloatMode::enter());
        // Positive floats are ordered as their bits are.
        let key = |(wait, &(index, share)): (f64, &(u64, f64))| ((wait / share).to_bits(), index);
        let mut keys: Vec<_> = waits.into_iter().zip(&self.shares).map(key).collect();
        keys.select_nth_unstable(len - 1);
        keys[..len].sort_unstable();
        let chosen: Vec<_> = keys[..len].iter().map(|&(_, index)| T::wrap(index)).collect();
        // SAFETY: the caller's promise.
        unsafe { device.copy_in(&chosen, rows.out) }
    }
}
