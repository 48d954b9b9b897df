//! Fills of arrays with any strides and any alignment: made in runs, then put in place.

use std::mem::MaybeUninit;
use std::num::NonZeroU64;

use super::Cpu;
use super::fill::PIECE_LEN;
use crate::device::MakeNext;
use crate::error::try_with_capacity;
use crate::{Layout, Result};

/// Elements made at a time; they stay in the first-level cache until they are placed.
const RUN_LEN: usize = 2048;

/// Writes the elements from an index on.
type Make<'a, T> = &'a (dyn Fn(u64, &mut [MaybeUninit<T>]) + Sync);

impl Cpu {
    /// # Safety
    ///
    /// As for [`Self::scatter`].
    pub(crate) unsafe fn write_strided<T: Copy>(
        &self,
        out: *mut T,
        layout: &Layout,
        make: MakeNext,
    ) -> Result<()> {
        const STAGED: NonZeroU64 = NonZeroU64::new(1 << 20).unwrap();
        let mut staging = try_with_capacity::<T>(layout.len().min(STAGED.get()) as usize)?;
        for (offset, piece) in layout.pieces(STAGED) {
            make(staging.as_mut_ptr() as u64, piece.len())?;
            // SAFETY: the values have just been written, and the piece is of the caller's array.
            unsafe {
                staging.set_len(piece.len() as usize);
                Cursor::at(&piece, 0).place(&staging, out.byte_offset(offset as isize));
            }
        }
        Ok(())
    }

    /// # Safety
    ///
    /// `out` and `layout` must describe writable values of `T` that nothing else is using.
    pub(super) unsafe fn scatter<T: Copy>(&self, out: *mut T, layout: &Layout, make: Make<T>) {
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
struct Cursor<'a> {
    layout: &'a Layout,
    outer_indices: Vec<u64>,
    row_offset: i64,
    column: u64,
}

impl<'a> Cursor<'a> {
    fn at(layout: &'a Layout, element: u64) -> Self {
        let mut outer_indices = vec![0; layout.outer.len()];
        let (mut rest, mut row_offset) = (element / layout.row.len, 0);
        for (index, axis) in outer_indices.iter_mut().zip(&layout.outer).rev() {
            (*index, rest) = (rest % axis.len, rest / axis.len);
            row_offset += *index as i64 * axis.byte_stride;
        }
        Self { layout, outer_indices, row_offset, column: element % layout.row.len }
    }

    /// Writes `values` to the next elements of the array at `origin`, which must have that many.
    unsafe fn place<T: Copy>(&mut self, mut values: &[T], origin: *mut T) {
        let row = self.layout.row;
        while !values.is_empty() {
            let (here, later) = values.split_at(values.len().min((row.len - self.column) as usize));
            let offset = self.row_offset + self.column as i64 * row.byte_stride;
            // SAFETY: these are elements of the caller's array.
            unsafe {
                let first = origin.byte_offset(offset as isize);
                if row.byte_stride == size_of::<T>() as i64 {
                    first.cast::<u8>().copy_from(here.as_ptr().cast(), size_of_val(here));
                } else {
                    for (step, &value) in (0..).zip(here) {
                        first.byte_offset(step * row.byte_stride as isize).write_unaligned(value);
                    }
                }
            }
            (values, self.column) = (later, self.column + here.len() as u64);
            if self.column == row.len {
                self.next_row();
            }
        }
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
