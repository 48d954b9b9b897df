//! Boxes of arrays that are too large for one device.

use std::marker::PhantomData;
use std::ops::{Deref, Range};

use crate::catalog::{AnySampler, Typed};
use crate::generator::end_of;
use crate::places::Places;
use crate::{Array, Device, Dtype, Element, Error, Layout, Result, Sampler};

/// A box of a larger array. It gets the values that a fill of the whole would put there, at the
/// cost of the box, and the generator moves past the whole.
///
/// ```
/// use isorand::{Generator, Shard, distributions::StandardNormal};
///
/// let whole: Vec<f32> = Generator::new(7).vec(StandardNormal, 4 * 6)?;
///
/// let (mut rng, corner) = (Generator::new(7), Shard::new(&[4, 6], &[2..4, 4..6])?);
/// let values: Vec<f32> = rng.vec_of(&corner.of::<f32>(StandardNormal), 4)?;
/// assert_eq!(values, [whole[16], whole[17], whole[22], whole[23]]);
/// assert_eq!(rng.position(), 24);
/// # Ok::<(), isorand::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shard {
    axes: Vec<Cut>,
    whole_len: u64,
    /// The first element's position in the whole, and the way to the others'.
    first: u64,
    steps: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cut {
    whole: u64,
    start: u64,
    step: u64,
    len: u64,
}

impl Shard {
    /// Takes the whole array's shape, and a range for each of its axes.
    pub fn new(whole: &[u64], ranges: &[Range<u64>]) -> Result<Self> {
        Self::with_steps(whole, ranges, &vec![1; ranges.len()])
    }

    /// The same, with only every so many indices of each range.
    pub fn with_steps(whole: &[u64], ranges: &[Range<u64>], steps: &[u64]) -> Result<Self> {
        let refusal = |reason: String| Err(Error::Argument(reason));
        if ranges.len() != whole.len() || steps.len() != whole.len() || steps.contains(&0) {
            return refusal(format!(
                "a shard of {whole:?} needs a range and a step above 0 for each axis"
            ));
        }
        if whole
            .iter()
            .try_fold(1i64, |len, &own| len.checked_mul(own.max(1).try_into().ok()?))
            .is_none()
        {
            return refusal(format!("an array of shape {whole:?} has 2^63 elements or more"));
        }
        let mut axes = Vec::new();
        for ((&whole, range), &step) in whole.iter().zip(ranges).zip(steps) {
            if range.start > range.end || range.end > whole {
                return refusal(format!("{range:?} is not a range of an axis of length {whole}"));
            }
            let len = (range.end - range.start).div_ceil(step);
            axes.push(Cut { whole, start: range.start, step: if len > 1 { step } else { 1 }, len });
        }
        let (mut first, mut whole_len, mut strides) = (0, 1, Vec::new());
        for cut in axes.iter().rev() {
            strides.push((cut.len, (cut.step * whole_len) as i64));
            (first, whole_len) =
                (first + cut.start.min(cut.whole.max(1) - 1) * whole_len, whole_len * cut.whole);
        }
        Ok(Self { axes, whole_len, first, steps: Layout::merged(strides.into_iter().rev(), 1)? })
    }

    /// The box's length on each axis.
    pub fn shape(&self) -> Vec<u64> {
        self.axes.iter().map(|cut| cut.len).collect()
    }

    /// A sampler of the box, for a fill of as many values as it has.
    pub fn of<T: Element>(&self, distribution: impl Sampler<T>) -> impl AnySampler {
        Sharded { shard: self, sampler: Box::new(Typed(distribution, PhantomData)) }
    }

    /// The same from a sampler that is chosen at run time, with any parameters broadcast to the box.
    pub fn of_any<'a>(&'a self, sampler: &'a dyn AnySampler) -> impl AnySampler {
        Sharded { shard: self, sampler }
    }

    /// Cuts an array of parameters down to the box, on each axis that is as long as the whole's.
    pub fn cut<'a>(&self, mut array: Array<'a>) -> Array<'a> {
        for ((len, stride), cut) in array.axes.iter_mut().rev().zip(self.axes.iter().rev()) {
            if *len == cut.whole {
                array.address = array.address.wrapping_add_signed(cut.start as i64 * *stride);
                (*len, *stride) = (cut.len, *stride * cut.step as i64);
            }
        }
        array
    }
}

struct Sharded<'a, S> {
    shard: &'a Shard,
    sampler: S,
}

impl<S: Deref<Target: AnySampler> + Send + Sync> AnySampler for Sharded<'_, S> {
    fn dtype(&self) -> Dtype {
        self.sampler.dtype()
    }

    fn is_divisible(&self) -> bool {
        false
    }

    fn is_elementwise(&self) -> bool {
        self.sampler.is_elementwise()
    }

    fn span(&self, _: u64) -> u64 {
        self.shard.whole_len
    }

    unsafe fn fill_places(
        &self,
        device: &Device,
        places: Places,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        let Shard { whole_len, first, ref steps, .. } = *self.shard;
        end_of(places.address.position.into(), whole_len.into())?;
        if layout.len() != steps.len() {
            return Err(Error::Layout("has not as many elements as the shard"));
        }
        if places.steps.is_some()
            || !(self.is_elementwise() || self.sampler.is_divisible())
            || self.sampler.row_len().is_some()
        {
            return Err(Error::NotElementwise);
        }
        let steps = Some(steps).filter(|steps| !steps.is_run(0, 1));
        let places = Places { address: places.address.offset(first), steps, ..places };
        // SAFETY: the caller's promise.
        unsafe { self.sampler.fill_places(device, places, out, layout) }
    }
}
