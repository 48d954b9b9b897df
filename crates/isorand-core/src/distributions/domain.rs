//! Checks that parameters lie in a distribution's domain, and their errors.

use crate::math::{Real, by_width, real};

pub(super) type Checked = Result<(), ParameterError>;

/// A parameter outside a distribution's domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ParameterError {
    #[error("{name} must be finite in {dtype}")]
    NotFinite { name: &'static str, dtype: &'static str },
    #[error("{name} is not zero but is too close to zero for {dtype}")]
    TooSmall { name: &'static str, dtype: &'static str },
    #[error("{name} must not be negative")]
    Negative { name: &'static str },
    #[error("{name} must be {domain}")]
    Outside { name: &'static str, domain: &'static str },
    #[error("high must not be less than low")]
    ReversedRange,
    #[error("[low, high) is empty in {dtype}")]
    EmptyRange { dtype: &'static str },
    #[error("{what} would overflow {dtype}")]
    Overflow { what: &'static str, dtype: &'static str },
}

/// Accepts zero and normal numbers. Subnormals are refused because a process that flushes them
/// to zero would judge them differently.
#[inline(always)]
pub(super) fn ordinary<T: Real>(name: &'static str, value: T) -> Checked {
    if !value.is_finite() {
        Err(ParameterError::NotFinite { name, dtype: T::NAME })
    } else if value.is_subnormal() {
        Err(ParameterError::TooSmall { name, dtype: T::NAME })
    } else {
        Ok(())
    }
}

#[inline(always)]
pub(super) fn not_negative<T: Real>(name: &'static str, value: T) -> Checked {
    ordinary(name, value)?;
    if value < real(0.0) { Err(ParameterError::Negative { name }) } else { Ok(()) }
}

#[inline(always)]
pub(super) fn require(holds: bool, name: &'static str, domain: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(ParameterError::Outside { name, domain }) }
}

/// Accepts a shape parameter in `$least..=1e30` in `f32`, or up to 1e300 in `f64`.
macro_rules! shape {
    ($name:literal, $value:expr, $least_f32:literal, $least_f64:literal $(, $or:literal)?) => {
        $crate::distributions::domain::require(
            $crate::distributions::domain::is_shape($value, $least_f32, $least_f64),
            $name,
            match T::IS_F32 {
                true => concat!($($or,)? "from ", stringify!($least_f32), " to 1e30 in f32"),
                false => concat!($($or,)? "from ", stringify!($least_f64), " to 1e300"),
            },
        )
    };
}
pub(super) use shape;

#[inline(always)]
pub(super) fn is_shape<T: Real>(value: T, least_f32: f64, least_f64: f64) -> bool {
    value >= by_width(least_f32, least_f64) && value <= by_width(1e30, 1e300)
}

/// Accepts a location and a scale for which `loc ± reach * scale` is finite. `what` spells that.
#[inline(always)]
pub(super) fn loc_and_scale<T: Real>(
    [loc, scale]: [T; 2],
    reach: T,
    what: &'static str,
) -> Checked {
    ordinary("loc", loc)?;
    not_negative("scale", scale)?;
    fits(scale.mul_add(reach, loc.abs()), what)
}

/// Accepts a finite bound on the values.
#[inline(always)]
pub(super) fn fits<T: Real>(greatest: T, what: &'static str) -> Checked {
    if greatest.is_finite() {
        Ok(())
    } else {
        Err(ParameterError::Overflow { what, dtype: T::NAME })
    }
}
