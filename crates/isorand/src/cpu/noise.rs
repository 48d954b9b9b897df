//! A batch of noise, with each piece in an array of its own so that loops over it are vectorised.

use std::mem::MaybeUninit;
use std::{ptr, slice};

use fearless_simd::Level;
use isorand_core::engines::philox::RoundKeys;
use isorand_core::launch::Blocks;
use isorand_core::math::Real;
use isorand_core::noise::*;
use isorand_core::unrolled_below;

use super::Cpu;
use super::lanes::{BATCH, Room};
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

    /// As [`for_each_piece`], for noise that is one piece.
    fn for_each(_: Level, _: &RoundKeys, _: [u64; 2], _: impl FnMut(usize, Self)) {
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

/// A piece that is made of one word, given that word's bytes.
#[inline(always)]
fn of_word<P: Piece>(word: &[u8]) -> P {
    let mut block = [0; 4];
    bytemuck::bytes_of_mut(&mut block)[..word.len()].copy_from_slice(word);
    P::lane(0, &|_| block, 0)
}

/// Gives `put` each piece of the batch at a subsequence and a block, with its index there.
#[inline(always)]
fn for_each_piece<P: Piece>(
    level: Level,
    keys: &RoundKeys,
    [subsequence, first]: [u64; 2],
    mut put: impl FnMut(usize, P),
) {
    let mut room = Room::EMPTY;
    if P::IS_OF_ONE_WORD
        && let Some(bytes) = room.in_order(level, keys, subsequence, first)
    {
        for index in 0..BATCH * P::LEN {
            put(index, of_word(&bytes[index * size_of::<P>()..][..size_of::<P>()]));
        }
        return;
    }
    P::for_each_block(
        room.batch(level, keys, subsequence, first),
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
    let (keys, subsequence) = (blocks.keys(plane), blocks.subsequence());
    let first = (part.skipped / P::LEN).min(BATCH - FEW);
    if part.scatter.is_none() && part.skipped + part.range.len() <= (first + FEW) * P::LEN {
        return vectorised!(cpu.level, |_| {
            let (mut room, few) = (Room::<FEW>::EMPTY, &mut batch.0[first..][..FEW]);
            P::for_each_block(
                room.consecutive(keys, subsequence, part.first_block + first as u64),
                #[inline(always)]
                |index, lanes| _ = few[index].write(lanes),
            );
        });
    }
    let Some(scatter) = part.scatter else {
        return vectorised!(cpu.level, |level| {
            const { assert!(size_of::<Pieces<P>>() == size_of::<Room>()) };
            // SAFETY: both are room for as many bytes, and as aligned.
            let room = unsafe { &mut *ptr::from_mut(batch).cast::<Room>() };
            if P::IS_OF_ONE_WORD
                && room.in_order(level, keys, subsequence, part.first_block).is_some()
            {
                // In place, a piece that is just its word costs nothing.
                for slot in batch.each() {
                    // SAFETY: its word has just been written there.
                    slot.write(of_word(unsafe {
                        slice::from_raw_parts(slot.as_ptr().cast(), size_of::<P>())
                    }));
                }
                return;
            }
            let pieces = batch.each();
            for_each_piece(
                level,
                keys,
                [subsequence, part.first_block],
                #[inline(always)]
                |index, piece| _ = pieces[index].write(piece),
            )
        });
    };
    let mut room = Room::EMPTY;
    let words = room.listed(cpu.level, keys, subsequence, &scatter.blocks);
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
            fn for_each(level: Level, keys: &RoundKeys, place: [u64; 2], put: impl FnMut(usize, Self)) {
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
