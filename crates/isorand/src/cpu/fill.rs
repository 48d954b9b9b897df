//! Fills of consecutive elements.

use std::mem::MaybeUninit;
use std::ptr;

use fearless_simd::{Simd, dispatch};
use isorand_core::distributions::Block;

use super::lanes::{self, BATCH, Words};
use super::{Cpu, DefaultFloatMode};
use crate::error::try_with_capacity;
use crate::generator::end_of;
use crate::{Address, Element, Layout, Result, Sampler};

/// Elements in a thread's piece of a large fill.
pub(super) const PIECE_LEN: usize = 1 << 16;

impl Cpu {
    /// The value at `address`.
    #[inline]
    pub fn sample<T: Element>(&self, address: Address, distribution: impl Sampler<T>) -> T {
        let _mode = DefaultFloatMode::enter();
        // The compiler may move arithmetic across a change of mode, but not across these.
        let distribution = std::hint::black_box(distribution);
        std::hint::black_box(dispatch!(self.level, _simd => distribution.at(address)))
    }

    /// Fills `out` with the values from `address` on.
    pub fn fill<T: Element>(
        &self,
        address: Address,
        distribution: impl Sampler<T>,
        out: &mut [T],
    ) -> Result<()> {
        let layout = Layout::contiguous(out.len() as u64, size_of::<T>());
        // SAFETY: the layout is the slice's.
        unsafe { self.fill_raw(address, distribution, out.as_mut_ptr(), &layout) }
    }

    /// The `len` values from `address` on.
    pub fn vec<T: Element>(
        &self,
        address: Address,
        distribution: impl Sampler<T>,
        len: usize,
    ) -> Result<Vec<T>> {
        let mut values = try_with_capacity(len)?;
        let layout = Layout::contiguous(len as u64, size_of::<T>());
        // SAFETY: there is room for `len` values, and the fill writes them all.
        unsafe {
            self.fill_raw(address, distribution, values.as_mut_ptr(), &layout)?;
            values.set_len(len);
        }
        Ok(values)
    }

    /// Fills an array of any strides and alignment with the values from `address` on.
    ///
    /// # Safety
    ///
    /// `out` and `layout` must describe writable values of `T` that nothing else is using.
    pub unsafe fn fill_raw<T: Element>(
        &self,
        address: Address,
        distribution: impl Sampler<T>,
        out: *mut T,
        layout: &Layout,
    ) -> Result<()> {
        end_of(address.position.into(), layout.len().into())?;
        let run = |start: u64, values: &mut [MaybeUninit<T>]| {
            dispatch!(self.level, simd => fill_run(simd, address.offset(start), distribution, values));
        };
        if layout.is_empty() {
            // Nothing to write, and `out` may be null.
        } else if layout.is_slice_of::<T>(out as u64) {
            // SAFETY: the caller's array is an aligned run of this length.
            let values =
                unsafe { std::slice::from_raw_parts_mut(out.cast(), layout.len() as usize) };
            self.for_each_chunk(values, PIECE_LEN, |start, chunk| run(start as u64, chunk));
        } else {
            // SAFETY: the caller's promise.
            unsafe { self.scatter(out, layout, &run) };
        }
        Ok(())
    }
}

#[inline(always)]
pub(super) fn fill_run<S: Simd, T: Element, D: Sampler<T>>(
    simd: S,
    address: Address,
    distribution: D,
    mut out: &mut [MaybeUninit<T>],
) {
    let keys = D::TAG.keys(address.seed);
    let batch_len = BATCH * D::Block::LEN;
    let mut first_block = address.position / batch_len as u64 * BATCH as u64;
    let mut skipped = (address.position % batch_len as u64) as usize;
    let mut words = Words([[0; BATCH]; 4]);
    let mut edge = [MaybeUninit::<D::Block>::uninit(); BATCH];
    while !out.is_empty() {
        let wanted = out.len().min(batch_len - skipped);
        let (here, later) = out.split_at_mut(wanted);
        let blocks = match wanted == batch_len {
            // SAFETY: a block is an array of `T`, so `here` has the size and alignment of a batch.
            true => unsafe { &mut *here.as_mut_ptr().cast() },
            false => &mut edge,
        };
        lanes::batch(simd.level(), &keys, address.subsequence, first_block, &mut words);
        distribution.for_each_block(&words.0, |index, block| _ = blocks[index].write(block));
        if wanted != batch_len {
            // SAFETY: `edge` holds `batch_len` values, and `skipped + wanted` is no more.
            unsafe {
                let from = edge.as_ptr().cast::<MaybeUninit<T>>().add(skipped);
                ptr::copy_nonoverlapping(from, here.as_mut_ptr(), wanted);
            }
        }
        (out, skipped, first_block) = (later, 0, first_block + BATCH as u64);
    }
}
