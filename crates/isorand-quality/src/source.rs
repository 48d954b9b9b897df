//! The streams of words that can be tested.

use std::f64::consts::FRAC_1_SQRT_2;

use anyhow::Result;
use clap::ValueEnum;
use isorand::distributions::{Bits, StandardNormal};
use isorand::engines::{Engine, Xoroshiro128p};
use isorand::{Device, Element, EngineName, Generator, Rng, Sampler, Sequence, States};
use isorand_core::{MAX_PLANES, Tag};

/// Neighbouring subsequences that take turns, a word each, as the threads of a kernel do.
const THREADS: usize = 4096;
/// Neighbouring generators that take turns.
const GENERATORS: u64 = 251;
/// How many values a fill makes. One this short stays on one thread and in the cache.
const FILL: usize = 4096;

/// Appends the next words.
pub type Words = Box<dyn FnMut(&mut Vec<u32>) -> Result<()>>;

#[derive(Clone, Copy, ValueEnum)]
pub enum Source {
    /// `Rng`, subsequences 0 to 4095 interleaved
    Rng,
    /// The upper halves of the words of 4096 xoroshiro128+ states, interleaved
    XoroshiroStates,
    /// `Generator`'s words, 251 neighbouring seeds interleaved
    Seeds,
    /// `Generator`'s words, subsequences 0 to 250 interleaved
    Subsequences,
    /// Every plane of every tag at one address, interleaved
    Tags,
    /// `Generator`'s f32 normals through the normal CDF, three to a word
    NormalF32,
    /// `Generator`'s f64 normals through the normal CDF
    NormalF64,
    /// One `Rng`
    Sfc32,
    // One classic engine, in its serial order.
    Xoroshiro128p,
    Xorshift128,
    Lcg,
    Xorwow,
    Mt19937,
    Mrg32k3a,
    Philox,
}

impl Source {
    /// TestU01 reads a word from the top down, so only `reversed` shows it the lowest bits.
    pub fn words(self, seed: u64, reversed: bool) -> Result<Words> {
        let mut words = match self {
            Self::Rng => {
                let rngs = (0..THREADS as u64).map(|k| Rng::new(seed, k, 0));
                in_turn(rngs.collect(), Rng::bits)
            }
            Self::XoroshiroStates => {
                let states = States::<Xoroshiro128p>::new(&Device::default(), THREADS, seed, 0)?;
                in_turn(states.to_vec()?, |state| (state.bits() >> 32) as u32)
            }
            // Each attempt has seeds that no other has.
            Self::Seeds => generators(|k| Generator::new(seed * GENERATORS + k)),
            Self::Subsequences => generators(|k| Generator::with_subsequence(seed, k)),
            Self::Tags => tags(seed),
            // The spacing of f32 shows in more than the top bits of its CDF.
            Self::NormalF32 => normals::<f32, 3>(seed),
            Self::NormalF64 => normals::<f64, 1>(seed),
            Self::Sfc32 => in_turn(vec![Rng::new(seed, 0, 0)], Rng::bits),
            Self::Xoroshiro128p => {
                return serial::<u64>(EngineName::Xoroshiro128p, 64, seed, reversed);
            }
            Self::Lcg => return serial::<u32>(EngineName::Lcg, 31, seed, reversed),
            _ => return serial::<u32>(crate::name(self).parse()?, 32, seed, reversed),
        };
        Ok(match reversed {
            false => words,
            true => Box::new(move |out| {
                words(out)?;
                out.iter_mut().for_each(|word| *word = word.reverse_bits());
                Ok(())
            }),
        })
    }
}

fn in_turn<S: 'static>(mut states: Vec<S>, word: impl Fn(&mut S) -> u32 + 'static) -> Words {
    Box::new(move |out| {
        out.extend(states.iter_mut().map(&word));
        Ok(())
    })
}

/// Appends the first word of each row, then the second of each, and so on.
fn interleave<const N: usize>(rows: &[[u32; N]], out: &mut Vec<u32>) {
    (0..N).for_each(|column| out.extend(rows.iter().map(|row| row[column])));
}

fn generators(generator: impl Fn(u64) -> Generator) -> Words {
    let mut generators: Vec<_> = (0..GENERATORS).map(generator).collect();
    // Rows of a power of two would share few cache sets.
    let mut rows = vec![[0; 240]; generators.len()];
    Box::new(move |out| {
        generators.iter_mut().zip(&mut rows).try_for_each(|(rng, row)| rng.fill(Bits, row))?;
        interleave(&rows, out);
        Ok(())
    })
}

fn tags(seed: u64) -> Words {
    let planes = Tag::ALL.iter().flat_map(|tag| (0..=MAX_PLANES).map(|plane| tag.plane(plane)));
    let mut planes: Vec<_> = planes.collect();
    // Tag 0 has only one.
    planes.dedup();
    let mut blocks = 0..;
    Box::new(move |out| {
        let block = blocks.next().expect("the range has no end");
        let rows: Vec<_> = planes.iter().map(|plane| plane.words(seed, 0, block)).collect();
        interleave(&rows, out);
        Ok(())
    })
}

/// Each word is the top bits of the CDF at `PARTS` normals.
fn normals<T: Element + Into<f64>, const PARTS: usize>(seed: u64) -> Words
where
    StandardNormal: Sampler<T>,
{
    let mut rng = Generator::new(seed);
    let bits = 32_usize.div_ceil(PARTS);
    let cell = move |z: T| {
        let fraction = 0.5 * libm::erfc(-FRAC_1_SQRT_2 * z.into());
        u64::from((fraction * 2_f64.powi(32)) as u32) >> (32 - bits)
    };
    Box::new(move |out| {
        let normals: Vec<T> = rng.vec(StandardNormal, FILL * PARTS)?;
        let word = |parts: &[T]| parts.iter().fold(0, |word, &z| word << bits | cell(z)) as u32;
        out.extend(normals.chunks_exact(PARTS).map(word));
        Ok(())
    })
}

/// The top 32 of each word's `bits`, or the lowest 32 in reverse.
fn serial<W: Element + Into<u64>>(
    engine: EngineName,
    bits: u32,
    seed: u64,
    reversed: bool,
) -> Result<Words>
where
    Bits: Sampler<W>,
{
    let mut sequence = Sequence::new(engine, seed)?;
    let top = move |word: u64| if reversed { word.reverse_bits() } else { word << (64 - bits) };
    Ok(Box::new(move |out| {
        let words: Vec<W> = sequence.vec(Bits, FILL)?;
        out.extend(words.into_iter().map(|word| (top(word.into()) >> 32) as u32));
        Ok(())
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_words(source: Source, seed: u64, reversed: bool) -> Vec<u32> {
        let mut words = Vec::new();
        source.words(seed, reversed).unwrap()(&mut words).unwrap();
        words
    }

    #[test]
    fn every_source_gives_fresh_words_for_the_next_seed() {
        for &source in Source::value_variants() {
            let (these, next) = (first_words(source, 7, false), first_words(source, 8, false));
            assert!(!these.contains(&next[0]), "{}", crate::name(source));
        }
    }

    #[test]
    fn the_lcg_has_its_highest_bit_on_top_or_its_lowest() {
        // 1103515245 × 1 + 12345.
        assert_eq!(first_words(Source::Lcg, 1, false)[0], 1_103_527_590 << 1);
        assert_eq!(first_words(Source::Lcg, 1, true)[0], 1_103_527_590_u32.reverse_bits());
    }
}
