//! The Gumbel distribution.

use super::parameters::with_loc_and_scale;
use super::point::by_inversion;
use crate::math::Real;
use crate::noise::{Tail, Wait};

/// The Gumbel distribution of maxima: `loc - scale * ln(an exponential)`. It reaches from -3.8 to
/// 45.1 scales in `f32`, and to 36.7 in `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Gumbel<T> {
    loc: T,
    scale: T,
}

impl<T: Real> Gumbel<T> {
    #[inline(always)]
    fn quantile(&self, wait: T) -> T {
        (-wait.ln()).mul_add(self.scale, self.loc)
    }
}

by_inversion!(Gumbel, Wait, GUMBEL_F32, GUMBEL_F64);
with_loc_and_scale!(
    Gumbel,
    "gumbel",
    "Gumbel (extreme value, of maxima)",
    Tail::<T>::REACH,
    "loc ± 45.1 scale"
);
