//! A jump, held as a polynomial in the engine's step.

use super::{LinearEngine, add_masked, mask};

/// A polynomial over GF(2) of degree below 32 `W`; bit i is the coefficient of x^i.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Polynomial<const W: usize>(pub [u32; W]);

impl<const W: usize> Polynomial<W> {
    /// x^`power`: a jump of that many steps, for a power below 32 `W`.
    pub fn monomial(power: usize) -> Self {
        let mut words = [0; W];
        words[power / 32] = 1 << (power % 32);
        Self(words)
    }

    /// The state that this jump takes `engine` to.
    #[inline(always)]
    pub fn apply<E: LinearEngine<W>>(self, mut engine: E) -> E {
        E::from_words(self.sum_of_terms(|| {
            let words = engine.to_words();
            engine.step();
            words
        }))
    }

    /// Takes one term for each power of x in turn, and adds up those whose coefficient is 1.
    #[inline(always)]
    pub(super) fn sum_of_terms(self, mut next_term: impl FnMut() -> [u32; W]) -> [u32; W] {
        let mut sum = [0; W];
        let mut rest = self.0;
        // The coefficients shift past bit 0, since indexing them by the loop counter would put
        // them in a GPU's slow local memory.
        for _ in 0..32 * W {
            add_masked(&mut sum, next_term(), mask(rest[0], 0));
            let mut carry = 0;
            for word in rest.iter_mut().rev() {
                (*word, carry) = (*word >> 1 | carry, *word << 31);
            }
        }
        sum
    }
}
