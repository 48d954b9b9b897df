//! Seeds made from other things: wide integers, and parent generators.

use crate::Tag;
use crate::engines::{join, pairs};

/// Reduces any number of words to a seed. The length counts: trailing zeros change the result.
///
/// Each pair of words is the block number, and the running hash the seed, of a Philox block.
pub fn hash(words: &[u32]) -> u64 {
    let pieces = words.chunks(2).map(|pair| join(pair[0], pair.get(1).copied().unwrap_or(0)));
    pieces.fold(0, |hash, piece| {
        let [low, high] = pairs(Tag::SEED_HASH.words(hash, words.len() as u64, piece));
        low ^ high
    })
}

/// The seed and the subsequence of child number `child` of a generator.
///
/// Both are derived, because 64 bits alone collide among a few billion children.
#[inline]
pub fn spawn(seed: u64, subsequence: u64, child: u64) -> (u64, u64) {
    pairs(Tag::SPAWN.words(seed, subsequence, child)).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn every_bit_and_the_length_reach_the_hash() {
        let mut seen = HashSet::new();
        for length in 1..=9 {
            assert!(seen.insert(hash(&vec![0; length])));
            for bit in 0..32 * length {
                let mut words = vec![0; length];
                words[bit / 32] = 1 << (bit % 32);
                assert!(seen.insert(hash(&words)));
            }
        }
    }
}
