//! Rows of counts, each a binomial given those before it.

use crate::distributions::{Binomial, odds_and_rarity};
use crate::{Address, Distribution, Rng, Span, Tag};

const WORDS: u64 = 3;

/// What a table holds for a category with this probability, given that no earlier one is drawn.
#[inline(always)]
pub fn category(chance: f64) -> [u64; WORDS as usize] {
    let [odds, rarity] = odds_and_rarity(chance);
    [chance, odds, rarity].map(f64::to_bits)
}

/// The parameters of some rows. Later rows go round both lists again.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Categories {
    /// The numbers of trials, and then the sets of [categories](category).
    pub words: Span,
    /// How many numbers of trials there are.
    pub trials: u64,
    /// How many sets there are.
    pub sets: u64,
}

/// A row in the making.
pub struct Tally {
    rng: Rng,
    left: u64,
    words: Span,
    next_word: u64,
}

impl Tally {
    /// That of a row, counted from the one at `address`.
    #[inline(always)]
    pub fn new(table: &Categories, address: Address, width: u64, row: u64) -> Self {
        let Address { seed, subsequence, position } = address.offset(row * width);
        let round = |len: u64| if len > 1 { row % len } else { 0 };
        Self {
            rng: Rng::of_block(Tag::MULTINOMIAL.words(seed, subsequence, position)),
            left: table.words.get(round(table.trials)),
            words: table.words,
            next_word: table.trials + round(table.sets) * width * WORDS,
        }
    }

    /// The count of the next category.
    #[inline(always)]
    pub fn next_count(&mut self) -> u64 {
        let (words, first) = (self.words, self.next_word);
        let number = |index: u64| f64::from_bits(words.get(first + index));
        let count = match number(0) {
            _ if self.left == 0 => 0,
            1.0 => self.left,
            chance => {
                let trials = self.left.cast_signed() as f64;
                let binomial =
                    Binomial::<i64>::with_odds(trials, chance, || [number(1), number(2)]);
                binomial.draw(&mut self.rng).cast_unsigned()
            }
        };
        (self.left, self.next_word) = (self.left - count, first + WORDS);
        count
    }
}
