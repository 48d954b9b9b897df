//! A small engine's words in serial order: a run of them in each SIMD lane, then transposed.

use std::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16, u64x8};
use isorand_core::distributions::Block;
use isorand_core::engines::*;
use isorand_core::unrolled;

use super::words::one_by_one;
use super::{Cpu, CpuEngine};
use crate::jumps::{self, Stride};

/// Runs of the stream that a small engine makes side by side, and 32-bit words in a SIMD vector.
const LANES: usize = 16;
/// The most words in a small engine's state, Philox aside.
const MOST_FIELDS: usize = 6;

pub(super) fn make_in_lanes<E: InLanes + CpuEngine>(
    engine: &mut E,
    cpu: &Cpu,
    out: &mut [MaybeUninit<u32>],
) {
    let halves = size_of::<E::Word>() / 4;
    if out.len() / halves < 4 * E::STEPS_A_JUMP_COSTS as usize {
        return one_by_one(engine, out);
    }
    // Whole cache lines, and an odd number of them a run, so that the runs do not evict each other.
    let (head, out) =
        out.split_at_mut(out.as_ptr().addr().wrapping_neg() % 64 / (4 * halves) * halves);
    let run_len = ((out.len() / LANES / LANES - 1) | 1) * LANES;
    let (runs, tail) = out.split_at_mut(LANES * run_len);

    one_by_one(engine, head);
    let jump = Stride::Steps((run_len / halves) as u64).jump::<E>();
    let mut engines = [*engine; LANES];
    for lane in 1..LANES {
        engines[lane] = jumps::jumped(&engines[lane - 1], &jump);
    }
    *engine = dispatch!(cpu.level, simd => fill_runs(simd, engines, runs));
    one_by_one(engine, tail);
}

/// Fills a run from each engine, and returns the last as it ends.
#[inline(always)]
fn fill_runs<S: Simd, E: InLanes>(simd: S, engines: [E; LANES], out: &mut [MaybeUninit<u32>]) -> E {
    let (halves, run_len) = (size_of::<E::Word>() / 4, out.len() / LANES);
    let mut lanes = Lanes::<E>([[E::Word::ZERO; LANES]; MOST_FIELDS]);
    (0..LANES).for_each(|lane| lanes.set(lane, engines[lane]));
    let mut tile = [[E::Word::ZERO; LANES]; LANES];
    for start in (0..run_len).step_by(LANES) {
        for row in &mut tile[..LANES / halves] {
            E::step(simd, &mut lanes, row);
        }
        let (lines, out) = (transposed(simd, &tile), &mut out[start..]);
        unrolled::<LANES>(
            #[inline(always)]
            |lane| {
                let slots = out[lane * run_len..][..LANES].as_mut_ptr();
                // SAFETY: the slots are as large as the vector.
                unsafe { slots.cast::<[u32; LANES]>().write(lines[lane].into()) };
            },
        );
    }
    lanes.get(LANES - 1)
}

/// Engines with each word of the state in an array of its own, so that a loop over them is
/// vectorised.
pub struct Lanes<E: ThreadEngine>([[E::Word; LANES]; MOST_FIELDS]);

impl<E: ThreadEngine> Lanes<E> {
    #[inline(always)]
    fn get(&self, lane: usize) -> E {
        let mut state = E::State::filled(E::Word::ZERO);
        for (field, word) in state.as_mut().iter_mut().enumerate() {
            *word = self.0[field][lane];
        }
        E::with_state(state)
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, engine: E) {
        for (field, &word) in engine.to_state().as_ref().iter().enumerate() {
            self.0[field][lane] = word;
        }
    }
}

pub trait InLanes: ThreadEngine {
    /// Steps every lane, and writes its word.
    #[inline(always)]
    fn step<S: Simd>(_: S, lanes: &mut Lanes<Self>, words: &mut [Self::Word; LANES]) {
        for (lane, word) in words.iter_mut().enumerate() {
            let mut engine = lanes.get(lane);
            *word = engine.bits();
            lanes.set(lane, engine);
        }
    }
}

impl InLanes for Xorshift128 {}
impl InLanes for Lcg {}
impl InLanes for Xorwow {}
impl InLanes for Mrg32k3a {}

/// AVX2 has no rotation, and so the compiler would not vectorise this one by itself.
impl InLanes for Xoroshiro128p {
    #[inline(always)]
    fn step<S: Simd>(simd: S, lanes: &mut Lanes<Self>, words: &mut [u64; LANES]) {
        for half in [0..8, 8..LANES] {
            let mut s0 = Wide(u64x8::from_slice(simd, &lanes.0[0][half.clone()]));
            let mut s1 = Wide(u64x8::from_slice(simd, &lanes.0[1][half.clone()]));
            xoroshiro128p::step(&mut s0, &mut s1).0.store_slice(&mut words[half.clone()]);
            s0.0.store_slice(&mut lanes.0[0][half.clone()]);
            s1.0.store_slice(&mut lanes.0[1][half]);
        }
    }
}

#[derive(Clone, Copy)]
struct Wide<S: Simd>(u64x8<S>);

impl<S: Simd> xoroshiro128p::Word for Wide<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn shifted(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn rotated(self, bits: u32) -> Self {
        Self(self.0 << bits | self.0 >> (64 - bits))
    }
}

/// The columns of a tile's first 1,024 bytes, which are 16 rows of narrow words or 8 of wide ones.
///
/// Interleaving the first half of the words with the second moves the top bit of a word's index to
/// the bottom, so doing it once for each bit of a row's number swaps rows and columns.
#[inline(always)]
fn transposed<S: Simd, W: RawWord>(simd: S, tile: &[[W; LANES]; LANES]) -> [u32x16<S>; LANES] {
    // SAFETY: a tile is at least that many bytes of plain words.
    let square: &[[u32; LANES]; LANES] = unsafe { &*tile.as_ptr().cast() };
    let mut lines = [u32x16::splat(simd, 0); LANES];
    for line in 0..LANES {
        lines[line] = u32x16::from_slice(simd, &square[line]);
    }
    for _ in 0..(64 / size_of::<W>()).ilog2() {
        let former = lines;
        for line in 0..LANES / 2 {
            let (first, second) = (former[line], former[line + LANES / 2]);
            (lines[2 * line], lines[2 * line + 1]) = if W::BITS == 32 {
                first.interleave(second)
            } else {
                let (low, high) =
                    first.bitcast::<u64x8<S>>().interleave(second.bitcast::<u64x8<S>>());
                (low.bitcast(), high.bitcast())
            };
        }
    }
    lines
}
