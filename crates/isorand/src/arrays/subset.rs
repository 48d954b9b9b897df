//! Weighted samples without replacement.

use std::marker::PhantomData;

use isorand_core::Tag;
use isorand_core::arrays::subset::{Sieve, Survey};
use isorand_core::launch::{Rows, Weights};

use super::{Consecutive, Index, bad_weight, ensure_fits, ensure_is_total};
use crate::{Address, Array, DefaultFloatMode, Device, Dtype, Error, Result};

/// Distinct indices, each drawn in proportion to the weights that are left.
///
/// The device that holds the n weights picks out a few more than the k items that are wanted, in
/// O(n) time, and the host sorts those. A call waits for that device.
#[derive(Clone, Debug)]
pub struct WeightedSubset<'a, T> {
    array: Array<'a>,
    weights: Weights,
    survey: Survey,
    index: PhantomData<T>,
}

impl<'a, T: Index> WeightedSubset<'a, T> {
    /// Takes weights on any scale.
    pub fn new(weights: &'a [f64]) -> Result<Self> {
        Self::of(weights.into())
    }

    /// The same from a one-dimensional array of any dtype, on any device.
    pub fn of(array: Array<'a>) -> Result<Self> {
        let [(len, stride)] = array.axes[..] else {
            return Err(Error::Argument("p must be 1-dimensional".into()));
        };
        let weights = Weights { operand: array.operand(), address: array.address, stride, len };
        let (_context, _mode) = (array.device().begin()?, DefaultFloatMode::enter());
        // SAFETY: the weights are in the array's own device.
        let survey = unsafe {
            match array.device() {
                Device::Cpu(cpu) => cpu.survey(weights),
                Device::Cuda(gpu) => gpu.survey(weights)?,
            }
        };
        if survey.first_bad.is_finite() {
            let index = survey.first_bad as usize;
            return Err(bad_weight("p", index, array.to_reals()?[index]));
        }
        ensure_is_total("p", survey.total)?;
        ensure_fits::<T>(len - 1)?;
        Ok(Self { array, weights, survey, index: PhantomData })
    }

    /// The sum of the weights.
    pub fn total(&self) -> f64 {
        self.survey.total
    }

    /// The keys and indices of at least `len` items, among which are the least.
    fn least(&self, own: Address, len: u64) -> Result<Vec<[u64; 2]>> {
        let (device, Survey { total, greatest, positive, .. }) = (self.array.device(), self.survey);
        let (_context, _mode) = (device.begin()?, DefaultFloatMode::enter());
        // About this many pass a bound, unless a few weights are most of the total.
        let mut expected = len as f64 + 4.0 * (len as f64).sqrt() + 4.0;
        let mut growth = 2.0;
        loop {
            let is_most = expected > positive / 2.0 && len as f64 > positive / 8.0;
            let bound = if is_most { f64::INFINITY } else { expected * (greatest / total) };
            let (sieve, room) = (Sieve { per_greatest: 1.0 / greatest, bound }, 2 * len);
            // SAFETY: the weights are in the array's own device.
            let passed = unsafe {
                match device {
                    Device::Cpu(cpu) => cpu.sift(self.weights, own, sieve),
                    Device::Cuda(gpu) => gpu.sift(self.weights, own, sieve, room)?,
                }
            };
            if passed.len() as u64 >= len {
                return Ok(passed);
            }
            if bound.is_infinite() {
                return Err(Error::Argument("p has changed since it was checked".into()));
            }
            (expected, growth) = (expected * growth, growth * growth);
        }
    }
}

impl<T: Index> Consecutive for WeightedSubset<'_, T> {
    const DTYPE: Dtype = T::DTYPE;

    fn can_be_parted(&self) -> bool {
        false
    }

    fn ensure_has(&self, len: u64) -> Result<()> {
        match self.survey.positive as u64 {
            left if len <= left => Ok(()),
            left => Err(Error::Argument(format!(
                "cannot take {len} without replacement: only {left} of p are above 0"
            ))),
        }
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        // The keys have a stream of their own, so that the position moves only by the sample's length.
        let words = Tag::WEIGHTED_SUBSET.words(address.seed, address.subsequence, address.position);
        let ([seed, subsequence], len) = (bytemuck::cast(words), rows.count as usize);
        let mut keys = self.least(Address { seed, subsequence, position: 0 }, rows.count)?;
        let order = |&[key, index]: &[u64; 2]| u128::from(key) << 64 | u128::from(index);
        keys.select_nth_unstable_by_key(len - 1, order);
        keys[..len].sort_unstable_by_key(order);
        let chosen: Vec<_> = keys[..len].iter().map(|&[_, index]| T::wrap(index)).collect();
        // SAFETY: the caller's promise.
        unsafe { device.copy_in(&chosen, rows.out) }
    }
}
