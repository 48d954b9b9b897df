//! Fills in a classic engine's serial order: raw words first, and then values made of them.

use std::mem::MaybeUninit;
use std::sync::Mutex;

use fearless_simd::dispatch;
use isorand_core::engines::serial::{AnySerial, Serial};
use isorand_core::engines::{RawWord, Words};
use isorand_core::match_serial;

use super::{Cpu, CpuEngine};
use crate::jumps::{self, Stride};

/// Bytes of raw words made at a time. They stay in the second-level cache until they are used.
const BATCH_BYTES: usize = 1 << 19;

impl Cpu {
    /// Fills `out`, which must be aligned whole values, and leaves the engine after them.
    pub(crate) fn fill_serial<E: CpuEngine>(
        &self,
        engine: &mut E,
        values: AnySerial,
        out: &mut [MaybeUninit<u32>],
    ) {
        let (halves, words) = (values.size() / 4, values.words::<E::Word>());
        let len = out.len() / halves;
        // A thread's part should take far longer than finding its start.
        let most_parts = len * words / (E::STEPS_A_JUMP_COSTS as usize).max(1 << 13) / 32;
        let parts = if most_parts > 1 { most_parts.min(self.threads()) } else { 1 };
        if parts == 1 {
            let _mode = super::DefaultFloatMode::enter();
            return self.fill_part(engine, values, out);
        }
        let part_len = len.div_ceil(parts).next_multiple_of(16);
        let (first, last) = (engine.clone(), Mutex::new(engine));
        let end = out.len();
        self.for_each_part(out, part_len * halves, |start, part| {
            let steps = Stride::Steps((start / halves * words) as u64);
            let mut engine = jumps::jumped(&first, &steps.jump::<E>());
            self.fill_part(&mut engine, values, part);
            if start + part.len() == end {
                **last.lock().expect("no part panics") = engine;
            }
        });
    }

    fn fill_part<E: CpuEngine>(
        &self,
        engine: &mut E,
        values: AnySerial,
        out: &mut [MaybeUninit<u32>],
    ) {
        let is_bits = matches!(values, AnySerial::BitsU32 | AnySerial::BitsU64);
        if is_bits && values.size() >= size_of::<E::Word>() {
            return out
                .chunks_mut(BATCH_BYTES / 4)
                .for_each(|batch| engine.make_words(self, batch));
        }
        let growth = values.words::<E::Word>() * size_of::<E::Word>() / values.size();
        let batch_len = (BATCH_BYTES / 4 / growth).min(out.len());
        let mut room = Box::<[u64]>::new_uninit_slice((batch_len * growth).div_ceil(2));
        for batch in out.chunks_mut(batch_len.max(1)) {
            // SAFETY: the room is large enough, and aligned for any word.
            let words = unsafe {
                std::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), batch.len() * growth)
            };
            engine.make_words(self, words);
            // SAFETY: they have just been written.
            self.convert::<E::Word>(values, E::SPARE_BITS, unsafe { cast(words) }, batch);
        }
    }

    fn convert<W: RawWord>(
        &self,
        values: AnySerial,
        spare_bits: u32,
        words: &[W],
        out: &mut [MaybeUninit<u32>],
    ) {
        match_serial!(values, |values: T| {
            // SAFETY: `out` is aligned whole values.
            let out = unsafe { cast::<MaybeUninit<T>>(out) };
            dispatch!(self.level, _simd => convert(values, spare_bits, words, out))
        });
    }
}

/// # Safety
///
/// The memory must be aligned for `T`, and valid as that.
unsafe fn cast<T>(halves: &mut [MaybeUninit<u32>]) -> &mut [T] {
    let len = size_of_val(halves) / size_of::<T>();
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts_mut(halves.as_mut_ptr().cast(), len) }
}

#[inline(always)]
fn convert<W: RawWord, T>(
    values: impl Serial<T>,
    spare_bits: u32,
    words: &[W],
    out: &mut [MaybeUninit<T>],
) {
    for (slot, words) in out.iter_mut().zip(words.chunks_exact(values.words::<W>())) {
        slot.write(values.next(&mut Replay { words, spare_bits }));
    }
}

/// Words that an engine has made already.
struct Replay<'a, W> {
    words: &'a [W],
    spare_bits: u32,
}

impl<W: RawWord> Words for Replay<'_, W> {
    type Word = W;

    #[inline(always)]
    fn next_word(&mut self) -> W {
        let word = self.words[0];
        self.words = &self.words[1..];
        word
    }

    #[inline(always)]
    fn spare_bits(&self) -> u32 {
        self.spare_bits
    }
}
