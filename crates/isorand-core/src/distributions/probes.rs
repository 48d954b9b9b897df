//! For the tests of rough arithmetic, which can be wrong only close to where a verdict changes.

use crate::Rng;

/// A number whose logarithm is uniform between those of the ends.
pub fn log_uniform(rng: &mut Rng, [low, high]: [f64; 2]) -> f64 {
    libm::exp(libm::log(low) + rng.uniform::<f64>() * (libm::log(high) - libm::log(low)))
}

/// Words up to `greatest` at every scale of distance from where `is_past` turns true.
pub fn around_the_change(
    greatest: u64,
    is_past: impl Fn(u64) -> bool,
) -> impl Iterator<Item = u64> {
    let (mut low, mut high) = (0, greatest);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if is_past(middle) { (low, middle) } else { (middle + 1, high) };
    }
    let distances = (0..greatest.ilog2())
        .flat_map(|log| [4, 5, 6, 7].map(|lead: u128| (lead << log >> 2) as u64));
    distances.flat_map(move |by| [low.saturating_sub(by), low.saturating_add(by).min(greatest)])
}
