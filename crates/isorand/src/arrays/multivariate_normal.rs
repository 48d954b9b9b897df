//! The multivariate normal distribution.

use std::mem::MaybeUninit;

use isorand_core::launch::{Correlate, ROWS_PER_THREAD, Rows};

use super::{Consecutive, Float, host_values};
use crate::cuda::{Kernel, kernel, staged_len};
use crate::{Address, DefaultFloatMode, Device, Dtype, Error, Layout, Result, catalog};

/// Rows of `mean + A z`, where z is the standard normals at the row's addresses.
///
/// A is the covariance's Cholesky factor, with pivoting, so that a singular one will do. It is
/// computed here and not by LAPACK, whose last bits differ between machines.
#[derive(Clone, Debug)]
pub struct MultivariateNormal<T> {
    width: usize,
    /// The means, and then a row of loadings for each normal that is used.
    model: Vec<T>,
}

impl<T: Float> MultivariateNormal<T> {
    /// Takes the covariance's rows one after another. It must be symmetric and positive
    /// semidefinite, to within `tolerance` as a correlation.
    pub fn new(mean: &[f64], covariance: &[f64], tolerance: f64) -> Result<Self> {
        let (width, _mode) = (mean.len(), DefaultFloatMode::enter());
        let refusal = |reason: &str| Err(Error::Argument(reason.into()));
        if width == 0 || Some(covariance.len()) != width.checked_mul(width) {
            return refusal("cov must be square, with a row for each mean, and there must be one");
        }
        if !mean.iter().chain(covariance).all(|value| value.is_finite()) {
            return refusal("mean and cov must be finite");
        }
        let Some(loadings) = factor(covariance, width, tolerance) else {
            return refusal("cov must be symmetric and positive semidefinite");
        };
        for (column, mean) in mean.iter().enumerate() {
            let spread: f64 =
                loadings.iter().skip(column).step_by(width).map(|loading| loading.abs()).sum();
            if !T::nearest(mean.abs() + 10.0 * spread).is_finite() {
                return refusal(&format!(
                    "a value with this mean and cov would overflow {}",
                    T::DTYPE
                ));
            }
        }
        Ok(Self {
            width,
            model: mean.iter().chain(&loadings).map(|&value| T::nearest(value)).collect(),
        })
    }
}

/// The columns of A, one after another, or none if there is no such A. It works on correlations, so
/// that variables on very different scales all count.
fn factor(covariance: &[f64], width: usize, tolerance: f64) -> Option<Vec<f64>> {
    let deviations: Vec<_> = (0..width).map(|i| covariance[i * width + i].sqrt()).collect();
    let scale = |i: usize| if deviations[i] == 0.0 { 1.0 } else { deviations[i] };
    let correlation = |n: usize| covariance[n] / scale(n / width) / scale(n % width);
    // What the columns so far do not explain.
    let mut rest: Vec<_> = (0..width * width).map(correlation).collect();
    let mut columns = Vec::new();
    for _ in 0..width {
        let variance = |i: usize| rest[i * width + i];
        let pivot =
            (0..width).reduce(|best, i| if variance(i) > variance(best) { i } else { best })?;
        if variance(pivot) <= 8.0 * width as f64 * f64::EPSILON {
            break;
        }
        let root = variance(pivot).sqrt();
        let column: Vec<_> =
            rest[pivot * width..][..width].iter().map(|value| value / root).collect();
        for (row, &factor) in rest.chunks_mut(width).zip(&column) {
            row.iter_mut().zip(&column).for_each(|(value, other)| *value -= factor * other);
        }
        columns
            .extend(column.iter().zip(&deviations).map(|(loading, deviation)| loading * deviation));
    }
    rest.iter().all(|value| value.abs() <= tolerance).then_some(columns)
}

impl<T: Float> Consecutive for MultivariateNormal<T> {
    const DTYPE: Dtype = T::DTYPE;

    fn width(&self) -> Option<u64> {
        Some(self.width as u64)
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        static KERNELS: [Kernel; 2] = [kernel!("correlate_f32"), kernel!("correlate_f64")];
        let normal = catalog::find("standard_normal", Some(T::DTYPE))?.build(&[])?;
        let (size, width, len) = (size_of::<T>(), rows.width, rows.count * rows.width);
        // SAFETY: the caller's promise; the model and the normals live until the work is done.
        unsafe {
            let gpu = match device {
                Device::Cuda(gpu) => gpu,
                Device::Cpu(cpu) => {
                    let one = Device::Cpu(cpu.single_threaded());
                    let normals = |start: u64, out: &mut [MaybeUninit<T>]| {
                        let layout = Layout::contiguous(out.len() as u64, size);
                        let filled = normal.fill_raw(
                            &one,
                            address.offset(start),
                            out.as_mut_ptr() as u64,
                            &layout,
                        );
                        filled.expect("the positions are those of the output");
                    };
                    cpu.correlate(&self.model, self.width, &normals, host_values(rows));
                    return Ok(());
                }
            };
            let (model, part) = (device.reach(&self.model)?, staged_len(len, (size, width)));
            let normals = gpu.scratch(part as usize * size)?;
            for done in (0..len).step_by(part as usize) {
                let layout = Layout::contiguous(part.min(len - done), size);
                normal.fill_raw(device, address.offset(done), normals.address(), &layout)?;
                let rows =
                    Rows { out: rows.out + done * size as u64, count: layout.len() / width, width };
                let rank = (self.model.len() / self.width - 1) as u64;
                let args =
                    Correlate { rows, normals: normals.address(), model: model.address, rank };
                let threads = rows.count.div_ceil(ROWS_PER_THREAD) * width;
                gpu.launch(&KERNELS[size / 8], gpu.grid_for_items(threads), &args)?;
            }
        }
        Ok(())
    }
}
