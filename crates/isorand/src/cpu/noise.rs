//! A batch of noise, with each piece in an array of its own so that loops over it are vectorised.

use std::mem::MaybeUninit;
use std::slice;

use fearless_simd::Level;
use isorand_core::launch::Blocks;
use isorand_core::math::Real;
use isorand_core::noise::*;
use isorand_core::{inlined, unrolled_below};

use super::Cpu;
use super::lanes::{BATCH, FEW, Keys, Room, in_order};
use super::parts::Part;
use super::simd::vectorised;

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

    /// As [`for_each_piece`], for noise that is one piece.
    fn for_each(_: Level, _: Keys, _: [u64; 2], _: impl FnMut(usize, Self)) {
        unreachable!("a light distribution reads one plane");
    }

    /// Zeroes the planes from the second of these on, where its first plane is the first.
    fn clear(planes: [usize; 2], batch: &mut Self::Batch);
}

#[repr(C, align(64))]
pub struct Pieces<P: Piece>([MaybeUninit<P::Lanes<P>>; BATCH]);

impl<P: Piece> Pieces<P> {
    #[inline(always)]
    fn each(&mut self) -> &mut [MaybeUninit<P>] {
        // SAFETY: the blocks are arrays, one after another.
        unsafe { slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), BATCH * P::LEN) }
    }
}

/// Gives `put` each piece of the batch at a subsequence and a block, with its index there.
#[inline(always)]
fn for_each_piece<P: Piece>(
    level: Level,
    keys: Keys,
    [subsequence, first]: [u64; 2],
    mut put: impl FnMut(usize, P),
) {
    let of_pair = inlined(
        #[inline(always)]
        |block: usize, words: &[u32; 8]| {
            let bytes = bytemuck::bytes_of(words);
            for lane in 0..2 * P::LEN {
                let mut word = [0; 8];
                word[..size_of::<P>()]
                    .copy_from_slice(&bytes[lane * size_of::<P>()..][..size_of::<P>()]);
                put(block * P::LEN + lane, P::of_word(u64::from_le_bytes(word)));
            }
        },
    );
    if P::IS_OF_ONE_WORD && in_order(level, keys, [subsequence, first], of_pair) {
        return;
    }
    let mut room = Room::<BATCH>::EMPTY;
    P::for_each_block(
        room.consecutive(level, keys, [subsequence, first]),
        #[inline(always)]
        |block, lanes| {
            unrolled_below::<16>(
                P::LEN,
                #[inline(always)]
                |lane| put(block * P::LEN + lane, lanes.as_ref()[lane]),
            )
        },
    );
}

#[inline(never)]
fn make_pieces<P: Piece>(
    cpu: &Cpu,
    blocks: &Blocks,
    part: &Part,
    plane: usize,
    batch: &mut Pieces<P>,
) {
    // Made inside each vectorised body, where the flag is then a constant.
    let keys = || Keys { rounds: blocks.keys(plane), serve_many: false };
    let subsequence = blocks.subsequence();
    let first = (part.skipped / P::LEN).min(BATCH - FEW);
    if part.scatter.is_none() && part.skipped + part.range.len() <= (first + FEW) * P::LEN {
        return vectorised!(cpu.level, |level| {
            let (mut room, few) = (Room::<FEW>::EMPTY, &mut batch.0[first..][..FEW]);
            P::for_each_block(
                room.consecutive(level, keys(), [subsequence, part.first_block + first as u64]),
                #[inline(always)]
                |index, lanes| _ = few[index].write(lanes),
            );
        });
    }
    let Some(scatter) = part.scatter else {
        return vectorised!(cpu.level, |level| {
            let pieces = batch.each();
            for_each_piece(
                level,
                keys(),
                [subsequence, part.first_block],
                #[inline(always)]
                |index, piece| _ = pieces[index].write(piece),
            )
        });
    };
    let mut room = Room::EMPTY;
    let words = room.listed(cpu.level, blocks.keys(plane), subsequence, &scatter.blocks);
    vectorised!(cpu.level, |_| P::for_each_block(
        words,
        #[inline(always)]
        |index, lanes| _ = batch.0[index].write(lanes),
    ));
    // Picks rise, so none is overwritten before it is read.
    let pieces = batch.each();
    for (index, &pick) in scatter.picks[..part.range.len()].iter().enumerate() {
        pieces[index] = pieces[usize::from(pick)];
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
            fn for_each(level: Level, keys: Keys, place: [u64; 2], put: impl FnMut(usize, Self)) {
                for_each_piece(level, keys, place, put);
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
