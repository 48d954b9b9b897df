//! One jump as a lookup table, for applying it many times.
//!
//! A jump is linear, so a state's image is the sum of the images of its hex digits. That is one
//! lookup where the polynomial takes four steps. Each device stores the table its own way.

use super::{add, add_if};
use crate::distributions::Block;
use crate::engines::{RawWord, ThreadEngine};

/// How many bits a state has.
#[inline(always)]
pub const fn bits<E: ThreadEngine>() -> u32 {
    8 * size_of::<E::State>() as u32
}

/// The image under `jump` of the state that has only bit `bit` set.
#[inline(always)]
pub fn column<E: ThreadEngine>(jump: &E::Jump, bit: u32) -> E::State {
    let mut unit = E::State::filled(E::Word::ZERO);
    for (index, word) in (0..).zip(unit.as_mut()) {
        let here = u64::from(index == bit / E::Word::BITS);
        *word = E::Word::from_low_bits(here << (bit % E::Word::BITS));
    }
    let mut engine = E::with_state(unit);
    engine.jump_by(jump);
    engine.to_state()
}

/// Row `16 * place + digit` of the table: the image of that hex digit at that place.
#[inline(always)]
pub fn row<E: ThreadEngine>(row: u32, column: impl Fn(u32) -> E::State) -> E::State {
    let mut sum = E::State::filled(E::Word::ZERO);
    for bit in 0..4 {
        add_if(sum.as_mut(), column(row / 16 * 4 + bit).as_ref(), row >> bit);
    }
    sum
}

/// The image of `engine`, given each [`row()`].
#[inline(always)]
pub fn apply<E: ThreadEngine>(engine: E, row: impl Fn(u32) -> E::State) -> E {
    let (state, mut sum) = (engine.to_state(), E::State::filled(E::Word::ZERO));
    let places = E::Word::BITS / 4;
    for place in 0..places {
        for (index, &word) in (0..).zip(state.as_ref()) {
            let digit = (word.into() >> (4 * place) & 15) as u32;
            add(sum.as_mut(), row(16 * (places * index + place) + digit).as_ref());
        }
    }
    E::with_state(sum)
}
