//! A run of values: every first attempt in SIMD lanes.

use std::convert::identity;
use std::mem::MaybeUninit;
use std::ops::Range;

use isorand_core::distributions::Retries;
use isorand_core::launch::Blocks;
use isorand_core::noise::Noise;
use isorand_core::{Distribution, IS_OPTIMISED, Tag, inlined};

use super::Cpu;
use super::lanes::FEW;
use super::light::fill_lightly;
use super::noise::Staged;
use super::parts::{MOST_ELEMENTS, Visit, for_each_part, for_each_run, is_scattered};
use super::prefetch::prefetch_beyond;
use super::retries::Retrier;
use super::simd::vectorised;
use crate::Address;
use crate::places::Places;

/// A byte for each element of a batch, which is 1 if its attempt was rejected.
#[repr(C, align(64))]
pub struct Verdicts(pub [u8; MOST_ELEMENTS]);

impl Verdicts {
    pub const NONE: Self = Self([0; MOST_ELEMENTS]);

    /// Calls `take` with the index of each rejected element among the first `len`, and forgets them.
    #[inline(always)]
    pub fn drain(&mut self, len: usize, mut take: impl FnMut(usize)) {
        let (words, _) = self.0[..len.next_multiple_of(64)].as_chunks_mut::<64>();
        for (start, bytes) in (0..).step_by(64).zip(words) {
            // The product gathers the low bit of each byte in the top byte.
            let gathered = |word: &[u8; 8]| {
                u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            if *bytes == [0; 64] {
                continue;
            }
            let mut bits =
                bytes.as_chunks().0.iter().rev().fold(0, |bits, word| bits << 8 | gathered(word));
            *bytes = [0; 64];
            while bits != 0 {
                take(start + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

impl Cpu {
    /// Writes a fill's values from element `start` on, on this thread.
    pub(super) fn fill_run<T: Copy, D: Distribution<T, Noise: Staged>>(
        &self,
        (places, start): (Places, u64),
        distribution: &D,
        out: &mut [MaybeUninit<T>],
    ) {
        let (span, lanes) = ((start, out.len()), D::Noise::LEN);
        let wants_batches = out.len() >= FEW * lanes && !is_scattered(places, lanes);
        if D::IS_LIGHT && D::RETRIES == Retries::Never && D::Noise::IS_READY && wants_batches {
            return for_each_run::<Visit>(places, span, &mut |address, range| {
                let out = &mut out[range];
                vectorised!(self.level, |level| fill_lightly(level, address, *distribution, out))
            });
        }
        let (copy, regime) = (*distribution, distribution.regime());
        let plan = (distribution.tag(), distribution.planes(), [!regime, regime]);
        self.attempt_run((places, start), plan, |_| |_| (), move |()| copy, out);
    }

    /// The same, where element i has distribution `i % period` of `cycle`. That goes on past its
    /// period for [`MOST_ELEMENTS`], or to the fill's end.
    pub(super) fn fill_cycle<T: Copy, D: Distribution<T, Noise: Staged>>(
        &self,
        (address, start): (Address, usize),
        (cycle, period): (&[D], usize),
        regimes: [bool; 2],
        out: &mut [MaybeUninit<T>],
    ) {
        let of_part = |range: Range<usize>| {
            let own = &cycle[(start + range.start) % period..][..range.len()];
            // SAFETY: only indices below a part's length are asked for.
            inlined(
                #[inline(always)]
                move |index: usize| unsafe { *own.get_unchecked(index) },
            )
        };
        let plan = (D::TAG, D::Noise::PLANES, regimes);
        self.attempt_run((address.into(), start as u64), plan, of_part, identity, out);
    }

    /// `of_part` gives what each element of a part has of its own, and `prepare` makes a
    /// distribution of that.
    #[inline(always)]
    fn attempt_run<
        T: Copy,
        D: Distribution<T, Noise: Staged>,
        A: Copy,
        Own: Fn(usize) -> A + Copy,
    >(
        &self,
        (places, start): (Places, u64),
        (tag, planes, regimes): (Tag, usize, [bool; 2]),
        of_part: impl Fn(Range<usize>) -> Own,
        prepare: impl Fn(A) -> D + Copy,
        out: &mut [MaybeUninit<T>],
    ) {
        let blocks = Blocks::new(tag, places.address.seed, places.address.subsequence);
        let (mut batch, mut verdicts) = (D::Noise::BLANK, Verdicts::NONE);
        D::Noise::clear([0, planes], &mut batch);
        let mut retries = Retrier::new(self, &blocks);
        for_each_part(places, (start, out.len()), D::Noise::LEN, &mut |part| {
            prefetch_beyond(out[part.range.start..].as_ptr(), part.range.len() * size_of::<T>());
            D::Noise::make(self, &blocks, part, [0, planes], &mut batch);
            let (own, values) = (of_part(part.range.clone()), &mut out[part.range.clone()]);
            vectorised!(self.level, |_| {
                // Copies, which the compiler knows that no store can change.
                let (own, prepare) = (own, prepare);
                attempt_all(
                    #[inline(always)]
                    |index| (prepare(own(index)), None),
                    regimes,
                    (&batch, part.skipped),
                    values,
                    &mut verdicts,
                );
            });
            if D::RETRIES != Retries::Never {
                verdicts.drain(part.range.len(), |index| {
                    let place = (part.range.start + index, part.position(index, D::Noise::LEN));
                    retries.add(place, own(index), prepare, out);
                });
            }
        });
        retries.finish(prepare, out);
    }
}

/// Makes the first attempts of a part of a batch. `element` gives each one's distribution, and the
/// value that stands in if that is not valid.
#[inline(always)]
pub fn attempt_all<T: Copy, D: Distribution<T, Noise: Staged>>(
    element: impl Fn(usize) -> (D, Option<T>),
    regimes: [bool; 2],
    (batch, skipped): (&<D::Noise as Staged>::Batch, usize),
    out: &mut [MaybeUninit<T>],
    verdicts: &mut Verdicts,
) {
    let len = out.len();
    // SAFETY: a part lies within its batch, and only indices below its length are asked for.
    let with_noise = inlined(
        #[inline(always)]
        |index| (element(index).0, unsafe { Staged::get(batch, skipped + index) }),
    );
    // SAFETY: the same.
    let mut put = inlined(
        #[inline(always)]
        |index: usize, (value, is_accepted): (T, bool)| unsafe {
            let sentinel = element(index).1;
            out.get_unchecked_mut(index).write(sentinel.unwrap_or(value));
            if D::RETRIES != Retries::Never {
                *verdicts.0.get_unchecked_mut(index) = u8::from(sentinel.is_none() & !is_accepted);
            }
        },
    );
    if IS_OPTIMISED {
        return D::attempt_each(len, regimes, with_noise, put);
    }
    for index in 0..len {
        let (own, noise) = with_noise(index);
        put(index, own.attempt(own.regime(), noise));
    }
}
