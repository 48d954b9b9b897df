//! Arithmetic on jumps, for a state of a few words.

use super::{Polynomial, add_if};

/// The characteristic polynomial of an engine, less its leading term x^(32 `W`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modulus<const W: usize>(pub [u32; W]);

impl<const W: usize> Modulus<W> {
    /// The jump that does `a` and then `b`.
    #[inline(always)]
    pub fn multiply(&self, a: &Polynomial<W>, b: &Polynomial<W>) -> Polynomial<W> {
        let (mut sum, mut shifted) = ([0; W], b.0);
        a.for_each_coefficient(
            #[inline(always)]
            |coefficient| {
                add_if(&mut sum, &shifted, coefficient);
                let mut carry = 0;
                for word in &mut shifted {
                    (*word, carry) = (*word << 1 | carry, *word >> 31);
                }
                add_if(&mut shifted, &self.0, carry);
            },
        );
        Polynomial(sum)
    }
}
