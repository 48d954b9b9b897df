//! Draws that are whole arrays, or rows of them. Each is an [`AnySampler`], and moves the position
//! by the number of values that it writes.
//!
//! ```
//! use isorand::Generator;
//! use isorand::arrays::{Dirichlet, Permutation};
//!
//! let mut rng = Generator::new(1);
//! let ten_of_a_billion: Vec<i64> = rng.vec_of(&Permutation::<i64>::new(1_000_000_000)?, 10)?;
//! let two_rows: Vec<f32> = rng.vec_of(&Dirichlet::<f32>::new(&[0.5, 1.0, 2.0])?, 6)?;
//! assert!((two_rows[..3].iter().sum::<f32>() - 1.0).abs() < 1e-6);
//! # Ok::<(), isorand::Error>(())
//! ```

mod dirichlet;
mod multinomial;
mod multivariate_normal;
mod permutation;
mod subset;
mod take;
mod weighted;

pub use dirichlet::Dirichlet;
pub use multinomial::Multinomial;
pub use multivariate_normal::MultivariateNormal;
pub use permutation::Permutation;
pub use subset::WeightedSubset;
pub use take::{put_back, take};
pub use weighted::Weighted;

use isorand_core::arrays::subset::Survey;
use isorand_core::distributions::Count;
use isorand_core::launch::Rows;
use isorand_core::math::Real;

use crate::catalog::AnySampler;
use crate::places::Places;
use crate::{Address, Device, Dtype, Element, Error, Layout, Result};

/// `i64` or `i32`.
pub trait Index: Count + Element {}

impl<T: Count + Element> Index for T {}

/// `f64` or `f32`.
pub trait Float: Real + Element {}

impl<T: Real + Element> Float for T {}

/// A sampler that writes only consecutive memory.
pub(crate) trait Consecutive: Send + Sync {
    const DTYPE: Dtype;

    fn can_be_parted(&self) -> bool {
        true
    }

    fn width(&self) -> Option<u64> {
        None
    }

    /// Refuses more values than it has.
    fn ensure_has(&self, _len: u64) -> Result<()> {
        Ok(())
    }

    /// # Safety
    ///
    /// The rows, of which there is at least one, must be aligned memory that `device` may write.
    /// A GPU's context must be current.
    unsafe fn write(&self, device: &Device, address: Address, rows: Rows) -> Result<()>;
}

impl<S: Consecutive> AnySampler for S {
    fn dtype(&self) -> Dtype {
        S::DTYPE
    }

    fn row_len(&self) -> Option<u64> {
        self.width()
    }

    fn is_divisible(&self) -> bool {
        self.can_be_parted()
    }

    unsafe fn fill_places(
        &self,
        device: &Device,
        places: Places,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        let (len, width) = (layout.len(), self.width().unwrap_or(1));
        let address = places.plain().ok_or(Error::NotElementwise)?;
        self.ensure_has(len)?;
        if !len.is_multiple_of(width) {
            return Err(Error::Layout("is not made of whole rows"));
        }
        let (mut done, is_in_parts) = (0, self.can_be_parted() && width == 1);
        // SAFETY: the caller's promise.
        unsafe {
            device.write_in_order((out, layout), S::DTYPE.size(), is_in_parts, &mut |out, len| {
                let address = address.offset(done);
                done += len;
                self.write(device, address, Rows { out, count: len / width, width })
            })
        }
    }
}

/// Refuses weights that are not finite numbers of at least 0, with some above. Returns their sum.
fn total_weight(name: &str, weights: &[f64]) -> Result<f64> {
    let is_bad = |&weight: &f64| Survey::of(0.0, weight).first_bad.is_finite();
    match weights.iter().position(is_bad) {
        Some(index) => Err(bad_weight(name, index, weights[index])),
        None => ensure_is_total(name, weights.iter().sum()),
    }
}

fn bad_weight(name: &str, index: usize, weight: f64) -> Error {
    Error::Argument(format!(
        "{name} must be finite and not negative, but {name}[{index}] is {weight}"
    ))
}

fn ensure_is_total(name: &str, total: f64) -> Result<f64> {
    match total.is_normal() {
        true => Ok(total),
        false => {
            Err(Error::Argument(format!("{name} must have a finite sum above 0, not {total}")))
        }
    }
}

/// Refuses a value that `T` cannot hold.
fn ensure_fits<T: Index>(greatest: u64) -> Result<()> {
    match i128::from(greatest) <= T::RANGE[1] {
        true => Ok(()),
        false => {
            Err(Error::Argument(format!("values up to {greatest} would overflow {}", T::DTYPE)))
        }
    }
}

/// The rows as host memory.
///
/// # Safety
///
/// They must be that, with values of `T` that nothing else is using.
pub(crate) unsafe fn host_values<'a, T>(rows: Rows) -> &'a mut [T] {
    // SAFETY: the caller's promise.
    unsafe {
        std::slice::from_raw_parts_mut(rows.out as *mut T, (rows.count * rows.width) as usize)
    }
}
