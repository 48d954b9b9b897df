//! Weighted samples without replacement: the items with the least of an exponential over their weight.[^1]
//!
//! [^1]: Efraimidis and Spirakis, "Weighted random sampling with a reservoir", 2006.

use crate::math::{at_least, at_most};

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
}
