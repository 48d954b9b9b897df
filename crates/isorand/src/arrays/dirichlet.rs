//! The Dirichlet distribution.

use std::marker::PhantomData;

use isorand_core::launch::{Normalise, Rows};

use super::{Consecutive, Float, host_values, total_weight};
use crate::catalog::{self, Entry};
use crate::cuda::{Kernel, kernel};
use crate::{Address, Array, DefaultFloatMode, Device, Dtype, Layout, Result, Value};

/// Rows that sum to 1: the gammas at their addresses, each over its row's sum.
///
/// If no shape reaches 1, a whole row of gammas could underflow, so their logarithms are drawn.
#[derive(Clone, Debug)]
pub struct Dirichlet<T> {
    alpha: Vec<f64>,
    gammas: &'static Entry,
    real: PhantomData<T>,
}

impl<T: Float> Dirichlet<T> {
    /// Takes the shapes that the gamma distribution does. Some must be above 0.
    pub fn new(alpha: &[f64]) -> Result<Self> {
        let _mode = DefaultFloatMode::enter();
        total_weight("alpha", alpha)?;
        let logs = catalog::find("log_gamma", Some(T::DTYPE))?;
        alpha.iter().try_for_each(|&shape| logs.build(&[shape]).map(drop))?;
        let is_in_logs = alpha.iter().all(|&shape| shape < 1.0);
        let gammas = if is_in_logs { logs } else { catalog::find("gamma", Some(T::DTYPE))? };
        Ok(Self { alpha: alpha.into(), gammas, real: PhantomData })
    }
}

impl<T: Float> Consecutive for Dirichlet<T> {
    const DTYPE: Dtype = T::DTYPE;

    fn width(&self) -> Option<u64> {
        Some(self.alpha.len() as u64)
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        static KERNELS: [Kernel; 2] = [kernel!("normalise_f32"), kernel!("normalise_f64")];
        let (len, is_in_logs) = (rows.count * rows.width, self.gammas.name == "log_gamma");
        let count = self.gammas.parameters.len();
        let gammas = if self.alpha.iter().all(|&shape| shape == self.alpha[0]) {
            self.gammas.build(&[self.alpha[0], 1.0][..count])?
        } else {
            let values: [Value; 2] = [Array::from(&self.alpha[..]).into(), 1.0.into()];
            self.gammas.broadcast(values[..count].into(), &[rows.count, rows.width], false)?
        };
        // SAFETY: the caller's promise.
        unsafe {
            gammas.fill_raw(device, address, rows.out, &Layout::contiguous(len, size_of::<T>()))?;
            match device {
                Device::Cpu(cpu) => {
                    cpu.normalise(host_values::<T>(rows), rows.width as usize, is_in_logs)
                }
                Device::Cuda(gpu) => {
                    let args = Normalise { rows, is_in_logs: is_in_logs.into() };
                    gpu.launch(
                        &KERNELS[size_of::<T>() / 8],
                        gpu.grid_for_items(rows.count),
                        &args,
                    )?;
                }
            }
        }
        Ok(())
    }
}
