//! The Laplace distribution.

use super::parameters::{Checked, LOC_AND_SCALE, loc_and_scale};
use super::point::by_inversion;
use super::{Parameter, ParameterError, Parameterized};
use crate::math::{Real, real};
use crate::noise::Tail;

/// The Laplace distribution: an exponential on each side of `loc`. It reaches 44.4 scales.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Laplace<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Laplace<T> {
    /// Takes a scale of at least 0 for which `loc ± 45.1 scale` is finite.
    #[inline(always)]
    pub fn new(loc: T, scale: T) -> Result<Self, ParameterError> {
        Self::from_arguments([loc, scale])
    }

    #[inline(always)]
    fn quantile(&self, tail: Tail<T>) -> T {
        let size = -(tail.distance() + tail.distance()).ln();
        tail.signed(size).mul_add(self.scale, self.loc)
    }
}

by_inversion!(Laplace, Tail, LAPLACE_F32, LAPLACE_F64);

impl<T: Real> Parameterized for Laplace<T> {
    const NAME: &str = "laplace";
    const ABOUT: &str = "Laplace (double exponential)";
    const PARAMETERS: &[Parameter] = LOC_AND_SCALE;

    type Argument = T;
    type Arguments = [T; 2];

    #[inline(always)]
    fn check([loc, scale]: [T; 2]) -> Checked {
        loc_and_scale([loc, scale], real(Tail::<T>::REACH), "loc ± 45.1 scale")
    }

    #[inline(always)]
    fn prepare([loc, scale]: [T; 2]) -> Self {
        Self { loc, scale }
    }
}
