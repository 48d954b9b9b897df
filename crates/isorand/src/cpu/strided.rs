//! Fills of arrays with any strides and any alignment: made in runs, then put in place.

use std::mem::MaybeUninit;
use std::num::NonZeroU64;
use std::ops::Range;
use std::slice;

use super::fill::PIECE_LEN;
use super::{Cpu, DefaultFloatMode};
use crate::device::MakeNext;
use crate::error::try_with_capacity;
use crate::{Layout, Result};

/// Elements made at a time; they stay in the first-level cache until they are placed.
const RUN_LEN: usize = 2048;

/// Writes the elements from an index on.
pub(crate) type Make<'a, T> = &'a (dyn Fn(u64, &mut [MaybeUninit<T>]) + Sync);

/// Has `make` fill an array `limit` elements at a time.
///
/// # Safety
///
/// `out` and `layout` must describe writable elements of `size` bytes that nothing else is using.
pub(crate) unsafe fn write_strided(
    (out, layout): (u64, &Layout),
    size: usize,
    limit: NonZeroU64,
    make: MakeNext,
) -> Result<()> {
    let mut staging = try_with_capacity::<u64>((limit.get() as usize * size).div_ceil(8))?;
    let made = staging.as_mut_ptr();
    for (offset, piece) in layout.pieces(limit) {
        make(made as u64, piece.len())?;
        let (mut cursor, to) = (Cursor::at(&piece, 0), out.wrapping_add_signed(offset));
        let len = piece.len() as usize;
        // SAFETY: the values have just been written, and the piece is of the caller's array.
        unsafe {
            match size {
                8 => cursor.place(slice::from_raw_parts(made, len), to as *mut u64),
                _ => cursor.place(slice::from_raw_parts(made.cast(), len), to as *mut u32),
            }
        }
    }
    Ok(())
}

impl Cpu {
    /// Has `make` fill an array in runs, on threads.
    ///
    /// # Safety
    ///
    /// `out` and `layout` must describe writable values of `T` that nothing else is using.
    pub(super) unsafe fn write_runs<T: Copy + Send>(
        &self,
        out: *mut T,
        layout: &Layout,
        make: Make<T>,
    ) {
        if layout.is_empty() {
            // Nothing to write, and `out` may be null.
            return;
        }
        if layout.is_run(out as u64, size_of::<T>()) {
            // SAFETY: the caller's array is an aligned run of this length.
            let values = unsafe { slice::from_raw_parts_mut(out.cast(), layout.len() as usize) };
            if values.len() <= PIECE_LEN {
                // A short fill would notice the cutting into pieces.
                let _mode = DefaultFloatMode::enter();
                return make(0, values);
            }
            return self
                .for_each_chunk(values, PIECE_LEN, |start, chunk| make(start as u64, chunk));
        }
        let (origin, len) = (out.expose_provenance(), layout.len() as usize);
        self.for_each_piece(len.div_ceil(PIECE_LEN), &|piece| {
            let (first, end) = (piece * PIECE_LEN, len.min((piece + 1) * PIECE_LEN));
            let mut cursor = Cursor::at(layout, first as u64);
            let mut buffer = [MaybeUninit::uninit(); RUN_LEN];
            for start in (first..end).step_by(RUN_LEN) {
                let run = &mut buffer[..RUN_LEN.min(end - start)];
                make(start as u64, run);
                // SAFETY: the pieces are disjoint and within the caller's array.
                unsafe { cursor.place(run, std::ptr::with_exposed_provenance_mut(origin)) };
            }
        });
    }
}

/// Walks an array in C order.
pub(super) struct Cursor<'a> {
    layout: &'a Layout,
    outer_indices: Vec<u64>,
    row_offset: i64,
    column: u64,
}

impl<'a> Cursor<'a> {
    pub fn at(layout: &'a Layout, element: u64) -> Self {
        let mut outer_indices = vec![0; layout.outer.len()];
        let (mut rest, mut row_offset) = (element / layout.row.len, 0);
        for (index, axis) in outer_indices.iter_mut().zip(&layout.outer).rev() {
            (*index, rest) = (rest % axis.len, rest / axis.len);
            row_offset += *index as i64 * axis.byte_stride;
        }
        Self { layout, outer_indices, row_offset, column: element % layout.row.len }
    }

    /// Moves past the next `len` elements, and gives `visit` those in each row: which of them they
    /// are, the first one's offset in bytes, and their stride.
    #[inline]
    pub fn rows(&mut self, len: usize, mut visit: impl FnMut(Range<usize>, i64, i64)) {
        let (row, mut done) = (self.layout.row, 0);
        while done < len {
            let count = (len - done).min((row.len - self.column) as usize);
            visit(
                done..done + count,
                self.row_offset + self.column as i64 * row.byte_stride,
                row.byte_stride,
            );
            (done, self.column) = (done + count, self.column + count as u64);
            if self.column == row.len {
                self.next_row();
            }
        }
    }

    /// Writes `values` to the next elements of the array at `origin`, which must have that many.
    unsafe fn place<T: Copy>(&mut self, values: &[T], origin: *mut T) {
        // SAFETY: these are elements of the caller's array.
        self.rows(values.len(), |range, offset, stride| unsafe {
            let (first, here) = (origin.byte_offset(offset as isize), &values[range]);
            if stride == size_of::<T>() as i64 {
                first.cast::<u8>().copy_from(here.as_ptr().cast(), size_of_val(here));
            } else {
                for (step, &value) in (0..).zip(here) {
                    first.byte_offset(step * stride as isize).write_unaligned(value);
                }
            }
        });
    }

    fn next_row(&mut self) {
        self.column = 0;
        for (index, axis) in self.outer_indices.iter_mut().zip(&self.layout.outer).rev() {
            if *index + 1 < axis.len {
                *index += 1;
                self.row_offset += axis.byte_stride;
                return;
            }
            self.row_offset -= std::mem::take(index) as i64 * axis.byte_stride;
        }
    }
}
