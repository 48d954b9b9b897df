//! Normalises rows, with a few neighbouring threads to each.

use isorand_core::arrays::dirichlet::{self, Row};
use isorand_core::distributions::Block;
use isorand_core::launch::Normalise;
use isorand_core::math::Real;
use isorand_core::unrolled;

use crate::device::{self, WARP};

/// Loads that a thread has in flight.
const AHEAD: usize = 4;

/// A row as one of its threads sees it.
struct Team<T> {
    values: *mut T,
    len: usize,
    team: u32,
}

impl<T: Real> Team<T> {
    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(usize, T)) {
        let team = self.team as usize;
        let mut first = (device::thread() & (self.team - 1)) as usize;
        // SAFETY: the row has `len` values, and each goes to one thread.
        let read = |index: usize| unsafe { self.values.add(index).read() };
        while first + (AHEAD - 1) * team < self.len {
            let values: [T; AHEAD] = Block::from_fn(|turn| read(first + turn * team));
            unrolled::<AHEAD>(
                #[inline(always)]
                |turn| visit(first + turn * team, values[turn]),
            );
            first += AHEAD * team;
        }
        while first < self.len {
            visit(first, read(first));
            first += team;
        }
    }
}

impl<T: Real> Row<T> for Team<T> {
    #[inline(always)]
    fn fold(
        &self,
        mut part: f64,
        join: impl Fn(f64, f64) -> f64,
        term: impl Fn(usize, T) -> f64,
    ) -> f64 {
        self.each(
            #[inline(always)]
            |index, value| part = join(part, term(index, value)),
        );
        let mut half = self.team / 2;
        while half > 0 {
            // SAFETY: whole warps come here together.
            part = join(part, unsafe { device::exchange(part, half) });
            half /= 2;
        }
        part
    }

    #[inline(always)]
    fn update(&mut self, new: impl Fn(usize, T) -> T) {
        self.each(
            #[inline(always)]
            // SAFETY: as in `each`.
            |index, value| unsafe { self.values.add(index).write(new(index, value)) },
        );
    }
}

#[inline(always)]
pub unsafe fn run<T: Real>(&Normalise { rows, is_in_logs, team_log2 }: &Normalise) {
    let normalise = #[inline(always)]
    |thread: u64| {
        let row = thread >> team_log2;
        let values = (rows.out as *mut T).wrapping_add((row * rows.width) as usize);
        let len = if row < rows.count { rows.width as usize } else { 0 };
        dirichlet::normalise(&mut Team { values, len, team: 1 << team_log2 }, is_in_logs != 0);
    };
    device::share_of((rows.count << team_log2).next_multiple_of(WARP.into()), normalise);
}
