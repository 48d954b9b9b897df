//! The Dirichlet distribution.

use std::marker::PhantomData;

use isorand_core::arrays::dirichlet::PARTS;
use isorand_core::distributions::{Gamma, LogGamma, Parameterized};
use isorand_core::launch::{Normalise, Rows};

use super::{Consecutive, Float, host_values, total_weight};
use crate::catalog::{self, AnySampler, Entry};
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
        alpha.iter().try_for_each(|&shape| LogGamma::<T>::narrow(|_| shape.into()).1)?;
        let is_in_logs = alpha.iter().all(|&shape| shape < 1.0);
        let gammas = catalog::find(if is_in_logs { "log_gamma" } else { "gamma" }, Some(T::DTYPE))?;
        Ok(Self { alpha: alpha.into(), gammas, real: PhantomData })
    }

    /// # Safety
    ///
    /// As for [`Consecutive::write`].
    unsafe fn write_gammas(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        /// A fill is quickest in long rows of whole blocks, so several of these rows make one.
        const LONG: u64 = 512;
        let (count, size) = (self.gammas.parameters.len(), size_of::<T>());
        let fill = |gammas: &dyn AnySampler, done: u64, len: u64| {
            let (out, layout) = (rows.out + done * size as u64, Layout::contiguous(len, size));
            // SAFETY: these are elements of the caller's rows.
            unsafe { gammas.fill_raw(device, address.offset(done), out, &layout) }
        };
        if self.alpha.iter().all(|&shape| shape == self.alpha[0]) {
            let gammas = self.gammas.build(&[self.alpha[0], 1.0][..count])?;
            return fill(&*gammas, 0, rows.count * rows.width);
        }
        let together = if rows.width < LONG { (LONG / rows.width).next_multiple_of(4) } else { 1 };
        let (long_rows, rest) = (rows.count / together, rows.count % together);
        let parts = [(0, long_rows, together), (long_rows * together, rest.min(1), rest)];
        for (first_row, height, repeats) in parts.into_iter().filter(|part| part.1 > 0) {
            let (alpha, width) = (self.alpha.repeat(repeats as usize), repeats * rows.width);
            let values: [Value; 2] = [Array::from(&alpha[..]).into(), 1.0.into()];
            let gammas = self.gammas.broadcast(values[..count].into(), &[height, width], false)?;
            fill(&*gammas, first_row * rows.width, height * width)?;
        }
        Ok(())
    }
}

impl<T: Float> Consecutive for Dirichlet<T> {
    const DTYPE: Dtype = T::DTYPE;

    fn width(&self) -> Option<u64> {
        Some(self.alpha.len() as u64)
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        static KERNELS: [Kernel; 2] = [kernel!("normalise_f32"), kernel!("normalise_f64")];
        let is_in_logs = self.gammas.name == "log_gamma";
        let gpu = match device {
            Device::Cuda(gpu) => gpu,
            Device::Cpu(cpu) => {
                let _mode = DefaultFloatMode::enter();
                // SAFETY: the caller's promise.
                let (shapes, out) = ((&self.alpha[..], is_in_logs), unsafe { host_values(rows) });
                match is_in_logs {
                    true => {
                        cpu.dirichlet(address, shapes, |shape: T| LogGamma::prepare([shape]), out)
                    }
                    false => cpu.dirichlet(
                        address,
                        shapes,
                        |shape: T| Gamma::prepare([shape, 1.0.into()]),
                        out,
                    ),
                }
                return Ok(());
            }
        };
        // With two elements to a thread, the parts of a sum are joined in the same order.
        let team = rows.width.div_ceil(2).min(PARTS as u64).next_power_of_two();
        let args = Normalise { rows, is_in_logs: is_in_logs.into(), team_log2: team.ilog2() };
        let grid = gpu.grid_for_items((rows.count * team).div_ceil(4));
        // SAFETY: the caller's promise.
        unsafe {
            self.write_gammas(device, address, rows)?;
            gpu.launch(&KERNELS[size_of::<T>() / 8], grid, &args)
        }
    }
}
