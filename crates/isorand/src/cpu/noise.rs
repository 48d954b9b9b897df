//! A batch of noise, with each piece in an array of its own so that loops over it are vectorised.

use std::mem::MaybeUninit;
use std::slice;

use isorand_core::launch::Blocks;
use isorand_core::math::Real;
use isorand_core::noise::*;

use super::Cpu;
use super::lanes::{self, BATCH, Words};
use super::parts::Part;
use super::simd::vectorised;

/// Noise that a CPU can make a batch of.
pub trait Staged: Noise {
    /// All zeros is a valid one.
    type Batch;

    /// Makes a part's batch, from the first of these planes up to the second.
    fn make(cpu: &Cpu, blocks: &Blocks, part: &Part, planes: [usize; 2], batch: &mut Self::Batch);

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
    part: &Part,
    plane: usize,
    batch: &mut Pieces<P>,
) {
    let (keys, subsequence) = (blocks.keys(plane), blocks.subsequence());
    vectorised!(cpu.level, |level| {
        let mut words = Words([[0; BATCH]; 4]);
        match part.scatter {
            Some(scatter) => cpu.listed(keys, subsequence, &scatter.blocks, &mut words),
            None => lanes::batch(level, keys, subsequence, part.first_block, &mut words),
        }
        P::for_each_block(
            &words.0,
            #[inline(always)]
            |index, lanes| batch.0[index] = lanes,
        );
    });
    if let Some(scatter) = part.scatter {
        let len = size_of_val(batch) / size_of::<P>();
        // SAFETY: the blocks are arrays, one after another.
        let pieces = unsafe { slice::from_raw_parts_mut(batch.0.as_mut_ptr().cast::<P>(), len) };
        // Picks rise, so none is overwritten before it is read.
        for (index, &pick) in scatter.picks[..part.range.len()].iter().enumerate() {
            pieces[index] = pieces[usize::from(pick)];
        }
    }
}

macro_rules! pieces {
    ($($piece:ty $(where $real:ident)?),*) => {$(
        impl$(<$real: Real>)? Staged for $piece {
            type Batch = Pieces<Self>;

            #[inline(always)]
            fn make(cpu: &Cpu, blocks: &Blocks, part: &Part, [plane, end]: [usize; 2], batch: &mut Self::Batch) {
                if plane < end {
                    make_pieces(cpu, blocks, part, plane, batch);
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
        part: &Part,
        [plane, end]: [usize; 2],
        batch: &mut Self::Batch,
    ) {
        A::make(cpu, blocks, part, [plane, end], &mut batch.0);
        B::make(cpu, blocks, part, [plane + A::PLANES, end], &mut batch.1);
    }

    #[inline(always)]
    unsafe fn get(batch: &Self::Batch, index: usize) -> Self {
        // SAFETY: the caller's promise.
        unsafe { (A::get(&batch.0, index), B::get(&batch.1, index)) }
    }
}
