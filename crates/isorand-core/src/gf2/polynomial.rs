//! A jump, held as a polynomial in the engine's step.

use super::{add, add_if};
use crate::distributions::Block;
use crate::engines::{RawWord, ThreadEngine, join, split};
use crate::math::rolled;
use crate::unrolled;

/// A polynomial over GF(2) of degree below 32 `W`; bit i is the coefficient of x^i.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Polynomial<const W: usize>(pub [u32; W]);

impl<const W: usize> Polynomial<W> {
    /// x^`power`: a jump of that many steps, for a power below 32 `W`.
    pub const fn monomial(power: usize) -> Self {
        let mut words = [0; W];
        words[power / 32] = 1 << (power % 32);
        Self(words)
    }

    /// The state that this jump takes `engine` to.
    #[inline(always)]
    pub fn apply<E: ThreadEngine>(self, mut engine: E) -> E {
        let mut sum = E::State::filled(E::Word::ZERO);
        self.for_each_coefficient(
            #[inline(always)]
            |coefficient| {
                add_if(sum.as_mut(), engine.to_state().as_ref(), coefficient);
                engine.bits();
            },
        );
        E::with_state(sum)
    }

    /// The same for an engine whose state is a window on `sequence`, which moves a word a step.
    /// `sequence` starts with the state, and goes on for 32 `W` more words.
    #[inline(always)]
    pub fn apply_to_window(&self, sequence: &[u32]) -> [u32; W] {
        // So many words of the sum stay in SIMD registers.
        const STRIP: usize = 104;
        const { assert!(W.is_multiple_of(STRIP)) };
        let mut window = [0; W];
        for (start, strip) in (0..).step_by(STRIP).zip(window.as_chunks_mut::<STRIP>().0) {
            let mut sum = [0; STRIP];
            for power in self.powers() {
                add(&mut sum, &sequence[start + power..][..STRIP]);
            }
            *strip = sum;
        }
        window
    }

    /// The powers of x whose coefficient is 1.
    #[inline(always)]
    pub(super) fn powers(&self) -> impl Iterator<Item = usize> {
        let (mut words, mut rest, mut next_start) = (self.0.as_chunks::<2>().0.iter(), 0, 0);
        core::iter::from_fn(move || {
            while rest == 0 {
                let &[low, high] = words.next()?;
                (rest, next_start) = (join(low, high), next_start + 64);
            }
            let power = next_start - 64 + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(power)
        })
    }

    /// Gives `take` a word with each coefficient in bit 0, from that of x^0 up.
    #[inline(always)]
    pub(super) fn for_each_coefficient(self, mut take: impl FnMut(u32)) {
        // The words move past place 0, since indexing them by the loop counter would put them in
        // a GPU's slow local memory.
        let mut rest = self.0;
        for _ in 0..rolled(W as u32) {
            for bit in 0..rolled(32) {
                take(rest[0] >> bit);
            }
            for word in 1..W {
                rest[word - 1] = rest[word];
            }
        }
    }
}

/// Moves `engine` on by `count` subsequences, given the jump over each power of two of them.
#[inline(always)]
pub(crate) fn skip_subsequences<E: ThreadEngine, const W: usize>(
    engine: &mut E,
    powers_of_two: &[[u32; W]; 64],
    mut count: u64,
) {
    while count != 0 {
        // A device function has no memory to index, so it picks the lowest bit's row from them all.
        let mut row = [0; W];
        let [low, high] = split(count);
        pick_lowest(&mut row, &powers_of_two[32..], high);
        pick_lowest(&mut row, &powers_of_two[..32], low);
        *engine = Polynomial(row).apply(*engine);
        count &= count - 1;
    }
}

#[inline(always)]
fn pick_lowest<const W: usize>(row: &mut [u32; W], rows: &[[u32; W]], bits: u32) {
    unrolled::<32>(
        #[inline(always)]
        |from_top| {
            for word in 0..W {
                let (is_set, offered) = (bits << from_top >> 31 != 0, rows[31 - from_top][word]);
                row[word] = if is_set { offered } else { row[word] };
            }
        },
    );
}
