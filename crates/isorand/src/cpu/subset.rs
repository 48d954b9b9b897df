//! The passes over the weights of a sample without replacement.

use std::mem::MaybeUninit;
use std::ptr;
use std::sync::{Mutex, PoisonError};

use isorand_core::arrays::subset::{Sieve, Survey};
use isorand_core::distributions::Exponential;
use isorand_core::launch::Weights;
use isorand_core::noise::Wait;
use isorand_core::{Distribution, Tag};

use super::attempts::Verdicts;
use super::fill::PIECE_LEN;
use super::prefetch::prefetch_beyond;
use super::simd::{scalar, vectorised};
use super::{Cpu, read_reals};
use crate::{Address, Layout};

const RUN_LEN: usize = 512;

/// The standard exponentials, before their logarithms are taken.
#[derive(Clone, Copy)]
struct Waits;

impl Distribution<Wait<f64>> for Waits {
    type Noise = u64;
    const TAG: Tag = <Exponential<f64> as Distribution<f64>>::TAG;
    const IS_LIGHT: bool = true;

    #[inline(always)]
    fn attempt(&self, _: bool, word: u64) -> (Wait<f64>, bool) {
        (Wait::of(word), true)
    }
}

impl Cpu {
    /// # Safety
    ///
    /// The weights must be in host memory.
    pub(crate) unsafe fn survey(&self, weights: Weights) -> Survey {
        /// Surveys side by side, in SIMD lanes.
        const LANES: usize = 16;
        let add = |own: &mut Option<Survey>, first: usize, run: &[f64]| {
            let (chunks, rest) = run.as_chunks::<LANES>();
            let whole = vectorised!(self.level, |_| {
                let mut lanes = Survey::EMPTY.to_array().map(|number| [number; LANES]);
                for (start, chunk) in (first as i64..).step_by(LANES).zip(chunks) {
                    for lane in 0..LANES {
                        let next = Survey::of(start as f64 + f64::from(lane as i32), chunk[lane]);
                        let so_far =
                            [lanes[0][lane], lanes[1][lane], lanes[2][lane], lanes[3][lane]];
                        [lanes[0][lane], lanes[1][lane], lanes[2][lane], lanes[3][lane]] =
                            Survey::from_array(so_far).join(next).to_array();
                    }
                }
                lanes
            });
            let lanes =
                (0..LANES).map(|lane| Survey::from_array(whole.map(|numbers| numbers[lane])));
            let rest = (first + run.len() - rest.len()..).zip(rest);
            let rest = rest.map(|(index, &weight)| Survey::of(index as f64, weight));
            *own = lanes.chain(rest).chain(*own).reduce(Survey::join);
        };
        // SAFETY: the caller's promise.
        let pieces = unsafe { self.fold_runs(weights, add) };
        pieces.into_iter().flatten().fold(Survey::EMPTY, Survey::join)
    }

    /// The key and the index of each item that passes.
    ///
    /// # Safety
    ///
    /// As for [`Self::survey`].
    pub(crate) unsafe fn sift(
        &self,
        weights: Weights,
        own: Address,
        sieve: Sieve,
    ) -> Vec<[u64; 2]> {
        let add = |passed: &mut Vec<[u64; 2]>, first: usize, run: &[f64]| {
            let mut waits = [MaybeUninit::uninit(); RUN_LEN];
            let (waits, mut verdicts) = (&mut waits[..run.len()], Verdicts::NONE);
            self.fill_run((own.into(), first as u64), &Waits, waits);
            // SAFETY: the fill has written them.
            let waits = unsafe { &*(ptr::from_ref(waits) as *const [Wait<f64>]) };
            vectorised!(self.level, |_| {
                // Copies, which the compiler knows that no store can change.
                let (sieve, run) = (sieve, run);
                for ((flag, &wait), &weight) in verdicts.0.iter_mut().zip(waits).zip(run) {
                    *flag = sieve.may_pass(wait, weight).into();
                }
            });
            scalar!(
                self.level,
                verdicts.drain(
                    run.len(),
                    #[inline(always)]
                    |index| if let (key, true) = sieve.key(waits[index].value(), run[index]) {
                        passed.push([key, (first + index) as u64]);
                    },
                )
            );
        };
        // SAFETY: the caller's promise.
        unsafe { self.fold_runs(weights, add) }.concat()
    }

    /// Has `add` gather a result from each piece, given a run's first index and its weights.
    unsafe fn fold_runs<R: Default + Send>(
        &self,
        Weights { operand, address, stride, len }: Weights,
        add: impl Fn(&mut R, usize, &[f64]) + Sync,
    ) -> Vec<R> {
        let (len, results) = (len as usize, Mutex::new(Vec::new()));
        self.for_each_piece(len.div_ceil(PIECE_LEN), &|piece| {
            let (mut result, mut buffer) = (R::default(), [0.0; RUN_LEN]);
            for first in (piece * PIECE_LEN..len.min((piece + 1) * PIECE_LEN)).step_by(RUN_LEN) {
                let run = &mut buffer[..RUN_LEN.min(len - first)];
                let layout = Layout::merged([(run.len() as u64, stride)], 0).expect("it is short");
                let start = address.wrapping_add_signed(first as i64 * stride);
                // SAFETY: the run is of the caller's array.
                unsafe { read_reals(&operand, start, &layout, run) };
                if stride == i64::from(operand.size) {
                    prefetch_beyond(start as *const u8, run.len() * operand.size as usize);
                }
                add(&mut result, first, run);
            }
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
