//! The Cauchy distribution.

use super::parameters::with_loc_and_scale;
use super::point::by_inversion;
use crate::math::{Real, sin_cos_pi};
use crate::noise::Tail;

/// The Cauchy distribution: `loc + scale * tan(π(u - ½))`. The tangent reaches ±1.2e19.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Cauchy<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Cauchy<T> {
    #[inline(always)]
    fn quantile(&self, tail: Tail<T>) -> T {
        let (sin, cos) = sin_cos_pi(tail.distance());
        tail.signed(cos / sin).mul_add(self.scale, self.loc)
    }
}

by_inversion!(Cauchy, Tail, CAUCHY_F32, CAUCHY_F64);
with_loc_and_scale!(Cauchy, "cauchy", "Cauchy (Lorentz)", 1.2e19, "loc ± 1.2e19 scale");
