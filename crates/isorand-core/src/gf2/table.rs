//! One jump as a lookup table, for applying it many times.
//!
//! A jump is linear, so a state's image is the sum of the images of its hex digits. That is 8
//! lookups a word where the polynomial takes 32 steps. Each device stores the table its own way.

use super::{LinearEngine, Polynomial, add_masked, mask};

/// The image under `jump` of the state that has only bit `bit` set.
#[inline(always)]
pub fn column<const W: usize, E: LinearEngine<W>>(jump: Polynomial<W>, bit: u32) -> [u32; W] {
    let unit = core::array::from_fn(|word| u32::from(word as u32 == bit / 32) << (bit % 32));
    jump.apply(E::from_words(unit)).to_words()
}

/// The image of hex digit `digit` at `place`, given each bit's [`column()`].
#[inline(always)]
pub fn entry<const W: usize>(place: u32, digit: u32, column: impl Fn(u32) -> [u32; W]) -> [u32; W] {
    let mut sum = [0; W];
    for bit in 0..4 {
        add_masked(&mut sum, column(4 * place + bit), mask(digit, bit));
    }
    sum
}

/// The image of `engine`, given each place's and digit's [`entry`].
#[inline(always)]
pub fn apply<const W: usize, E: LinearEngine<W>>(
    engine: E,
    entry: impl Fn(u32, u32) -> [u32; W],
) -> E {
    let (words, mut sum) = (engine.to_words(), [0; W]);
    for place in 0..8 {
        for (index, word) in words.iter().enumerate() {
            add_masked(&mut sum, entry(8 * index as u32 + place, word >> (4 * place) & 15), !0);
        }
    }
    E::from_words(sum)
}
