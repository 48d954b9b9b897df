//! Each classic engine's raw words, in serial order, with SIMD.

use std::mem::MaybeUninit;

use fearless_simd::{Level, dispatch};
use isorand_core::distributions::Bits;
use isorand_core::engines::*;

use super::Cpu;
use super::runs::make_in_lanes;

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
        cpu.fill_run::<u32, _>((self.address().into(), 0), &Bits, out);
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

pub(super) fn one_by_one<E: Engine>(engine: &mut E, out: &mut [MaybeUninit<u32>]) {
    for halves in out.chunks_exact_mut(size_of::<E::Word>() / 4) {
        let word: u64 = engine.bits().into();
        for (index, half) in halves.iter_mut().enumerate() {
            half.write((word >> (32 * index)) as u32);
        }
    }
}
