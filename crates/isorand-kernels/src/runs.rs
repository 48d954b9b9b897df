//! Makes and stores a classic engine's values, 16 bytes at a time.

use core::mem::transmute_copy;

use isorand_core::distributions::Block;
use isorand_core::engines::serial::Serial;
use isorand_core::engines::{Engine, RawWord, Words};

use crate::memory::Global;

/// 16 bytes of values.
pub type Vector = [u32; 4];
pub const VECTOR_BYTES: u32 = size_of::<Vector>() as u32;

type Chunk<E> = <<E as Engine>::Word as RawWord>::Chunk;

/// Words that come 16 bytes at a time. Once inlined, it leaves no bookkeeping.
struct Chunked<E: Engine, F> {
    next_chunk: F,
    chunk: Chunk<E>,
    used: u32,
}

impl<E: Engine, F: FnMut() -> Chunk<E>> Words for Chunked<E, F> {
    type Word = E::Word;

    #[inline(always)]
    fn next_word(&mut self) -> E::Word {
        if self.used == 0 {
            self.chunk = (self.next_chunk)();
        }
        let word = self.chunk.select(self.used);
        self.used = (self.used + 1) % Chunk::<E>::LEN as u32;
        word
    }

    #[inline(always)]
    fn spare_bits(&self) -> u32 {
        E::SPARE_BITS
    }
}

/// The values of the next chunk of words, or of the next two or four.
#[inline(always)]
pub fn vector<E: Engine, T>(
    values: impl Serial<T>,
    next_chunk: impl FnMut() -> Chunk<E>,
) -> Vector {
    let words = &mut Chunked::<E, _> { next_chunk, chunk: Block::filled(E::Word::ZERO), used: 0 };
    let (first, second) = (values.next(words), values.next(words));
    // SAFETY: the values are plain numbers, and 16 bytes of them.
    unsafe {
        match size_of::<T>() {
            8 => transmute_copy(&[first, second]),
            _ => transmute_copy(&[first, second, values.next(words), values.next(words)]),
        }
    }
}

/// Stores as much of a vector as fits in `room` bytes, at an address of any 4-byte alignment.
#[inline(always)]
pub unsafe fn store_part(to: Global<Vector>, vector: Vector, room: i32) {
    for (index, &word) in (0..).zip(&vector) {
        if 4 * index < room {
            // SAFETY: the caller's address is valid for `room` bytes.
            unsafe { to.cast().add(index as u64).write(word) }
        }
    }
}
