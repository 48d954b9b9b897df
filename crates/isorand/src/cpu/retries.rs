//! The elements of a run whose first attempts were rejected.

use std::mem::MaybeUninit;

use arrayvec::ArrayVec;
use isorand_core::distributions::{Block, Retries};
use isorand_core::launch::Blocks;
use isorand_core::noise::Noise;
use isorand_core::{Distribution, IS_OPTIMISED, Rng, sides, unrolled};

use super::Cpu;
use super::simd::{scalar, vectorised};

/// How many second attempts are made side by side.
const TOGETHER: usize = 32;

/// Keeps elements, each with an `A` that its distribution is made from, until there are enough.
pub struct Retrier<'a, A> {
    cpu: &'a Cpu,
    blocks: &'a Blocks,
    /// Each one's index in the run, and its position.
    places: ArrayVec<(usize, u64), TOGETHER>,
    arguments: ArrayVec<A, TOGETHER>,
}

impl<'a, A: Copy> Retrier<'a, A> {
    pub fn new(cpu: &'a Cpu, blocks: &'a Blocks) -> Self {
        Self { cpu, blocks, places: ArrayVec::new(), arguments: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn add<T: Copy, D: Distribution<T>>(
        &mut self,
        place: (usize, u64),
        arguments: A,
        prepare: impl Fn(A) -> D + Copy,
        out: &mut [MaybeUninit<T>],
    ) {
        self.places.push(place);
        self.arguments.push(arguments);
        if self.places.len() == TOGETHER {
            if IS_OPTIMISED && D::RETRIES == Retries::Afresh {
                self.try_together(prepare, out);
            }
            self.finish(prepare, out);
        }
    }

    /// Writes the values of all that are waiting, one at a time.
    #[inline(never)]
    pub fn finish<T: Copy, D: Distribution<T>>(
        &mut self,
        prepare: impl Fn(A) -> D,
        out: &mut [MaybeUninit<T>],
    ) {
        if D::RETRIES == Retries::Never {
            return;
        }
        scalar!(self.cpu.level, {
            for (&(index, position), &arguments) in self.places.iter().zip(&self.arguments) {
                out[index].write(self.blocks.retry(&prepare(arguments), position));
            }
        });
        self.places.clear();
        self.arguments.clear();
    }

    /// Leaves waiting only those whose second attempt is rejected too.
    #[inline(never)]
    fn try_together<T: Copy, D: Distribution<T>>(
        &mut self,
        prepare: impl Fn(A) -> D + Copy,
        out: &mut [MaybeUninit<T>],
    ) {
        let places: [_; TOGETHER] = std::array::from_fn(|lane| self.places[lane]);
        let arguments: [A; TOGETHER] = std::array::from_fn(|lane| self.arguments[lane]);
        let (values, verdicts) = vectorised!(self.cpu.level, |_| {
            // Copies, which the compiler knows that no store can change.
            let (blocks, prepare, arguments) = (*self.blocks, prepare, arguments);
            let mut seeds = [[0; TOGETHER]; 4];
            for lane in 0..TOGETHER {
                let words = blocks.retry_seed(places[lane].1);
                unrolled::<4>(
                    #[inline(always)]
                    |word| seeds[word][lane] = words[word],
                );
            }
            let (mut values, mut verdicts) = ([MaybeUninit::uninit(); TOGETHER], [false; TOGETHER]);
            // One that is searched for is outside the regime and retries in another way, so it waits on.
            let [has_outside, has_inside] = sides(
                TOGETHER,
                #[inline(always)]
                |lane| prepare(arguments[lane]).regime(),
            );
            D::attempt_each(
                TOGETHER,
                [has_outside && !D::IS_HEAVY, has_inside],
                #[inline(always)]
                |lane| {
                    let seed = Block::from_fn(
                        #[inline(always)]
                        |word| seeds[word][lane],
                    );
                    (prepare(arguments[lane]), Noise::draw(&mut Rng::of_block(seed)))
                },
                #[inline(always)]
                |lane, (value, is_accepted)| {
                    values[lane].write(value);
                    verdicts[lane] = is_accepted & prepare(arguments[lane]).is_afresh();
                },
            );
            (values, verdicts)
        });
        self.places.clear();
        self.arguments.clear();
        for lane in 0..TOGETHER {
            out[places[lane].0] = values[lane];
            if !verdicts[lane] {
                self.places.push(places[lane]);
                self.arguments.push(arguments[lane]);
            }
        }
    }
}
