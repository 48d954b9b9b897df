//! Arithmetic on jumps, for a state of hundreds of words.

use super::{Polynomial, add};

/// Words reduced at a time.
const RUN: usize = 16;

/// A characteristic polynomial of degree 32 `W`, as the powers of its few other terms. They must
/// all lie more than 544 below that degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SparseModulus<const W: usize>(pub &'static [u16]);

impl<const W: usize> SparseModulus<W> {
    /// The jump that does `a` and then `b`. It is quick if they are equal or `b` has few terms.
    #[inline(always)]
    pub fn multiply(&self, a: &Polynomial<W>, b: &Polynomial<W>) -> Polynomial<W> {
        let mut halves = [[0; W]; 2];
        let product = halves.as_flattened_mut();
        if a == b {
            // Over GF(2) the cross terms of a square cancel.
            for (pair, &word) in product.as_chunks_mut().0.iter_mut().zip(&a.0) {
                *pair = [spread(word & 0xffff), spread(word >> 16)];
            }
        } else {
            for bit in 0..32 {
                let (low, top) = shifted(&a.0, bit);
                for word in (0..W).filter(|&word| b.0[word] >> bit & 1 != 0) {
                    add(&mut product[word..word + W], &low);
                    product[word + W] ^= top;
                }
            }
        }
        self.reduce(product);
        Polynomial(halves[0])
    }

    /// Folds the upper `W` words into the lower, from the top down.
    #[inline(always)]
    fn reduce(&self, product: &mut [u32]) {
        const { assert!(W.is_multiple_of(RUN)) };
        for excess in (0..W).step_by(RUN).rev() {
            let run: [u32; RUN] = core::array::from_fn(|word| product[W + excess + word]);
            if run == [0; RUN] {
                continue;
            }
            for &power in self.0 {
                let (start, (low, top)) =
                    (excess + usize::from(power / 32), shifted(&run, u32::from(power % 32)));
                add(&mut product[start..start + RUN], &low);
                product[start + RUN] ^= top;
            }
        }
    }
}

/// The words times x^`bits`, for fewer than 32 bits, and what is carried out of them.
#[inline(always)]
fn shifted<const N: usize>(words: &[u32; N], bits: u32) -> ([u32; N], u32) {
    let carried = |word: u32| word >> 1 >> (31 - bits);
    let mut low = [words[0] << bits; N];
    for word in 1..N {
        low[word] = words[word] << bits | carried(words[word - 1]);
    }
    (low, carried(words[N - 1]))
}

/// Moves bit i of a half word to bit 2i.
#[inline(always)]
fn spread(half: u32) -> u32 {
    let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    steps.iter().fold(half, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
