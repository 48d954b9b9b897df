//! The samplers by name, for callers that pick one at run time.
//!
//! ```
//! use isorand::{Address, Device, Dtype, catalog};
//!
//! let sampler = catalog::find("normal", Some(Dtype::F32))?.build(&[10.0, 2.0])?;
//! let mut values = [0f32; 8];
//! sampler.fill_bytes(&Device::default(), Address::default(), bytemuck::cast_slice_mut(&mut values))?;
//! # Ok::<(), isorand::Error>(())
//! ```

use std::marker::PhantomData;

use isorand_core::distributions::*;
use isorand_core::engines::serial::AnySerial;

use crate::error::list;
use crate::layout::values_in;
use crate::{
    Address, Cpu, DefaultFloatMode, Device, Dtype, Element, Error, Layout, Result, Sampler,
};

/// A distribution in one dtype, before its parameters are known.
#[derive(Debug)]
pub struct Entry {
    /// The name of its method in Python and of its subcommand.
    pub name: &'static str,
    /// What it is, in one line.
    pub about: &'static str,
    /// Its parameters, in order.
    pub parameters: &'static [Parameter],
    /// The type of its values.
    pub dtype: Dtype,
    build: fn(&[f64]) -> Result<Box<dyn AnySampler>>,
}

macro_rules! entries {
    ($($name:ident: $distribution:ty => $value:ty,)*) => {
        /// Every sampler. A distribution's dtypes stand together, its default first.
        pub static ENTRIES: &[Entry] = &[$(Entry::of::<$value, $distribution>()),*];
    };
}

isorand_core::for_each_sampler!(entries);

/// The entries of each distribution in turn.
pub fn distributions() -> impl Iterator<Item = &'static [Entry]> {
    ENTRIES.chunk_by(|a, b| a.name == b.name)
}

/// The entry of this distribution in this dtype, or in its default dtype.
pub fn find(name: &str, dtype: Option<Dtype>) -> Result<&'static Entry> {
    let forms = distributions()
        .find(|forms| forms[0].name == name)
        .ok_or_else(|| Error::unknown("distribution", name, distributions().map(|f| f[0].name)))?;
    let Some(dtype) = dtype else { return Ok(&forms[0]) };
    forms.iter().find(|entry| entry.dtype == dtype).ok_or_else(|| Error::UnsupportedDtype {
        distribution: forms[0].name,
        dtype: dtype.to_string(),
        choices: list(forms.iter().map(|entry| entry.dtype)),
    })
}

impl Entry {
    const fn of<T: Element, D: Sampler<T> + Parameterized + 'static>() -> Self {
        Self {
            name: D::NAME,
            about: D::ABOUT,
            parameters: D::PARAMETERS,
            dtype: T::DTYPE,
            build: |values| Ok(Box::new(Typed(D::from_parameters(values)?, PhantomData::<T>))),
        }
    }

    /// The sampler with one value for each of [`Self::parameters`].
    pub fn build(&self, values: &[f64]) -> Result<Box<dyn AnySampler>> {
        let (expected, given) = (self.parameters.len(), values.len());
        if expected != given {
            return Err(Error::ParameterCount { distribution: self.name, expected, given });
        }
        let _mode = DefaultFloatMode::enter();
        (self.build)(values)
    }
}

/// A sampler whose type is known only at run time.
pub trait AnySampler: Send + Sync {
    /// The type of its values.
    fn dtype(&self) -> Dtype;

    #[doc(hidden)]
    fn serial(&self) -> Option<AnySerial>;

    /// The bits of the one value at `address`, in the low end of a word.
    fn sample_bits(&self, address: Address) -> u64;

    /// Fills host memory, which must be aligned whole values, with those from `address` on.
    fn fill_bytes(&self, device: &Device, address: Address, out: &mut [u8]) -> Result<()>;

    /// Fills an array in the device's own memory with the values from `address` on.
    ///
    /// # Safety
    ///
    /// `out` and `layout` must describe values of [`Self::dtype`] that `device` may write and
    /// that nothing else uses until the fill is done.
    unsafe fn fill_raw(
        &self,
        device: &Device,
        address: Address,
        out: u64,
        layout: &Layout,
    ) -> Result<()>;
}

struct Typed<T, D>(D, PhantomData<T>);

impl<T: Element, D: Sampler<T>> AnySampler for Typed<T, D> {
    fn dtype(&self) -> Dtype {
        T::DTYPE
    }

    fn serial(&self) -> Option<AnySerial> {
        self.0.serial()
    }

    fn sample_bits(&self, address: Address) -> u64 {
        let mut bytes = [0; 8];
        bytes[..size_of::<T>()]
            .copy_from_slice(bytemuck::bytes_of(&Cpu::new().sample(address, self.0)));
        u64::from_le_bytes(bytes)
    }

    fn fill_bytes(&self, device: &Device, address: Address, out: &mut [u8]) -> Result<()> {
        device.fill::<T>(address, self.0, values_in(out)?)
    }

    unsafe fn fill_raw(
        &self,
        device: &Device,
        address: Address,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match device {
                Device::Cpu(cpu) => cpu.fill_raw(address, self.0, out as *mut T, layout),
                Device::Cuda(gpu) => gpu.fill_raw::<T, D>(address, self.0, out, layout),
            }
        }
    }
}
