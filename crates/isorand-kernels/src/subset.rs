//! The passes over the weights of a sample without replacement.

use core::sync::atomic::{AtomicU64, Ordering};

use isorand_core::arrays::subset::Survey;
use isorand_core::distributions::{Block, Exponential, Parameterized};
use isorand_core::launch::{Sift, SurveyWeights, Weights};

use crate::device::{self, WARP};
use crate::memory::{Global, read_sized};

#[inline(always)]
unsafe fn weight(&Weights { operand, address, stride, .. }: &Weights, index: u64) -> f64 {
    let address = address.wrapping_add_signed(index as i64 * stride);
    // SAFETY: the caller's index is within the host's array.
    operand.read(unsafe { read_sized(address, operand.size) }).real
}

#[inline(always)]
pub unsafe fn survey(SurveyWeights { weights, out }: &SurveyWeights) {
    let (mut own, mut distance) = (Survey::EMPTY, WARP / 2);
    // SAFETY: the host vouches for the arrays, and whole warps come to each exchange.
    unsafe {
        device::share_of(weights.len, |index| {
            own = own.join(Survey::of(index as f64, weight(weights, index)));
        });
        while distance > 0 {
            let other = own.to_array().map_values(|number| device::exchange(number, distance));
            own = own.join(Survey::from_array(other));
            distance /= 2;
        }
        if device::thread().is_multiple_of(WARP) {
            Global::new(*out).add(device::grid_thread() / u64::from(WARP)).write(own);
        }
    }
}

#[inline(always)]
pub unsafe fn sift(Sift { weights, blocks, sieve, out, capacity }: &Sift) {
    // SAFETY: the host vouches for the arrays.
    let sift = #[inline(always)]
    |index| unsafe {
        let exponential = blocks.value(&Exponential::<f64>::prepare([1.0]), index);
        if let (key, true) = sieve.key(exponential, weight(weights, index)) {
            let slot = AtomicU64::from_ptr(*out as *mut u64).fetch_add(1, Ordering::Relaxed);
            if slot < *capacity {
                Global::new(*out).add(1 + slot).write([key, index]);
            }
        }
    };
    device::share_of(weights.len, sift);
}
