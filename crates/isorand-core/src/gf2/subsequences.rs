//! Jumps over any number of subsequences.

use super::{LinearEngine, Modulus, Polynomial};

/// The jumps over `digit * 16^place` subsequences, for every hex digit of a `u64`.
#[derive(Clone, Debug)]
pub struct SubsequenceJumps<const W: usize> {
    modulus: Modulus<W>,
    by_digit: [[Polynomial<W>; 16]; 16],
}

impl<const W: usize> SubsequenceJumps<W> {
    /// Computes them from the recurrence, in a fraction of a millisecond.
    pub fn of<E: LinearEngine<W>>() -> Self {
        let modulus = Modulus::of::<E>();
        let mut unit = modulus.power_of_two_steps(E::SUBSEQUENCE_LOG2);
        let mut by_digit = [[Polynomial::monomial(0); 16]; 16];
        for place in &mut by_digit {
            for digit in 1..16 {
                place[digit] = modulus.multiply(place[digit - 1], unit);
            }
            unit = modulus.multiply(place[15], unit);
        }
        Self { modulus, by_digit }
    }

    /// The jump over `count` subsequences.
    pub fn over(&self, count: u64) -> Polynomial<W> {
        let digits = (0..16).map(|place| (place, (count >> (4 * place) & 15) as usize));
        digits
            .filter(|&(_, digit)| digit != 0)
            .map(|(place, digit)| self.by_digit[place][digit])
            .reduce(|a, b| self.modulus.multiply(a, b))
            .unwrap_or(Polynomial::monomial(0))
    }

    /// The jumps for the lowest `PLACES` hex digits, as `[place][digit]`.
    pub fn lowest_places<const PLACES: usize>(&self) -> [[Polynomial<W>; 16]; PLACES] {
        core::array::from_fn(|place| self.by_digit[place])
    }
}
