//! Each classic engine's raw words, in serial order, with SIMD.

use std::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16, u64x8};
use isorand_core::distributions::{Bits, Block};
use isorand_core::engines::*;
use isorand_core::unrolled;

use super::Cpu;
use super::fill::fill_run;
use crate::jumps::{self, Stride};

/// Runs of the stream that a small engine makes side by side, and 32-bit words in a SIMD vector.
const LANES: usize = 16;
/// The most words in a small engine's state, Philox aside.
const MOST_FIELDS: usize = 6;

pub trait CpuEngine: Engine {
    /// About how many steps take as long as working out a jump.
    const STEPS_A_JUMP_COSTS: u64 = 1 << 12;

    /// Writes the next raw words, each low half first.
    fn make_words(&mut self, cpu: &Cpu, out: &mut [MaybeUninit<u32>]);

    fn step_over(&mut self, steps: usize) {
        (0..steps).for_each(|_| _ = self.bits());
    }
}

macro_rules! in_lanes {
    ($($engine:ident),*) => {$(
        impl CpuEngine for $engine {
            fn make_words(&mut self, cpu: &Cpu, out: &mut [MaybeUninit<u32>]) {
                make_in_lanes(self, cpu, out);
            }
        }
    )*};
}

in_lanes!(Xoroshiro128p, Xorshift128, Lcg, Xorwow, Mrg32k3a);

impl CpuEngine for Philox {
    const STEPS_A_JUMP_COSTS: u64 = 8;

    fn make_words(&mut self, cpu: &Cpu, out: &mut [MaybeUninit<u32>]) {
        dispatch!(cpu.level, simd => fill_run::<_, u32, _>(simd, self.address(), Bits, out));
        self.advance(out.len() as u64);
    }
}

impl CpuEngine for Mt19937 {
    const STEPS_A_JUMP_COSTS: u64 = 1 << 20;

    fn make_words(&mut self, cpu: &Cpu, out: &mut [MaybeUninit<u32>]) {
        // Below this, moving the window in and out takes longer than SIMD saves.
        if out.len() < 128 {
            return one_by_one(self, out);
        }
        let mut done = 0;
        dispatch!(cpu.level, _simd => self.untempered(out.len(), #[inline(always)] |words| {
            for (slot, &word) in out[done..].iter_mut().zip(words) {
                slot.write(mt19937::temper(word));
            }
            done += words.len();
        }));
    }

    fn step_over(&mut self, steps: usize) {
        if steps != 0 {
            dispatch!(Level::new(), _simd => self.untempered(steps, |_| {}));
        }
    }
}

fn one_by_one<E: Engine>(engine: &mut E, out: &mut [MaybeUninit<u32>]) {
    for halves in out.chunks_exact_mut(size_of::<E::Word>() / 4) {
        let word: u64 = engine.bits().into();
        for (index, half) in halves.iter_mut().enumerate() {
            half.write((word >> (32 * index)) as u32);
        }
    }
}

fn make_in_lanes<E: ThreadEngine + CpuEngine>(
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
    let run_len = (out.len() / LANES / LANES - 1 | 1) * LANES;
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
fn fill_runs<S: Simd, E: ThreadEngine>(
    simd: S,
    engines: [E; LANES],
    out: &mut [MaybeUninit<u32>],
) -> E {
    let (halves, run_len) = (size_of::<E::Word>() / 4, out.len() / LANES);
    let mut lanes = Lanes::<E>([[E::Word::ZERO; LANES]; MOST_FIELDS]);
    (0..LANES).for_each(|lane| lanes.set(lane, engines[lane]));
    let mut tile = [[E::Word::ZERO; LANES]; LANES];
    for start in (0..run_len).step_by(LANES) {
        for row in &mut tile[..LANES / halves] {
            for (lane, word) in row.iter_mut().enumerate() {
                let mut engine = lanes.get(lane);
                *word = engine.bits();
                lanes.set(lane, engine);
            }
        }
        let (lines, out) = (transposed(simd, &tile), &mut out[start..]);
        unrolled(
            LANES,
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
struct Lanes<E: ThreadEngine>([[E::Word; LANES]; MOST_FIELDS]);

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
