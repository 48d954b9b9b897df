//! Fills from a distribution with fixed parameters.

use std::mem::MaybeUninit;

use isorand_core::Distribution;

use super::Staged;
use super::parts::{Visit, for_each_run};
use super::simd::scalar;
use super::{Cpu, DefaultFloatMode};
use crate::error::try_with_capacity;
use crate::generator::end_of;
use crate::places::Places;
use crate::{Address, Device, Element, Layout, Result, Sampler};

/// Elements in a thread's piece of a large fill.
pub(super) const PIECE_LEN: usize = 1 << 16;

impl Cpu {
    /// The value at `address`.
    #[inline]
    pub fn sample<T: Element>(&self, address: Address, distribution: impl Sampler<T>) -> T {
        let _mode = DefaultFloatMode::enter();
        // The compiler may move arithmetic across a change of mode, but not across these.
        let distribution = std::hint::black_box(distribution);
        std::hint::black_box(scalar!(self.level, distribution.at(address)))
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
        // SAFETY: the caller's promise.
        unsafe { self.fill_places(address.into(), distribution, out, layout) }
    }

    /// # Safety
    ///
    /// As for [`Self::fill_raw`].
    pub(crate) unsafe fn fill_places<T: Element>(
        &self,
        places: Places,
        distribution: impl Sampler<T>,
        out: *mut T,
        layout: &Layout,
    ) -> Result<()> {
        /// Fewer values are made sooner one at a time than in a batch.
        const FEW: usize = 6;
        let fill = |start: u64, out: &mut [MaybeUninit<T>]| {
            if out.len() >= FEW {
                return self.fill_run((places, start), &distribution, out);
            }
            for_each_run::<Visit>(places, (start, out.len()), &mut |address, range| {
                for (offset, slot) in (0..).zip(&mut out[range]) {
                    slot.write(self.sample(address.offset(offset), distribution));
                }
            });
        };
        // SAFETY: the caller's promise.
        unsafe {
            let address = places.plain().filter(|_| layout.is_run(out as u64, size_of::<T>()));
            let guided = address.and_then(|address| {
                distribution.fill_guided(&Device::Cpu(*self), address, out as u64, layout.len())
            });
            guided.unwrap_or_else(|| {
                self.write_runs(out, layout, &fill);
                Ok(())
            })
        }
    }

    /// # Safety
    ///
    /// `out` must be aligned room for `len` values that nothing else is using.
    pub(crate) unsafe fn fill_contiguous<T: Element>(
        &self,
        address: Address,
        distribution: impl Distribution<T, Noise: Staged> + Sync,
        out: *mut T,
        len: usize,
    ) {
        let layout = Layout::contiguous(len as u64, size_of::<T>());
        // SAFETY: the caller's promise.
        unsafe {
            self.write_runs(out, &layout, &|start, run| {
                self.fill_run((address.into(), start), &distribution, run)
            })
        }
    }
}
