//! Rows of gammas, made to sum to 1.

use crate::math::{self, Real};

/// How many partial results a row is folded into before they are joined: as many as a warp has
/// threads.
pub const PARTS: usize = 32;

/// A row that several lanes or threads may work on.
pub trait Row<T> {
    /// Folds the term of each element i, in order, into part i mod [`PARTS`]. Then folds the upper
    /// half of the parts into the lower until one is left. Parts with no element may be left out.
    fn fold(
        &self,
        identity: f64,
        join: impl Fn(f64, f64) -> f64,
        term: impl Fn(usize, T) -> f64,
    ) -> f64;

    /// Replaces each element.
    fn update(&mut self, new: impl Fn(usize, T) -> T);
}

impl<T: Copy> Row<T> for [T] {
    #[inline(always)]
    fn fold(
        &self,
        identity: f64,
        join: impl Fn(f64, f64) -> f64,
        term: impl Fn(usize, T) -> f64,
    ) -> f64 {
        #[inline(always)]
        fn in_parts<const N: usize, T: Copy>(
            row: &[T],
            identity: f64,
            join: impl Fn(f64, f64) -> f64,
            term: impl Fn(usize, T) -> f64,
        ) -> f64 {
            let mut parts = [identity; N];
            for (start, chunk) in (0..).step_by(N).zip(row.chunks(N)) {
                for (lane, part) in parts.iter_mut().enumerate() {
                    if let Some(&value) = chunk.get(lane) {
                        *part = join(*part, term(start + lane, value));
                    }
                }
            }
            for half in [16, 8, 4, 2, 1].into_iter().filter(|&half| half < N) {
                for lane in 0..half {
                    parts[lane] = join(parts[lane], parts[lane + half]);
                }
            }
            parts[0]
        }
        match self.len() {
            ..=8 => in_parts::<4, T>(self, identity, join, term),
            _ => in_parts::<PARTS, T>(self, identity, join, term),
        }
    }

    #[inline(always)]
    fn update(&mut self, new: impl Fn(usize, T) -> T) {
        for (index, value) in self.iter_mut().enumerate() {
            *value = new(index, *value);
        }
    }
}

/// Turns a row of gammas, or of their logarithms, into a Dirichlet draw.
#[inline(always)]
pub fn normalise<T: Real>(row: &mut (impl Row<T> + ?Sized), is_in_logs: bool) {
    if is_in_logs {
        let greatest = T::nearest(row.fold(-f64::MAX, math::at_least, |_, log| log.into()));
        // A tie of coarse logarithms goes to the first, as in the beta distribution.
        let place = |index, log| if log == greatest { index as f64 } else { f64::MAX };
        let first = row.fold(f64::MAX, math::at_most, place) as usize;
        row.update(
            #[inline(always)]
            |index, log| {
                let is_beaten = math::is_coarse_log(greatest) & (index != first);
                math::exp(if is_beaten { greatest } else { log - greatest })
            },
        );
    }
    let share = 1.0 / row.fold(0.0, |a, b| a + b, |_, gamma| gamma.into());
    row.update(|_, gamma| T::nearest(math::at_most(gamma.into() * share, 1.0)));
}
