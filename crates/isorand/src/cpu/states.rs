//! Work on arrays of per-thread states.

use std::mem::MaybeUninit;
use std::sync::Mutex;

use fearless_simd::dispatch;
use isorand_core::engines::{ThreadEngine, Xoroshiro128p};
use isorand_core::gf2::table;
use isorand_core::pi;
use isorand_core::probe::Draw;

use super::Cpu;
use crate::{Subsequences, jumps};

/// States stepped side by side: in SIMD lanes, or to overlap the latency of table lookups.
const LANES: usize = 32;
/// Making a jump's table takes as long as so many jumps without one.
const WORTH_A_TABLE: usize = 256;

fn tabulate<E: ThreadEngine>(jump: &E::Jump) -> Vec<E::State> {
    let columns: Vec<_> =
        (0..table::bits::<E>()).map(|bit| table::column::<E>(jump, bit)).collect();
    (0..4 * table::bits::<E>())
        .map(|row| table::row::<E>(row, |bit| columns[bit as usize]))
        .collect()
}

impl Cpu {
    /// Writes the first state of each subsequence.
    pub(crate) fn init_states<E: ThreadEngine>(
        &self,
        Subsequences { first, stride, .. }: Subsequences<E>,
        out: &mut [MaybeUninit<E>],
    ) {
        let over_one = stride.jump::<E>();
        let over_lanes = jumps::repeat::<E>(&over_one, LANES as u64);
        let rows = (E::LINEAR && out.len() > WORTH_A_TABLE).then(|| tabulate::<E>(&over_lanes));
        self.for_each_chunk(out, 1 << 14, |start, chunk| {
            let mut next = jumps::jumped(&first, &jumps::repeat::<E>(&over_one, start as u64));
            for slot in chunk.iter_mut().take(LANES) {
                slot.write(next);
                next.jump_by(&over_one);
            }
            for index in LANES..chunk.len() {
                // SAFETY: the states are written in order.
                let mut engine = unsafe { chunk[index - LANES].assume_init() };
                match &rows {
                    Some(rows) => {
                        let rows = &rows[..4 * table::bits::<E>() as usize];
                        engine = table::apply(engine, |row| rows[row as usize]);
                    }
                    None => engine.jump_by(&over_lanes),
                }
                chunk[index].write(engine);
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
