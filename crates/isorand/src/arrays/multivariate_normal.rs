//! The multivariate normal distribution.

use std::mem::MaybeUninit;

use isorand_core::launch::{Correlate, ROWS_PER_THREAD, ROWS_PER_TILE, Rows, THREADS};

use super::{Consecutive, Float, host_values};
use crate::cpu::Factor;
use crate::cuda::{Kernel, Scratch, kernel, staged_len};
use crate::{Address, Cpu, DefaultFloatMode, Device, Dtype, Error, Gpu, Layout, Result, catalog};

/// Rows of `mean + A z`, where z is the standard normals at the row's addresses.
///
/// A is the covariance's Cholesky factor, with pivoting if it is singular or nearly so. It is
/// computed here and not by LAPACK, whose last bits differ between machines.
#[derive(Clone, Debug)]
pub struct MultivariateNormal<T> {
    width: usize,
    /// The means, and then a row of loadings for each normal that is used.
    model: Vec<T>,
    is_triangular: bool,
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
        let are_finite = |all: &[f64]| all.iter().fold(true, |are, value| are & value.is_finite());
        if !(are_finite(mean) && are_finite(covariance)) {
            return refusal("mean and cov must be finite");
        }
        let Some(Factor { columns, is_triangular }) =
            Cpu::new().factor(covariance, width, tolerance)
        else {
            return refusal("cov must be symmetric and positive semidefinite");
        };
        let mut reaches: Vec<_> = mean.iter().map(|mean| mean.abs()).collect();
        for column in columns.chunks(width) {
            reaches
                .iter_mut()
                .zip(column)
                .for_each(|(reach, loading)| *reach += 10.0 * loading.abs());
        }
        if !reaches.into_iter().all(|reach| T::nearest(reach).is_finite()) {
            return refusal(&format!("a value with this mean and cov would overflow {}", T::DTYPE));
        }
        let model = mean.iter().chain(&columns).map(|&value| T::nearest(value)).collect();
        Ok(Self { width, model, is_triangular })
    }

    /// # Safety
    ///
    /// As for [`Consecutive::write`]. `normals` writes standard normals from an element on.
    unsafe fn write_on(&self, gpu: &Gpu, rows: Rows, normals: WriteNormals) -> Result<()> {
        static NARROW: [Kernel; 2] = [kernel!("correlate_f32"), kernel!("correlate_f64")];
        static WIDE: [Kernel; 2] = [kernel!("correlate_wide_f32"), kernel!("correlate_wide_f64")];
        let (size, width, len) = (size_of::<T>(), rows.width, rows.count * rows.width);
        let (device, is_wide) = (Device::Cuda(gpu.clone()), width > 16);
        let model = device.reach(&self.model)?;
        let is_in_place = is_wide && self.is_triangular;
        let part = if is_in_place { len } else { staged_len(len, (size, width)) };
        let scratch = (!is_in_place).then(|| gpu.scratch(part as usize * size)).transpose()?;
        for done in (0..len).step_by(part as usize) {
            let (out, count) = (rows.out + done * size as u64, part.min(len - done) / width);
            let args = Correlate {
                rows: Rows { out, count, width },
                normals: scratch.as_ref().map_or(out, Scratch::address),
                model: model.address,
                rank: (self.model.len() / self.width - 1) as u64,
                is_triangular: self.is_triangular.into(),
            };
            normals(&device, done, args.normals, count * width)?;
            let (kernels, threads) = match is_wide {
                true => (&WIDE, count.div_ceil(ROWS_PER_TILE.into()) * u64::from(THREADS)),
                false => (&NARROW, count.div_ceil(ROWS_PER_THREAD) * width),
            };
            // SAFETY: the caller's promise; the model and the normals live until the work is done.
            unsafe { gpu.launch(&kernels[size / 8], gpu.grid_for_items(threads), &args) }?;
        }
        Ok(())
    }
}

/// Takes a device, the first element, an address and a length.
type WriteNormals<'a> = &'a dyn Fn(&Device, u64, u64, u64) -> Result<()>;

impl<T: Float> Consecutive for MultivariateNormal<T> {
    const DTYPE: Dtype = T::DTYPE;

    fn width(&self) -> Option<u64> {
        Some(self.width as u64)
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        let normal = catalog::find("standard_normal", Some(T::DTYPE))?.build(&[])?;
        // SAFETY: the caller's promise, and the normals go to its rows or to scratch memory.
        unsafe {
            let normals = |device: &Device, start: u64, out: u64, len: u64| {
                let layout = Layout::contiguous(len, size_of::<T>());
                normal.fill_raw(device, address.offset(start), out, &layout)
            };
            match device {
                Device::Cuda(gpu) => self.write_on(gpu, rows, &normals)?,
                Device::Cpu(cpu) => {
                    let one = Device::Cpu(cpu.single_threaded());
                    let normals = |start: u64, out: &mut [MaybeUninit<T>]| {
                        normals(&one, start, out.as_mut_ptr() as u64, out.len() as u64)
                            .expect("the positions are those of the output");
                    };
                    let shape = (self.width, self.is_triangular);
                    cpu.correlate(&self.model, shape, &normals, host_values(rows));
                }
            }
        }
        Ok(())
    }
}
