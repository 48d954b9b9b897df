//! Sobol's quasirandom sequence.

mod directions;

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::sync::Arc;

use isorand_core::launch::{Rows, SobolPoints};

use crate::arrays::{Consecutive, Float, host_values};
use crate::catalog::AnySampler;
use crate::cuda::{Kernel, Resident, kernel};
use crate::generator::end_of;
use crate::saved::SavedSobol;
use crate::{Address, Device, Dtype, Error, Result};

/// Points that cover the unit cube far more evenly than random ones, on any device.
///
/// The plain points are those of SciPy's `qmc.Sobol`. Take a power of two of them from the start,
/// or they lose their balance.
///
/// ```
/// use isorand::Sobol;
///
/// assert_eq!(Sobol::plain(2)?.vec::<f64>(3)?, [0.0, 0.0, 0.5, 0.5, 0.75, 0.25]);
/// let mut paths = Sobol::scrambled(252, 42)?;
/// paths.advance(1 << 40)?;
/// assert_eq!(paths.normals::<f32>(1024)?.len(), 1024 * 252);
/// # Ok::<(), isorand::Error>(())
/// ```
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(into = "SavedSobol", try_from = "SavedSobol")]
pub struct Sobol {
    dimensions: usize,
    seed: Option<u64>,
    position: u128,
    numbers: Arc<Resident>,
}

impl Sobol {
    /// The most dimensions.
    pub const MAX_DIMENSIONS: usize = 21_201;

    /// The sequence as it is. Its first point is all zeros.
    pub fn plain(dimensions: usize) -> Result<Self> {
        Self::new(dimensions, None)
    }

    /// With a random linear scramble and a random shift, so that estimates have no bias.
    pub fn scrambled(dimensions: usize, seed: u64) -> Result<Self> {
        Self::new(dimensions, Some(seed))
    }

    /// Scrambled if there is a seed.
    pub fn new(dimensions: usize, seed: Option<u64>) -> Result<Self> {
        if !(1..=Self::MAX_DIMENSIONS).contains(&dimensions) {
            return Err(Error::Argument(format!(
                "Sobol has from 1 to 21201 dimensions, not {dimensions}"
            )));
        }
        let numbers = Arc::new(Resident::new(directions::table(dimensions, seed)));
        Ok(Self { dimensions, seed, position: 0, numbers })
    }

    /// How many coordinates a point has.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The seed of the scramble, if there is one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The index of the next point, up to 2^64.
    pub fn position(&self) -> u128 {
        self.position
    }

    /// Moves to a point, at no cost.
    pub fn set_position(&mut self, position: u128) -> Result<()> {
        self.position = end_of(0, position)?;
        Ok(())
    }

    /// Skips points, at no cost.
    pub fn advance(&mut self, points: u128) -> Result<()> {
        self.position = end_of(self.position, points)?;
        Ok(())
    }

    /// The next points in [0, 1), one after another, made on the CPU.
    pub fn vec<T: Float>(&mut self, points: usize) -> Result<Vec<T>> {
        self.made_on_cpu(points, false)
    }

    /// The same through the normal quantile function.
    pub fn normals<T: Float>(&mut self, points: usize) -> Result<Vec<T>> {
        self.made_on_cpu(points, true)
    }

    fn made_on_cpu<T: Float>(&mut self, points: usize, is_normal: bool) -> Result<Vec<T>> {
        let len = points.saturating_mul(self.dimensions);
        self.draw(points as u64, T::DTYPE, is_normal, |sampler| {
            crate::Generator::new(0).vec_of(sampler, len)
        })
    }

    /// Gives `fill` a sampler of the next points, to fill an array of that many rows from position
    /// 0 on any device, and moves past them if it succeeds.
    pub fn draw<R>(
        &mut self,
        points: u64,
        dtype: Dtype,
        is_normal: bool,
        fill: impl FnOnce(&dyn AnySampler) -> Result<R>,
    ) -> Result<R> {
        let end = end_of(self.position, points.into())?;
        let made = match dtype {
            Dtype::F64 => fill(&Points::<f64>(self, is_normal, PhantomData)),
            Dtype::F32 => fill(&Points::<f32>(self, is_normal, PhantomData)),
            _ => Err(Error::UnsupportedDtype {
                distribution: "Sobol",
                dtype: dtype.to_string(),
                choices: "f64, f32".into(),
            }),
        }?;
        self.position = end;
        Ok(made)
    }
}

/// A sequence's next points, and whether they are to be normals.
struct Points<'a, T>(&'a Sobol, bool, PhantomData<T>);

impl<T: Float> Consecutive for Points<'_, T> {
    const DTYPE: Dtype = T::DTYPE;

    fn width(&self) -> Option<u64> {
        Some(self.0.dimensions as u64)
    }

    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()> {
        static KERNELS: [Kernel; 2] = [kernel!("sobol_f32"), kernel!("sobol_f64")];
        /// Enough to make a thread's search for its first point negligible.
        const POINTS_PER_THREAD: u64 = 128;
        let Self(Sobol { position, numbers, .. }, is_normal, _) = *self;
        let first = end_of(*position, (address.position / rows.width).into())? as u64;
        // SAFETY: the caller's promise.
        unsafe {
            match device {
                Device::Cpu(cpu) => cpu.sobol(
                    numbers.on_host(),
                    first,
                    is_normal,
                    host_values::<MaybeUninit<T>>(rows),
                ),
                Device::Cuda(gpu) => {
                    let busy = u64::from(gpu.info().multiprocessors) * 1024 / rows.width;
                    let height = (rows.count / POINTS_PER_THREAD).max(busy.min(rows.count));
                    // A band is whole cache lines, and its elements can be counted in 32 bits.
                    let log2 = height.min((1 << 30) / rows.width).max(32).ilog2();
                    let args = SobolPoints {
                        rows,
                        first,
                        numbers: numbers.on(gpu)?,
                        log2,
                        is_normal: is_normal.into(),
                    };
                    gpu.launch(
                        &KERNELS[size_of::<T>() / 8],
                        gpu.grid_for_items(rows.width << log2),
                        &args,
                    )?;
                }
            }
        }
        Ok(())
    }
}
