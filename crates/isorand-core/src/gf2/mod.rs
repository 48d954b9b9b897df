//! Jump-ahead for engines that are linear over GF(2).[^1]
//!
//! Such an engine's step is a matrix A. If x^n leaves the remainder p(x) on division by A's
//! characteristic polynomial, then n steps are p(A), which costs one step per bit of state.
//!
//! [^1]: Haramoto, Matsumoto, Nishimura, Panneton and L'Ecuyer, "Efficient jump ahead for
//! F2-linear random number generators", 2008.

mod modulus;
mod polynomial;
mod sparse;
pub mod table;

pub use modulus::Modulus;
pub use polynomial::Polynomial;
pub(crate) use polynomial::skip_subsequences;
pub use sparse::SparseModulus;

use crate::engines::{RawWord, join, split};
use crate::math::xor_masked;

/// `sum ^= term` if bit 0 of `coefficient` is set, with no branch.
#[inline(always)]
pub fn add_if<W: RawWord>(sum: &mut [W], term: &[W], coefficient: u32) {
    let mask = (coefficient & 1).wrapping_neg();
    for (sum, &term) in sum.iter_mut().zip(term) {
        let ([sum_low, sum_high], [low, high]) = (split((*sum).into()), split(term.into()));
        let halves = join(xor_masked(sum_low, low, mask), xor_masked(sum_high, high, mask));
        *sum = W::from_low_bits(halves);
    }
}

/// `sum ^= term`.
#[inline(always)]
fn add<W: RawWord>(sum: &mut [W], term: &[W]) {
    for (sum, &term) in sum.iter_mut().zip(term) {
        *sum = *sum ^ term;
    }
}

/// The items of `Engine` that jump, for a state of `$words` 32-bit words that is all linear.
macro_rules! jumps {
    ($words:literal, $modulus:ident, $subsequences:ident) => {
        type Jump = gf2::Polynomial<$words>;
        const STAY: Self::Jump = gf2::Polynomial::monomial(0);
        const STEP: Self::Jump = gf2::Polynomial::monomial(1);

        #[inline(always)]
        fn compose(a: &Self::Jump, b: &Self::Jump) -> Self::Jump {
            $modulus.multiply(a, b)
        }

        #[inline(always)]
        fn jump_by(&mut self, jump: &Self::Jump) {
            *self = jump.apply(*self);
        }

        #[inline(always)]
        fn subsequence_jump() -> Option<Self::Jump> {
            Some(gf2::Polynomial($subsequences[0]))
        }

        #[inline(always)]
        fn skip_subsequences(&mut self, count: u64) {
            gf2::skip_subsequences(self, &$subsequences, count);
        }
    };
}
pub(crate) use jumps;
