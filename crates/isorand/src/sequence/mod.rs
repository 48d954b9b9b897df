//! A classic engine's own stream, in arrays.

mod cursor;

use cudarc::driver::{CudaSlice, DevicePtrMut};
use isorand_core::engines::Lcg;
use isorand_core::engines::serial::AnySerial;

use crate::catalog::AnySampler;
use crate::error::try_with_capacity;
use crate::generator::end_of;
use crate::layout::count_in;
use crate::saved::SavedSequence;
use crate::{Device, Element, EngineName, Error, Gpu, Layout, Result, Sampler, Start};
use cursor::AnyCursor;

/// Fills arrays with what a loop over one classic engine would draw, in that order, on any device.
///
/// The work is done in parallel, through jump-ahead. The distributions are `Bits` and the uniform
/// and normal ones, and each value is that of the engine's own
/// [method](isorand_core::engines::Engine).
///
/// ```
/// use isorand::{EngineName, Sequence, distributions::Bits};
///
/// let mut twister = Sequence::new(EngineName::Mt19937, 5489)?;
/// assert_eq!(twister.vec::<u32>(Bits, 10_000)?[9_999], 4123659995);
/// # Ok::<(), isorand::Error>(())
/// ```
///
/// It holds no device: what serde saves from one machine continues exactly on another.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(into = "SavedSequence", try_from = "SavedSequence")]
pub struct Sequence {
    engine: EngineName,
    start: Start,
    subsequence: u64,
    position: u128,
    cursor: Box<dyn AnyCursor>,
}

impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        (self.engine, &self.start, self.subsequence, self.position)
            == (other.engine, &other.start, other.subsequence, other.position)
    }
}

impl Sequence {
    /// The start of subsequence 0, from a seed or a [`Start::State`].
    pub fn new(engine: EngineName, start: impl Into<Start>) -> Result<Self> {
        Self::with_subsequence(engine, start, 0)
    }

    /// The start of a subsequence. The LCG has only subsequence 0.
    pub fn with_subsequence(
        engine: EngineName,
        start: impl Into<Start>,
        subsequence: u64,
    ) -> Result<Self> {
        let start = start.into();
        let cursor = cursor::new(engine, &start, subsequence)?;
        Ok(Self { engine, start, subsequence, position: 0, cursor })
    }

    /// The engine.
    pub fn engine(&self) -> EngineName {
        self.engine
    }

    /// The seed or the state that it was made from.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The subsequence.
    pub fn subsequence(&self) -> u64 {
        self.subsequence
    }

    /// How many raw words of the subsequence have been drawn or skipped.
    pub fn position(&self) -> u128 {
        self.position
    }

    /// The greatest position: 2^64, or the LCG's period.
    pub fn end(&self) -> u128 {
        if self.engine == EngineName::Lcg { Lcg::PERIOD.into() } else { 1 << 64 }
    }

    /// Moves to `position`. The next fill pays O(log `position`) for it.
    pub fn set_position(&mut self, position: u128) -> Result<()> {
        self.position = self.end_of(0, position)?;
        Ok(())
    }

    /// Skips `words` raw words. The next fill pays O(log `words`) for it.
    pub fn advance(&mut self, words: u128) -> Result<()> {
        self.position = self.end_of(self.position, words)?;
        Ok(())
    }

    /// How many raw words one value of a sampler takes.
    pub fn words_per_value(&self, sampler: &dyn AnySampler) -> Result<u64> {
        Ok(self.cursor.words(serial(sampler.serial())?))
    }

    /// Fills a slice on the CPU.
    pub fn fill<T: Element>(&mut self, distribution: impl Sampler<T>, out: &mut [T]) -> Result<()> {
        let layout = Layout::contiguous(out.len() as u64, size_of::<T>());
        // SAFETY: the layout is the slice's.
        unsafe {
            self.draw(&Device::default(), distribution.serial(), out.as_mut_ptr() as u64, &layout)
        }
    }

    /// `len` values, made on the CPU.
    pub fn vec<T: Element>(&mut self, distribution: impl Sampler<T>, len: usize) -> Result<Vec<T>> {
        let mut values = try_with_capacity::<T>(len)?;
        let (out, layout) = (values.as_mut_ptr(), Layout::contiguous(len as u64, size_of::<T>()));
        // SAFETY: there is room for `len` values, and the fill writes them all.
        unsafe {
            self.draw(&Device::default(), distribution.serial(), out as u64, &layout)?;
            values.set_len(len);
        }
        Ok(values)
    }

    /// Fills a cudarc slice or view. The work is queued on the GPU's stream, and not waited for.
    pub fn fill_cuda<T: Element>(
        &mut self,
        gpu: &Gpu,
        distribution: impl Sampler<T>,
        out: &mut impl DevicePtrMut<T>,
    ) -> Result<()> {
        let (device, values) = (Device::Cuda(gpu.clone()), distribution.serial());
        // SAFETY: the address and the layout are the slice's.
        gpu.write_slice(out, |out, layout| unsafe { self.draw(&device, values, out, layout) })
    }

    /// `len` values in new GPU memory. The work is queued on the GPU's stream, and not waited for.
    pub fn cuda_slice<T: Element>(
        &mut self,
        gpu: &Gpu,
        distribution: impl Sampler<T>,
        len: usize,
    ) -> Result<CudaSlice<T>> {
        // SAFETY: the fill writes every element before the slice is returned.
        let mut out = unsafe { gpu.allocate(len) }?;
        self.fill_cuda(gpu, distribution, &mut out).map(|()| out)
    }

    /// Fills host memory, which must be aligned whole values; a GPU's values are copied back.
    pub fn fill_bytes(
        &mut self,
        device: &Device,
        sampler: &dyn AnySampler,
        out: &mut [u8],
    ) -> Result<()> {
        let len = count_in(out, sampler.dtype().size())?;
        self.in_parts((device, sampler.serial(), len), |size, make| {
            device.write_host(out, (size, 1), make)
        })
    }

    /// Fills an array of any strides and alignment in the device's own memory.
    ///
    /// # Safety
    ///
    /// `out` and `layout` must describe values of the sampler's dtype that `device` may write and
    /// that nothing else uses until the fill is done.
    pub unsafe fn fill_raw(
        &mut self,
        device: &Device,
        sampler: &dyn AnySampler,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.draw(device, sampler.serial(), out, layout) }
    }

    fn end_of(&self, position: u128, words: u128) -> Result<u128> {
        match self.engine {
            EngineName::Lcg if position.saturating_add(words) > self.end() => {
                Err(Error::LcgOverlap { words: position.saturating_add(words) })
            }
            _ => end_of(position, words),
        }
    }

    /// Gives `fill` a way to write the next values to consecutive memory, as often as it needs to
    /// write `len` in all, and moves past them if it succeeds.
    fn in_parts(
        &mut self,
        (device, values, len): (&Device, Option<AnySerial>, u64),
        fill: impl FnOnce(usize, &mut dyn FnMut(u64, u64) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let values = serial(values)?;
        let words = u128::from(self.cursor.words(values));
        let (end, mut position) =
            (self.end_of(self.position, words * u128::from(len))?, self.position);
        fill(values.size(), &mut |out, len| {
            if len == 0 {
                return Ok(());
            }
            // SAFETY: both callers pass on memory that is theirs to write.
            unsafe { self.cursor.fill(device, position as u64, values, out, len) }?;
            position += words * u128::from(len);
            Ok(())
        })?;
        self.position = end;
        Ok(())
    }

    unsafe fn draw(
        &mut self,
        device: &Device,
        values: Option<AnySerial>,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        self.in_parts((device, values, layout.len()), |size, make| unsafe {
            device.write_in_order((out, layout), size, true, make)
        })
    }
}

fn serial(values: Option<AnySerial>) -> Result<AnySerial> {
    values.ok_or(Error::NotSerial)
}
