//! Rows of correlated normals. An element starts at its mean, and takes a term for each standard
//! normal of its row in turn.

use crate::math::{Real, real};

/// The sum with one more term.
#[inline(always)]
pub fn add_term<T: Real>(sum: T, loading: T, normal: T) -> T {
    loading.mul_add(normal, sum)
}

/// A term with no loading can change only the sign of a zero, so with this it may be left out.
#[inline(always)]
pub fn finish<T: Real>(sum: T) -> T {
    sum + real(0.0)
}
