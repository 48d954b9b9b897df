//! Distributions whose draws are rows of values.

use crate::distributions::{Binomial, Count, Parameterized};
use crate::math::{self, Real};
use crate::{Address, Distribution, Rng, Span, Tag};

/// Turns a row of gammas, or of their logarithms, into a Dirichlet draw.
#[inline(always)]
pub fn normalise<T: Real>(row: &mut [T], is_in_logs: bool) {
    if is_in_logs {
        let greatest = row.iter().fold(-T::MAX, |greatest, &log| math::at_least(log, greatest));
        // A tie of coarse logarithms goes to the first, as in the beta distribution.
        let mut is_taken = false;
        for value in row.iter_mut() {
            let gap = if is_taken { greatest } else { *value - greatest };
            is_taken |= (*value == greatest) & math::is_coarse_log(greatest);
            *value = math::exp(gap);
        }
    }
    let sum = row.iter().fold(0.0, |sum, &gamma| sum + gamma.into());
    let share = 1.0 / sum;
    for value in row {
        *value = T::nearest(math::at_most((*value).into() * share, 1.0));
    }
}

/// Writes the multinomial row that starts at `address`.
///
/// `chances` holds the bits of each category's probability given that no earlier one is drawn.
#[inline(always)]
pub fn multinomial<T: Count>(
    address: Address,
    trials: u64,
    chances: Span,
    mut put: impl FnMut(u64, T),
) {
    let Address { seed, subsequence, position } = address;
    let (mut rng, mut left) =
        (Rng::of_block(Tag::MULTINOMIAL.words(seed, subsequence, position)), trials);
    for category in 0..chances.count() {
        let count = match f64::from_bits(chances.get(category)) {
            _ if left == 0 => 0,
            1.0 => left,
            chance => {
                Binomial::<i64>::prepare([left as f64, chance]).draw(&mut rng).cast_unsigned()
            }
        };
        put(category, T::wrap(count));
        left -= count;
    }
}

/// Adds one term to an element of a multivariate normal row. An element starts at its mean, and
/// takes a term for each standard normal of the row in turn.
#[inline(always)]
pub fn add_term<T: Real>(sum: T, loading: T, normal: T) -> T {
    loading.mul_add(normal, sum)
}
