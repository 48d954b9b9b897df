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

/// A part within so many blocks is not worth a whole batch.
pub const FEW: usize = 16;

/// Noise that a CPU can make a batch of.
pub trait Staged: Noise {
    type Batch;
    /// One with nothing in it yet.
    const BLANK: Self::Batch;

    /// Makes a part's batch, from the first of these planes up to the second.
    fn make(cpu: &Cpu, blocks: &Blocks, part: &Part, planes: [usize; 2], batch: &mut Self::Batch);

    /// # Safety
    ///
    /// The index must be within a part that each plane has been made for, unless it is cleared.
    unsafe fn get(batch: &Self::Batch, index: usize) -> Self;

    /// As [`Piece::for_each_block`], for noise that is one piece.
    fn for_each_block(_: &Words, _: impl FnMut(usize, Self::Lanes<Self>)) {
        unreachable!("a light distribution reads one plane");
    }

    /// Zeroes the planes from the second of these on, where its first plane is the first.
    fn clear(planes: [usize; 2], batch: &mut Self::Batch);
}

#[repr(C, align(64))]
pub struct Pieces<P: Piece>([MaybeUninit<P::Lanes<P>>; BATCH]);

#[inline(never)]
fn make_pieces<P: Piece>(
    cpu: &Cpu,
    blocks: &Blocks,
    part: &Part,
    plane: usize,
    batch: &mut Pieces<P>,
) {
    let (keys, subsequence) = (blocks.keys(plane), blocks.subsequence());
    let first = (part.skipped / P::LEN).min(BATCH - FEW);
    if part.scatter.is_none() && part.skipped + part.range.len() <= (first + FEW) * P::LEN {
        return vectorised!(cpu.level, |_| {
            let mut words = Words([[0; FEW]; 4]);
            lanes::consecutive(keys, subsequence, part.first_block + first as u64, &mut words);
            let few = &mut batch.0[first..][..FEW];
            P::for_each_block(
                &words.0,
                #[inline(always)]
                |index, lanes| _ = few[index].write(lanes),
            );
        });
    }
    vectorised!(cpu.level, |level| {
        let mut words = Words([[0; BATCH]; 4]);
        match part.scatter {
            Some(scatter) => cpu.listed(keys, subsequence, &scatter.blocks, &mut words),
            None => lanes::batch(level, keys, subsequence, part.first_block, &mut words),
        }
        P::for_each_block(
            &words.0,
            #[inline(always)]
            |index, lanes| _ = batch.0[index].write(lanes),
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
            const BLANK: Self::Batch = Pieces([const { MaybeUninit::uninit() }; BATCH]);

            #[inline(always)]
            fn clear([plane, start]: [usize; 2], batch: &mut Self::Batch) {
                if plane >= start {
                    batch.0.fill(MaybeUninit::zeroed());
                }
            }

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
    const BLANK: Self::Batch = (A::BLANK, B::BLANK);

    #[inline(always)]
    fn clear([plane, start]: [usize; 2], batch: &mut Self::Batch) {
        A::clear([plane, start], &mut batch.0);
        B::clear([plane + A::PLANES, start], &mut batch.1);
    }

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
