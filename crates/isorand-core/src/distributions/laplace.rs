//! The Laplace distribution.

use super::parameters::with_loc_and_scale;
use super::point::by_inversion;
use crate::math::Real;
use crate::noise::Tail;

/// The Laplace distribution: an exponential on each side of `loc`. It reaches 44.4 scales.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Laplace<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Laplace<T> {
    #[inline(always)]
    fn quantile(&self, tail: Tail<T>) -> T {
        let size = -(tail.distance() + tail.distance()).ln();
        tail.signed(size).mul_add(self.scale, self.loc)
    }
}

by_inversion!(Laplace, Tail, LAPLACE_F32, LAPLACE_F64);
with_loc_and_scale!(
    Laplace,
    "laplace",
    "Laplace (double exponential)",
    Tail::<T>::REACH,
    "loc ± 45.1 scale"
);
