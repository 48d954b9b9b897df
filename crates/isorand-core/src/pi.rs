//! The Monte Carlo estimate of π from Numba's documentation.

use crate::engines::{Engine, Xoroshiro128p};

/// Draws a point in the unit square and says whether it fell in the quarter circle.
#[inline(always)]
pub fn hit(state: &mut Xoroshiro128p) -> bool {
    let x = state.uniform::<f32>();
    let y = state.uniform::<f32>();
    x * x + y * y <= 1.0
}
