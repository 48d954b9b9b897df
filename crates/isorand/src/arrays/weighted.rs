//! Draws from a table of weights.

use std::marker::PhantomData;

use isorand_core::Tag;
use isorand_core::distributions::{Inverted, Poisson, Table};
use isorand_core::launch::Rows;

use super::{Consecutive, Index, ensure_fits, total_weight};
use crate::cuda::{Kernel, kernel};
use crate::sampler::fill_through;
use crate::{Address, DefaultFloatMode, Device, Dtype, Error, Result};

/// Indices with probabilities in proportion to their weights, with replacement.
///
/// Each weight counts to within 2^-63 of the total, and one of 0 is never drawn.
#[derive(Clone, Debug)]
pub struct Weighted<T> {
    tag: Tag,
    first: u64,
    sums: Vec<u64>,
    index: PhantomData<T>,
}

impl<T: Index> Weighted<T> {
    /// Takes fewer than 2^31 weights, on any scale.
    pub fn new(weights: &[f64]) -> Result<Self> {
        Self::starting_at(Tag::CHOICE, 0, weights)
    }

    /// The Poisson distribution from a table, for a rate of up to 1e9. It is as exact as
    /// [`Poisson`] and can be faster for a long fill, but has other values.
    pub fn poisson(lam: f64) -> Result<Self> {
        let _mode = DefaultFloatMode::enter();
        Poisson::<T>::new(lam)?;
        if lam > 1e9 {
            return Err(Error::Argument("lam must be at most 1e9 for a table".into()));
        }
        // Outward from the mode, for as long as a weight can count.
        let (mode, counts) = (lam as u64, |weight: &f64| *weight > 1e-19);
        let times = |weight: &mut f64, ratio: f64| Some((*weight *= ratio, *weight).1);
        let below = (1..=mode).rev().map(|count| count as f64 / lam).scan(1.0, times);
        let mut weights: Vec<_> = below.take_while(counts).collect();
        let first = mode - weights.len() as u64;
        weights.reverse();
        weights.push(1.0);
        weights.extend(
            (mode + 1..).map(|count| lam / count as f64).scan(1.0, times).take_while(counts),
        );
        Self::starting_at(Tag::POISSON_TABLE, first, &weights)
    }

    fn starting_at(tag: Tag, first: u64, weights: &[f64]) -> Result<Self> {
        let _mode = DefaultFloatMode::enter();
        let total = total_weight("p", weights)?;
        ensure_fits::<i32>(weights.len() as u64)?;
        let add = |sum: &mut u64, weight: &f64| {
            Some((*sum += (weight / total * (1u64 << 63) as f64) as u64, *sum).1)
        };
        Ok(Self { tag, first, sums: weights.iter().scan(0, add).collect(), index: PhantomData })
    }
}

impl<T: Index> Consecutive for Weighted<T> {
    const DTYPE: Dtype = T::DTYPE;

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        static KERNELS: [Kernel; 2] = [kernel!("cached_table_i32"), kernel!("cached_table_i64")];
        let (on_host, on_device) =
            (Device::default().reach(&self.sums)?, device.reach(&self.sums)?);
        let total = *self.sums.last().expect("there is a weight");
        // Few cells then hold two steps, and a short fill does not pay for a long guide.
        let cells = (4 * self.sums.len() as u64).min(rows.count / 4).max(2).next_power_of_two();
        let mut guide = vec![0; cells.min(1 << 22) as usize];
        // SAFETY: the caller's promise; each table reads the sums where they are.
        unsafe {
            Table::<T>::new(self.tag, on_host.span(), total, self.first).make_guide(&mut guide);
            let table = Table::<T>::new(self.tag, on_device.span(), total, self.first);
            fill_through(
                device,
                &KERNELS[size_of::<T>() / 8],
                (table, &guide),
                address,
                (rows.out, rows.count),
            )
        }
    }
}
