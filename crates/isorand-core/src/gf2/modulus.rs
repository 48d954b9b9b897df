//! An engine's characteristic polynomial, and arithmetic on jumps modulo it.

use super::{LinearEngine, Polynomial, add_masked, mask};

/// The characteristic polynomial of an engine, less its leading term x^(32 `W`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modulus<const W: usize>(pub(crate) Polynomial<W>);

impl<const W: usize> Modulus<W> {
    /// Derives it from the recurrence.
    ///
    /// At full period a state and its next 32 `W` - 1 successors form a basis. Gaussian
    /// elimination writes the successor after those in that basis, which is the polynomial.
    pub fn of<E: LinearEngine<W>>() -> Self {
        // For each leading bit: a sum of successors that has it, and which ones were summed.
        let mut pivots = [[None::<([u32; W], [u32; W])>; 32]; W];
        let mut engine = E::from_words(Polynomial::monomial(0).0);
        for steps in 0.. {
            let (mut rest, mut used) = (engine.to_words(), [0; W]);
            loop {
                let Some(word) = rest.iter().rposition(|&word| word != 0) else {
                    assert_eq!(steps, 32 * W, "the engine does not have full period");
                    return Self(Polynomial(used));
                };
                let slot = &mut pivots[word][rest[word].ilog2() as usize];
                let Some((pivot, its_terms)) = *slot else {
                    add_masked(&mut used, Polynomial::monomial(steps).0, !0);
                    *slot = Some((rest, used));
                    break;
                };
                add_masked(&mut rest, pivot, !0);
                add_masked(&mut used, its_terms, !0);
            }
            engine.step();
        }
        unreachable!("32 W + 1 vectors of 32 W bits are dependent")
    }

    /// The jump that does `a` and then `b`.
    #[inline(always)]
    pub fn multiply(&self, a: Polynomial<W>, b: Polynomial<W>) -> Polynomial<W> {
        let mut shifted = b.0;
        Polynomial(a.sum_of_terms(|| {
            let term = shifted;
            let mut carry = 0;
            for word in &mut shifted {
                (*word, carry) = (*word << 1 | carry, *word >> 31);
            }
            add_masked(&mut shifted, self.0.0, mask(carry, 0));
            term
        }))
    }

    /// The jump of 2^`log2` steps.
    pub fn power_of_two_steps(&self, log2: u32) -> Polynomial<W> {
        (0..log2).fold(Polynomial::monomial(1), |jump, _| self.multiply(jump, jump))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::Xoroshiro128p;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn property_jumping_equals_stepping(seed: u64, log2 in 0..14u32, extra in 0..128usize) {
            let modulus = Modulus::of::<Xoroshiro128p>();
            let jump = modulus.multiply(modulus.power_of_two_steps(log2), Polynomial::monomial(extra));
            let mut state = Xoroshiro128p::new(seed);
            let jumped = jump.apply(state);
            (0..(1 << log2) + extra).for_each(|_| state.step());
            prop_assert_eq!(jumped, state);
        }
    }
}
