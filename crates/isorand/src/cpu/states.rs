//! Work on arrays of per-thread states.

use std::array;
use std::mem::MaybeUninit;
use std::sync::{LazyLock, Mutex};

use fearless_simd::dispatch;
use isorand_core::engines::Xoroshiro128p;
use isorand_core::gf2::table;
use isorand_core::pi;
use isorand_core::probe::Draw;

use super::Cpu;
use crate::states::JUMPS;

/// States stepped side by side: in SIMD lanes, or to overlap the latency of table lookups.
const LANES: usize = 32;

/// The jump over `LANES` subsequences, as `[place][digit]`.
static OVER_LANES: LazyLock<[[[u32; 4]; 16]; 32]> = LazyLock::new(|| {
    let jump = JUMPS.over(LANES as u64);
    let columns: [_; 128] =
        array::from_fn(|bit| table::column::<4, Xoroshiro128p>(jump, bit as u32));
    array::from_fn(|place| {
        array::from_fn(|digit| {
            table::entry(place as u32, digit as u32, |bit| columns[bit as usize])
        })
    })
});

impl Cpu {
    /// Writes `first` and the starts of the subsequences after it.
    pub(crate) fn init_states(&self, first: Xoroshiro128p, out: &mut [MaybeUninit<Xoroshiro128p>]) {
        let entries = &*OVER_LANES;
        self.for_each_chunk(out, 1 << 14, |start, chunk| {
            let mut next = JUMPS.over(start as u64).apply(first);
            for slot in chunk.iter_mut().take(LANES) {
                slot.write(next);
                next.jump();
            }
            for index in LANES..chunk.len() {
                // SAFETY: the states are written in order.
                let earlier = unsafe { chunk[index - LANES].assume_init() };
                let entry = |place: u32, digit: u32| entries[place as usize][digit as usize];
                chunk[index].write(table::apply(earlier, entry));
            }
        });
    }

    pub(crate) fn count_hits(&self, states: &mut [Xoroshiro128p], points: u64) -> u128 {
        let total = Mutex::new(0);
        let chunk_len = LANES * (2048 / points.max(1) as usize).max(1);
        self.for_each_chunk(states, chunk_len, |_, chunk| {
            let groups = chunk.chunks_mut(LANES);
            let hits: u128 =
                groups.map(|group| dispatch!(self.level, _simd => group_hits(group, points))).sum();
            *total.lock().expect("no piece panics") += hits;
        });
        total.into_inner().expect("no piece panics")
    }

    pub(crate) fn digest_draws(
        &self,
        states: &mut [Xoroshiro128p],
        draw: Draw,
        count: u32,
    ) -> Vec<[u64; 2]> {
        let mut digests = vec![[0; 2]; states.len()];
        let mut work: Vec<_> = states.iter_mut().zip(&mut digests).collect();
        self.for_each_chunk(&mut work, 256, |_, chunk| {
            for (state, digest) in chunk {
                **digest = dispatch!(self.level, _simd => draw.digest(state, count));
            }
        });
        digests
    }
}

/// Keeps each state word in an array of its own, so that the loop over states is vectorised.
#[inline(always)]
fn group_hits(group: &mut [Xoroshiro128p], points: u64) -> u128 {
    let (mut s0, mut s1, mut hits) = ([0; LANES], [0; LANES], [0u64; LANES]);
    for (lane, state) in group.iter().enumerate() {
        (s0[lane], s1[lane]) = (state.s0, state.s1);
    }
    let lanes = group.len().min(LANES);
    for _ in 0..points {
        for lane in 0..lanes {
            let mut state = Xoroshiro128p { s0: s0[lane], s1: s1[lane] };
            hits[lane] += u64::from(pi::hit(&mut state));
            (s0[lane], s1[lane]) = (state.s0, state.s1);
        }
    }
    for (lane, state) in group.iter_mut().enumerate() {
        *state = Xoroshiro128p { s0: s0[lane], s1: s1[lane] };
    }
    hits.into_iter().map(u128::from).sum()
}
