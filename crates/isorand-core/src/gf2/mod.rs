//! Jump-ahead for engines that are linear over GF(2).[^1]
//!
//! Such an engine's step is a matrix A. If x^n leaves the remainder p(x) on division by A's
//! characteristic polynomial, then n steps are p(A), which costs one step per bit of state.
//!
//! [^1]: Haramoto, Matsumoto, Nishimura, Panneton and L'Ecuyer, "Efficient jump ahead for
//! F2-linear random number generators", 2008.

mod modulus;
mod polynomial;
mod subsequences;
pub mod table;

pub use modulus::Modulus;
pub use polynomial::Polynomial;
pub use subsequences::SubsequenceJumps;

/// An engine with `W` words of state and period 2^(32 `W`) - 1, whose step is linear over GF(2).
pub trait LinearEngine<const W: usize>: Copy {
    /// Subsequences start 2 to the power of this many steps apart.
    const SUBSEQUENCE_LOG2: u32;

    /// The engine with this state, which may be all zero.
    fn from_words(words: [u32; W]) -> Self;
    /// The state.
    fn to_words(self) -> [u32; W];
    /// Moves one step on.
    fn step(&mut self);
}

/// `sum ^= term & mask`, word by word.
#[inline(always)]
fn add_masked<const W: usize>(sum: &mut [u32; W], term: [u32; W], mask: u32) {
    for word in 0..W {
        sum[word] ^= term[word] & mask;
    }
}

/// All ones if bit `bit` of `word` is set, else zero.
#[inline(always)]
fn mask(word: u32, bit: u32) -> u32 {
    (word >> bit & 1).wrapping_neg()
}
