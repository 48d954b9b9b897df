//! The logistic distribution.

use super::parameters::with_loc_and_scale;
use super::point::by_inversion;
use crate::math::{Real, real};
use crate::noise::Tail;

/// The logistic distribution: `loc + scale * ln(u / (1 - u))`. It reaches 45.1 scales.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Logistic<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Logistic<T> {
    #[inline(always)]
    fn quantile(&self, tail: Tail<T>) -> T {
        let odds = (real::<T>(1.0) - tail.distance()) / tail.distance();
        tail.signed(odds.ln()).mul_add(self.scale, self.loc)
    }
}

by_inversion!(Logistic, Tail, LOGISTIC_F32, LOGISTIC_F64);
with_loc_and_scale!(Logistic, "logistic", "Logistic", Tail::<T>::REACH, "loc ± 45.1 scale");
