//! Arrays that are read: parameters, weights, and things to choose from.

use std::marker::PhantomData;

use isorand_core::Span;
use isorand_core::operand::Operand;

use crate::cuda::Scratch;
use crate::error::try_with_capacity;
use crate::{Cpu, Device, Dtype, Element, Error, Layout, Result};

/// A view of an array of any dtype and strides, on the host or a GPU. A slice converts to one.
#[derive(Clone, Debug)]
pub struct Array<'a> {
    pub(crate) address: u64,
    dtype: Dtype,
    /// Each axis's length and stride in bytes.
    pub(crate) axes: Vec<(u64, i64)>,
    device: Device,
    memory: PhantomData<&'a [u8]>,
}

impl<'a, T: Element> From<&'a [T]> for Array<'a> {
    fn from(values: &'a [T]) -> Self {
        let axes = vec![(values.len() as u64, size_of::<T>() as i64)];
        let (address, device) = (values.as_ptr() as u64, Device::Cpu(Cpu::new()));
        Self { address, dtype: T::DTYPE, axes, device, memory: PhantomData }
    }
}

impl<'a> Array<'a> {
    /// The array at `address`, whose axes are each a length and a stride in bytes. If it is on a
    /// GPU, it is read after the work that is queued on that stream.
    ///
    /// # Safety
    ///
    /// Its elements must be in the device's memory, and stay unchanged until their reader is done.
    pub unsafe fn from_raw(
        device: Device,
        address: u64,
        dtype: Dtype,
        axes: Vec<(u64, i64)>,
    ) -> Result<Self> {
        let size = dtype.size() as u64;
        let is_aligned =
            |&(len, stride): &(u64, i64)| len < 2 || stride.unsigned_abs().is_multiple_of(size);
        match address.is_multiple_of(size) && axes.iter().all(is_aligned) {
            true => Ok(Self { address, dtype, axes, device, memory: PhantomData }),
            false => Err(Error::Argument("an array that is read must be aligned".into())),
        }
    }

    /// The elements of a one-dimensional array, in C order under another shape.
    pub fn reshaped(self, shape: &[u64]) -> Result<Self> {
        let count = shape.iter().try_fold(1u64, |count, &len| count.checked_mul(len));
        match self.axes[..] {
            [(len, stride)] if count == Some(len) => {
                Ok(Self { axes: dense_axes(shape, stride), ..self })
            }
            _ => Err(Error::Argument(format!("shape {:?} cannot become {shape:?}", self.shape()))),
        }
    }

    /// The length of each axis.
    pub fn shape(&self) -> Vec<u64> {
        self.axes.iter().map(|&(len, _)| len).collect()
    }

    /// The type of its elements.
    pub fn dtype(&self) -> Dtype {
        self.dtype
    }

    /// Where it is.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Its elements in C order, on the host.
    pub fn to_reals(&self) -> Result<Vec<f64>> {
        let (layout, on_host) =
            (Layout::merged(self.axes.iter().copied(), 1)?, self.on(&Device::default())?);
        let mut reals = try_with_capacity(layout.len() as usize)?;
        reals.resize(layout.len() as usize, 0.0);
        // SAFETY: the layout is the array's.
        unsafe { crate::cpu::read_reals(&self.operand(), on_host.address, &layout, &mut reals) };
        Ok(reals)
    }

    /// The bytes of a contiguous array, on the host.
    pub(crate) fn host_bytes(&self) -> Result<HostBytes<'a>> {
        let size = self.dtype.size();
        let layout = Layout::merged(self.axes.iter().copied(), size)?;
        match layout.is_run(self.address, size) {
            true => Ok(HostBytes(self.on(&Device::default())?, layout.len() as usize * size)),
            false => Err(Error::Argument("the array must be contiguous".into())),
        }
    }

    /// The way through its elements that stretches it to `shape`, by NumPy's rules.
    pub(crate) fn broadcast(&self, name: &str, shape: &[u64]) -> Result<Layout> {
        let mismatch = || {
            Error::Argument(format!(
                "{name} has shape {:?}, which does not broadcast to {shape:?}",
                self.shape()
            ))
        };
        let missing = shape.len().checked_sub(self.axes.len()).ok_or_else(mismatch)?;
        let own = std::iter::repeat_n(&(1, 0), missing).chain(&self.axes);
        let stretch = |(&(own, stride), &len)| match own {
            1 => Ok((len, 0)),
            _ if own == len => Ok((len, stride)),
            _ => Err(mismatch()),
        };
        Layout::merged(own.zip(shape).map(stretch).collect::<Result<Vec<_>>>()?, 0)
    }

    pub(crate) fn operand(&self) -> Operand {
        let (encoding, size) = (self.dtype.encoding(), self.dtype.size() as u32);
        Operand { bits: 0, encoding, size, is_array: 1, addend: 0 }
    }

    /// The same array where `device` can read it: itself, or a copy of the bytes that it spans.
    pub(crate) fn on(&self, device: &Device) -> Result<Reached<'a>> {
        let reach = |sign: i64| -> i64 {
            self.axes
                .iter()
                .map(|&(len, stride)| (len.saturating_sub(1) as i64 * stride * sign).max(0))
                .sum()
        };
        let (before, is_empty) = (reach(-1) as u64, self.axes.iter().any(|&(len, _)| len == 0));
        let (first, bytes) = (
            self.address.wrapping_sub(before),
            before as usize + reach(1) as usize + self.dtype.size(),
        );
        let (start, held) = match (&self.device, device) {
            _ if is_empty => (first, Held::Nothing),
            (Device::Cpu(_), Device::Cpu(_)) => (first, Held::Nothing),
            (Device::Cuda(owner), Device::Cuda(gpu)) => {
                gpu.wait_for(owner)?;
                (first, Held::Lent { owner: owner.clone(), reader: gpu.clone() })
            }
            (Device::Cpu(_), Device::Cuda(gpu)) => {
                // SAFETY: the bytes between an array's ends are of one allocation.
                let copy =
                    gpu.upload(unsafe { std::slice::from_raw_parts(first as *const u8, bytes) })?;
                (copy.address(), Held::Uploaded(copy))
            }
            (Device::Cuda(owner), Device::Cpu(_)) => {
                // SAFETY: as above.
                let copy = unsafe { owner.download_words(first, bytes) }?;
                (copy.as_ptr() as u64, Held::Downloaded(copy))
            }
        };
        Ok(Reached { address: start.wrapping_add(before), bytes, held, memory: PhantomData })
    }
}

/// The axes of an array in C order whose neighbouring elements are `stride` bytes apart.
pub(crate) fn dense_axes(shape: &[u64], mut stride: i64) -> Vec<(u64, i64)> {
    let mut axes = vec![(0, 0); shape.len()];
    for (axis, &len) in axes.iter_mut().zip(shape).rev() {
        (*axis, stride) = ((len, stride), stride.wrapping_mul(len as i64));
    }
    axes
}

/// An array where a device can read it. Drop it once the work that reads it is queued.
pub(crate) struct Reached<'a> {
    pub address: u64,
    bytes: usize,
    held: Held,
    memory: PhantomData<&'a [u8]>,
}

#[allow(dead_code)]
enum Held {
    Nothing,
    Lent { owner: crate::Gpu, reader: crate::Gpu },
    Uploaded(Scratch),
    Downloaded(Vec<u64>),
}

impl Reached<'_> {
    /// # Safety
    ///
    /// It must be a run of words that is not empty, and outlive the span's use.
    pub unsafe fn span(&self) -> Span {
        // SAFETY: the caller's promise.
        unsafe { Span::new(self.address, self.bytes as u64 / 8) }
    }
}

impl Drop for Reached<'_> {
    /// The owner may change or free the array as soon as its own stream gets there.
    fn drop(&mut self) {
        if let Held::Lent { owner, reader } = &self.held {
            let _ = owner.wait_for(reader);
        }
    }
}

/// An array or a copy of it, and how many bytes it has.
pub(crate) struct HostBytes<'a>(Reached<'a>, usize);

impl AsRef<[u8]> for HostBytes<'_> {
    fn as_ref(&self) -> &[u8] {
        match self.1 {
            0 => &[],
            // SAFETY: they are in host memory that it borrows or owns.
            len => unsafe { std::slice::from_raw_parts(self.0.address as *const u8, len) },
        }
    }
}

impl Device {
    /// A slice where this device can read it.
    pub(crate) fn reach<'a, T: Element>(&self, values: &'a [T]) -> Result<Reached<'a>> {
        Array::from(values).on(self)
    }
}
