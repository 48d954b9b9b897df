//! A batch of noise, with each piece in an array of its own so that loops over it are vectorised.

use std::mem::MaybeUninit;

use isorand_core::distributions::Block;
use isorand_core::launch::Blocks;
use isorand_core::math::Real;
use isorand_core::noise::*;

use super::Cpu;
use super::lanes::{self, BATCH, Words};
use super::simd::vectorised;

/// The most elements in a batch.
pub const MOST_ELEMENTS: usize = 16 * BATCH;

/// Noise that a CPU can make a batch of.
pub trait Staged: Noise {
    /// All zeros is a valid one.
    type Batch;

    /// Makes the batch that starts at block `first`, from plane `planes.start` up to `planes.end`.
    fn make(cpu: &Cpu, blocks: &Blocks, first: u64, planes: [usize; 2], batch: &mut Self::Batch);

    /// # Safety
    ///
    /// The index must be below `BATCH * Self::LEN`.
    unsafe fn get(batch: &Self::Batch, index: usize) -> Self;

    /// As [`Piece::for_each_block`], for noise that is one piece.
    fn for_each_block(_: &Words, _: impl FnMut(usize, Self::Lanes<Self>)) {
        unreachable!("a light distribution reads one plane");
    }

    #[inline(always)]
    fn blank() -> Self::Batch {
        // SAFETY: a batch is plain numbers.
        unsafe { MaybeUninit::zeroed().assume_init() }
    }
}

#[repr(C, align(64))]
pub struct Pieces<P: Piece>([P::Lanes<P>; BATCH]);

#[inline(never)]
fn make_pieces<P: Piece>(
    cpu: &Cpu,
    blocks: &Blocks,
    first: u64,
    plane: usize,
    batch: &mut Pieces<P>,
) {
    vectorised!(cpu.level, |level| {
        let mut words = Words([[0; BATCH]; 4]);
        lanes::batch(level, blocks.keys(plane), blocks.subsequence(), first, &mut words);
        P::for_each_block(
            &words.0,
            #[inline(always)]
            |index, lanes| batch.0[index] = lanes,
        );
    });
}

macro_rules! pieces {
    ($($piece:ty $(where $real:ident)?),*) => {$(
        impl$(<$real: Real>)? Staged for $piece {
            type Batch = Pieces<Self>;

            #[inline(always)]
            fn make(cpu: &Cpu, blocks: &Blocks, first: u64, [plane, end]: [usize; 2], batch: &mut Self::Batch) {
                if plane < end {
                    make_pieces(cpu, blocks, first, plane, batch);
                }
            }

            #[inline(always)]
            unsafe fn get(batch: &Self::Batch, index: usize) -> Self {
                // SAFETY: the blocks are arrays, one after another, and the caller's index is within.
                unsafe { batch.0.as_ptr().cast::<Self>().add(index).read() }
            }

            #[inline(always)]
            fn for_each_block(words: &Words, put: impl FnMut(usize, Self::Lanes<Self>)) {
                <Self as Piece>::for_each_block(&words.0, put);
            }
        }
    )*};
}

pieces!(u8, u16, u32, u64, Unit<T> where T, Gaussian<T> where T, Tail<T> where T, Wait<T> where T);

impl<A: Staged, B: Staged> Staged for (A, B) {
    type Batch = (A::Batch, B::Batch);

    #[inline(always)]
    fn make(
        cpu: &Cpu,
        blocks: &Blocks,
        first: u64,
        [plane, end]: [usize; 2],
        batch: &mut Self::Batch,
    ) {
        A::make(cpu, blocks, first, [plane, end], &mut batch.0);
        B::make(cpu, blocks, first, [plane + A::PLANES, end], &mut batch.1);
    }

    #[inline(always)]
    unsafe fn get(batch: &Self::Batch, index: usize) -> Self {
        // SAFETY: the caller's promise.
        unsafe { (A::get(&batch.0, index), B::get(&batch.1, index)) }
    }
}

/// The part of a run that lies in one batch.
pub struct Part {
    /// The batch's first block, and how many of its elements come before the part.
    pub first_block: u64,
    pub skipped: usize,
    /// Where the part lies in the run.
    pub range: std::ops::Range<usize>,
}

/// Cuts the run of `len` elements from `position` on into parts.
#[inline(always)]
pub fn parts<N: Noise>(position: u64, len: usize) -> impl Iterator<Item = Part> {
    let (batch_len, mut done) = (BATCH * N::Lanes::<()>::LEN, 0);
    std::iter::from_fn(move || {
        let (start, position) = (done, position.wrapping_add(done as u64));
        let skipped = (position % batch_len as u64) as usize;
        done = len.min(start + batch_len - skipped);
        let first_block = position / batch_len as u64 * BATCH as u64;
        (start < len).then_some(Part { first_block, skipped, range: start..done })
    })
}
