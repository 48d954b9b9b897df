//! A position in a random stream that moves as values are drawn.

use cudarc::driver::{CudaSlice, DevicePtrMut};
use isorand_core::seeds;

use crate::arrays::Permutation;
use crate::catalog::AnySampler;
use crate::error::try_with_capacity;
use crate::saved::SavedGenerator;
use crate::{Address, Cpu, Device, Element, Error, Gpu, Layout, Result, Sampler};

/// The position after a stream's last element.
const END: u128 = 1 << 64;

/// Checks that `count` elements from `position` lie within a stream, and returns where they end.
pub(crate) fn end_of(position: u128, count: u128) -> Result<u128> {
    match position.checked_add(count) {
        Some(end) if end <= END => Ok(end),
        _ => Err(Error::EndOfStream { position, count }),
    }
}

/// Fills arrays from one random stream, on any device.
///
/// Drawing n elements moves the position by n, whatever they are. So 10 + 10 draws equal 20, and
/// skipping costs nothing:
///
/// ```
/// use isorand::{Generator, distributions::StandardUniform};
///
/// let twenty: Vec<f64> = Generator::new(7).vec(StandardUniform, 20)?;
/// let mut rng = Generator::new(7);
/// rng.advance(10)?;
/// assert_eq!(rng.vec::<f64>(StandardUniform, 10)?, twenty[10..]);
/// # Ok::<(), isorand::Error>(())
/// ```
///
/// It holds no device: what serde saves from one machine continues exactly on another.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "SavedGenerator", try_from = "SavedGenerator")]
pub struct Generator {
    pub(crate) seed: u64,
    pub(crate) subsequence: u64,
    pub(crate) position: u128,
    pub(crate) children: u64,
}

impl Generator {
    /// The start of subsequence 0. [`seeds::hash`] makes a seed of anything wider.
    pub fn new(seed: u64) -> Self {
        Self::with_subsequence(seed, 0)
    }

    /// The start of a subsequence: one of a seed's 2^64 independent streams.
    pub fn with_subsequence(seed: u64, subsequence: u64) -> Self {
        Self { seed, subsequence, position: 0, children: 0 }
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The subsequence.
    pub fn subsequence(&self) -> u64 {
        self.subsequence
    }

    /// The position of the next element: any `u64`, or 2^64 once the last has been drawn.
    pub fn position(&self) -> u128 {
        self.position
    }

    /// Moves to `position`.
    pub fn set_position(&mut self, position: u128) -> Result<()> {
        self.position = end_of(0, position)?;
        Ok(())
    }

    /// Skips `count` elements.
    pub fn advance(&mut self, count: u128) -> Result<()> {
        self.position = end_of(self.position, count)?;
        Ok(())
    }

    /// `count` new generators, independent of this one, of each other and of earlier children.
    /// The position neither matters nor moves.
    pub fn spawn(&mut self, count: usize) -> Result<Vec<Self>> {
        let end = self.children.checked_add(count as u64).ok_or(Error::TooManyChildren)?;
        let mut children = try_with_capacity(count)?;
        children.extend((self.children..end).map(|child| {
            let (seed, subsequence) = seeds::spawn(self.seed, self.subsequence, child);
            Self::with_subsequence(seed, subsequence)
        }));
        self.children = end;
        Ok(children)
    }

    /// Gives `make` the address of the next `count` elements, and moves past them if it succeeds.
    ///
    /// The other methods are this with a device's `fill`; use it to choose the [`Cpu`] or the
    /// [`Device`], or to pass an address to a kernel of your own.
    pub fn draw<R>(&mut self, count: u64, make: impl FnOnce(Address) -> Result<R>) -> Result<R> {
        let end = end_of(self.position, count.into())?;
        // Only an empty draw can start at 2^64, and it never looks at the position.
        let position = self.position as u64;
        let made = make(Address { seed: self.seed, subsequence: self.subsequence, position })?;
        self.position = end;
        Ok(made)
    }

    /// One value.
    #[inline]
    pub fn sample<T: Element>(&mut self, distribution: impl Sampler<T>) -> Result<T> {
        self.draw(1, |address| Ok(Cpu::new().sample(address, distribution)))
    }

    /// Fills a slice on the CPU.
    pub fn fill<T: Element>(&mut self, distribution: impl Sampler<T>, out: &mut [T]) -> Result<()> {
        self.draw(out.len() as u64, |address| Cpu::new().fill(address, distribution, out))
    }

    /// `len` values, made on the CPU.
    pub fn vec<T: Element>(&mut self, distribution: impl Sampler<T>, len: usize) -> Result<Vec<T>> {
        self.draw(len as u64, |address| Cpu::new().vec(address, distribution, len))
    }

    /// `len` values of a sampler that is chosen at run time, made on the CPU.
    pub fn vec_of<T: Element>(&mut self, sampler: &dyn AnySampler, len: usize) -> Result<Vec<T>> {
        sampler.ensure_makes(T::DTYPE)?;
        let (mut values, layout) =
            (try_with_capacity::<T>(len)?, Layout::contiguous(len as u64, size_of::<T>()));
        // SAFETY: there is room for `len` values, and the fill writes them all.
        unsafe {
            let out = values.as_mut_ptr() as u64;
            self.draw(sampler.span(len as u64), |address| {
                sampler.fill_raw(&Device::default(), address, out, &layout)
            })?;
            values.set_len(len);
        }
        Ok(values)
    }

    /// Fills a slice on the CPU from such a sampler.
    pub fn fill_of<T: Element>(&mut self, sampler: &dyn AnySampler, out: &mut [T]) -> Result<()> {
        sampler.ensure_makes(T::DTYPE)?;
        let layout = Layout::contiguous(out.len() as u64, size_of::<T>());
        // SAFETY: the layout is the slice's.
        self.draw(sampler.span(layout.len()), |address| unsafe {
            sampler.fill_raw(&Device::default(), address, out.as_mut_ptr() as u64, &layout)
        })
    }

    /// Fills a cudarc slice or view from such a sampler. The work is queued on the GPU's stream.
    pub fn fill_cuda_of<T: Element>(
        &mut self,
        gpu: &Gpu,
        sampler: &dyn AnySampler,
        out: &mut impl DevicePtrMut<T>,
    ) -> Result<()> {
        sampler.ensure_makes(T::DTYPE)?;
        let device = Device::Cuda(gpu.clone());
        // SAFETY: the address and the layout are the slice's.
        gpu.write_slice(out, |out, layout| unsafe {
            self.draw(sampler.span(layout.len()), |address| {
                sampler.fill_raw(&device, address, out, layout)
            })
        })
    }

    /// Puts the items in the order of the next [`Permutation`].
    pub fn shuffle<T: Clone>(&mut self, items: &mut [T]) -> Result<()> {
        let order: Vec<i64> =
            self.vec_of(&Permutation::<i64>::new(items.len() as u64)?, items.len())?;
        let shuffled: Vec<_> =
            order.into_iter().map(|index| items[index as usize].clone()).collect();
        items.iter_mut().zip(shuffled).for_each(|(slot, item)| *slot = item);
        Ok(())
    }

    /// Fills a cudarc slice or view. The work is queued on the GPU's stream, and not waited for.
    pub fn fill_cuda<T: Element>(
        &mut self,
        gpu: &Gpu,
        distribution: impl Sampler<T>,
        out: &mut impl DevicePtrMut<T>,
    ) -> Result<()> {
        self.draw(out.len() as u64, |address| gpu.fill(address, distribution, out))
    }

    /// `len` values in new GPU memory. The work is queued on the GPU's stream, and not waited for.
    pub fn cuda_slice<T: Element>(
        &mut self,
        gpu: &Gpu,
        distribution: impl Sampler<T>,
        len: usize,
    ) -> Result<CudaSlice<T>> {
        self.draw(len as u64, |address| {
            // SAFETY: the fill writes every element before the slice is returned.
            let mut out = unsafe { gpu.allocate(len) }?;
            gpu.fill(address, distribution, &mut out)?;
            Ok(out)
        })
    }
}
