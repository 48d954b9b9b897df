//! Weighted samples without replacement: the items with the least of an exponential over their weight.[^1]
//!
//! [^1]: Efraimidis and Spirakis, "Weighted random sampling with a reservoir", 2006.

use crate::math::{at_least, at_most, half_to};
use crate::noise::Wait;

/// What there is to know of some weights. Counts are floats, so that all four are joined alike.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Survey {
    /// Its last bits depend on the order of the sum, so no value may depend on it.
    pub total: f64,
    /// The greatest weight.
    pub greatest: f64,
    /// How many are above 0.
    pub positive: f64,
    /// The index of the first that is negative or not finite, or else infinity.
    pub first_bad: f64,
}

impl Survey {
    /// That of no weights.
    pub const EMPTY: Self =
        Self { total: 0.0, greatest: 0.0, positive: 0.0, first_bad: f64::INFINITY };

    /// That of one.
    #[inline(always)]
    pub fn of(index: f64, weight: f64) -> Self {
        let is_good = (0.0..=f64::MAX).contains(&weight);
        Self {
            total: weight,
            greatest: weight,
            positive: if weight > 0.0 { 1.0 } else { 0.0 },
            first_bad: if is_good { f64::INFINITY } else { index },
        }
    }

    /// Its fields in order.
    #[inline(always)]
    pub fn to_array(self) -> [f64; 4] {
        [self.total, self.greatest, self.positive, self.first_bad]
    }

    /// That with these fields.
    #[inline(always)]
    pub fn from_array([total, greatest, positive, first_bad]: [f64; 4]) -> Self {
        Self { total, greatest, positive, first_bad }
    }

    /// That of both.
    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            greatest: at_least(self.greatest, other.greatest),
            positive: self.positive + other.positive,
            first_bad: at_most(self.first_bad, other.first_bad),
        }
    }
}

/// Picks out the items whose key is at most a bound.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sieve {
    /// The reciprocal of the greatest weight, which keeps keys in range.
    pub per_greatest: f64,
    /// The greatest key that passes.
    pub bound: f64,
}

impl Sieve {
    /// An item's key, as bits that are ordered as the keys are, and whether it passes.
    #[inline(always)]
    pub fn key(&self, exponential: f64, weight: f64) -> (u64, bool) {
        let key = exponential / (weight * self.per_greatest);
        (key.to_bits(), (weight > 0.0) & (key <= self.bound))
    }

    /// False only for an item that does not pass. It takes no logarithm, since -ln u ≥ 1 - u.
    #[inline(always)]
    pub fn may_pass(&self, wait: Wait<f64>, weight: f64) -> bool {
        let least = (1.0 - wait.wide_fraction()) * (1.0 - half_to(40));
        // An infinite bound times a share that underflows is NaN, and that item passes.
        let is_beyond = least > self.bound * (weight * self.per_greatest);
        !is_beyond
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn property_an_item_on_the_bound_may_pass() {
        let mut rng = Rng::new(1, 0, 0);
        for turn in 0..10_000 {
            // Near 1, where the logarithm is closest to its bound, and weights down to subnormals.
            let wait = Wait::<f64>::of(!(rng.wide_bits() >> (turn % 64)));
            let weight = f64::from_bits((rng.wide_bits() >> 2 >> (turn % 3 * 6)).max(1));
            let loose = Sieve { per_greatest: half_to(turn % 50), bound: f64::INFINITY };
            let sieve = Sieve { bound: f64::from_bits(loose.key(wait.value(), weight).0), ..loose };
            assert!(sieve.may_pass(wait, weight), "{wait:?}, {weight:e}");
        }
    }
}
