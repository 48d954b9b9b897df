//! Permutations, and samples without replacement.

use std::marker::PhantomData;

use isorand_core::arrays::{Feistel, SMALL_PERMUTATION, fisher_yates};
use isorand_core::launch::{Permute, Rows};

use super::{Consecutive, Index, ensure_fits, host_values};
use crate::cuda::{Kernel, kernel};
use crate::{Address, Device, Dtype, Error, Result};

/// A permutation of 0, 1, ..., n - 1. A shorter fill is its start: a sample without replacement,
/// at a cost that does not depend on n.
///
/// Up to n = 1,024 it is Fisher and Yates's shuffle. Above, it is pseudorandom: a Feistel network
/// of 24 rounds.
#[derive(Clone, Copy, Debug)]
pub struct Permutation<T>(u64, PhantomData<T>);

impl<T: Index> Permutation<T> {
    /// Takes an n of up to 2^62.
    pub fn new(n: u64) -> Result<Self> {
        if n > Feistel::MOST {
            return Err(Error::Argument(format!(
                "a permutation has at most 2^62 elements, not {n}"
            )));
        }
        ensure_fits::<T>(n.saturating_sub(1)).map(|()| Self(n, PhantomData))
    }
}

impl<T: Index> Consecutive for Permutation<T> {
    const DTYPE: Dtype = T::DTYPE;

    fn can_be_parted(&self) -> bool {
        false
    }

    fn ensure_has(&self, len: u64) -> Result<()> {
        match len <= self.0 {
            true => Ok(()),
            false => {
                Err(Error::Argument(format!("cannot take {len} of {} without replacement", self.0)))
            }
        }
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        static KERNEL: Kernel = kernel!("permute");
        let (n, len) = (self.0, rows.count);
        // SAFETY: the caller's promise.
        unsafe {
            if n <= SMALL_PERMUTATION {
                let mut all: Vec<_> = (0..n).map(T::wrap).collect();
                fisher_yates(address, &mut all, len as usize);
                return device.copy_in(&all[..len as usize], rows.out);
            }
            let feistel = Feistel::new(address, n);
            match device {
                Device::Cpu(cpu) => {
                    cpu.permute(&feistel, host_values::<std::mem::MaybeUninit<T>>(rows))
                }
                Device::Cuda(gpu) => {
                    let args = Permute { feistel, out: rows.out, len, size: size_of::<T>() as u64 };
                    gpu.launch(&KERNEL, gpu.grid_for_items(len.div_ceil(4)), &args)?;
                }
            }
        }
        Ok(())
    }
}
