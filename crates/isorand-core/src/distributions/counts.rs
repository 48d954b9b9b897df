//! What the distributions of counts share.

use super::Integer;
use super::domain::{Checked, ParameterError};

/// `i64` or `i32`: the same counts, as far as they fit.
pub trait Count: Integer {}

impl Count for i64 {}
impl Count for i32 {}

/// The mean from which a search takes too long. Below it a fill can use a guide table.
pub(super) const LARGE_MEAN: f64 = 32.0;
/// The greatest mean or number of trials. Counts stay whole numbers in `f64` well beyond it.
pub(super) const MOST: f64 = 1e15;

/// Accepts a bound on the counts that `T` can hold.
#[inline(always)]
pub(super) fn holds<T: Count>(greatest: f64, what: &'static str) -> Checked {
    match greatest <= T::RANGE[1] as f64 {
        true => Ok(()),
        false => Err(ParameterError::Overflow { what, dtype: T::NAME }),
    }
}
