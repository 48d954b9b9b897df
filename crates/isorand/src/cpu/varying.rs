//! Fills whose parameters are arrays: a batch's are gathered first, so that its loop is vectorised.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicU64, Ordering};

use isorand_core::distributions::{Argument, Parameterized, Retries};
use isorand_core::inlined;
use isorand_core::launch::Blocks;
use isorand_core::noise::Noise;

use super::Cpu;
use super::attempts::{Verdicts, attempt_all};
use super::fill::PIECE_LEN;
use super::gathered::{Gathered, LEN};
use super::noise::Staged;
use super::parts::for_each_part;
use super::retries::Retrier;
use super::simd::vectorised;
use crate::places::Places;
use crate::varying::Column;
use crate::{Element, Layout, Sampler};

impl Cpu {
    /// The first element whose parameters are outside the domain.
    ///
    /// # Safety
    ///
    /// The columns must be in host memory.
    pub(crate) unsafe fn first_bad<D: Parameterized>(&self, columns: &[Column]) -> Option<u64> {
        let (len, first_bad) = (columns[0].layout.len() as usize, AtomicU64::new(u64::MAX));
        self.for_each_piece(len.div_ceil(PIECE_LEN), &|piece| {
            let (first, mut verdicts) = (piece * PIECE_LEN, Verdicts::NONE);
            let mut gathered = Gathered::new(columns, first as u64, D::Argument::IS_WHOLE);
            for start in (first..len.min(first + PIECE_LEN)).step_by(LEN) {
                let count = LEN.min(len - start);
                // SAFETY: the caller's promise.
                unsafe { gathered.advance(count) };
                vectorised!(self.level, |_| for index in 0..count.min(LEN) {
                    verdicts.0[index] = u8::from(!gathered.narrow::<D>(index).1);
                });
                verdicts.drain(count, |index| {
                    _ = first_bad.fetch_min((start + index) as u64, Ordering::Relaxed)
                });
            }
        });
        Some(first_bad.into_inner()).filter(|&first| first != u64::MAX)
    }

    /// # Safety
    ///
    /// As for [`Cpu::fill_raw`], with a column in host memory for each parameter.
    pub(crate) unsafe fn fill_varying<T: Element, D: Sampler<T>>(
        &self,
        places: Places,
        columns: &[Column],
        out: *mut T,
        layout: &Layout,
    ) {
        let blocks = Blocks::new(D::TAG, places.address.seed, places.address.subsequence);
        let run = |start: u64, out: &mut [MaybeUninit<T>]| {
            let (mut batch, mut verdicts) = (D::Noise::BLANK, Verdicts::NONE);
            D::Noise::clear([0, D::LEAST_PLANES], &mut batch);
            let mut gathered = Gathered::new(columns, start, D::Argument::IS_WHOLE);
            let mut retries = Retrier::new(self, &blocks);
            let prepare = inlined(
                #[inline(always)]
                |arguments| D::prepare(arguments),
            );
            for_each_part(places, (start, out.len()), D::Noise::LEN, &mut |part| {
                let len = part.range.len().min(LEN);
                // SAFETY: the caller's promise.
                unsafe { gathered.advance(len) };
                let regimes = vectorised!(self.level, |_| gathered.regimes::<T, D>(len));
                let planes = if regimes[1] { D::Noise::PLANES } else { D::LEAST_PLANES };
                D::Noise::make(self, &blocks, part, [0, planes], &mut batch);
                let inputs = (&*gathered, &batch, part.skipped);
                let values = &mut out[part.range.start..][..len];
                vectorised!(self.level, |_| attempt_gathered::<T, D>(
                    inputs,
                    regimes,
                    values,
                    &mut verdicts
                ));
                if D::RETRIES != Retries::Never {
                    verdicts.drain(len, |index| {
                        retries.add(
                            (part.range.start + index, part.position(index, D::Noise::LEN)),
                            gathered.narrow::<D>(index).0,
                            prepare,
                            out,
                        );
                    });
                }
            });
            retries.finish(prepare, out);
        };
        // SAFETY: the caller's promise.
        unsafe { self.write_runs(out, layout, &run) }
    }
}

/// A function of its own, so that the compiler knows that its arrays do not overlap.
#[inline(always)]
fn attempt_gathered<T: Element, D: Sampler<T>>(
    (gathered, batch, skipped): (&Gathered, &<D::Noise as Staged>::Batch, usize),
    regimes: [bool; 2],
    out: &mut [MaybeUninit<T>],
    verdicts: &mut Verdicts,
) {
    attempt_all(
        #[inline(always)]
        |index| {
            // SAFETY: a part is no longer.
            unsafe { std::hint::assert_unchecked(index < LEN) };
            let (arguments, is_valid) = gathered.narrow::<D>(index);
            (D::prepare(arguments), (!is_valid).then_some(T::INVALID))
        },
        regimes,
        (batch, skipped),
        out,
        verdicts,
    );
}
