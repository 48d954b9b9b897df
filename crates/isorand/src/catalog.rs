//! The samplers by name, for callers that pick one at run time or have arrays of parameters.
//!
//! ```
//! use isorand::{Array, Dtype, Generator, catalog};
//!
//! let normal = catalog::find("normal", Some(Dtype::F32))?;
//! let heights: Vec<f32> = Generator::new(1).vec_of(&*normal.build(&[170.0, 8.0])?, 6)?;
//!
//! let means = Array::from(&[170.0f32, 0.0, -5.0][..]);
//! let two_rows = normal.broadcast(vec![means.into(), 8.0.into()], &[2, 3], true)?;
//! assert_eq!(Generator::new(1).vec_of::<f32>(&*two_rows, 6)?[3], heights[3]);
//! # Ok::<(), isorand::Error>(())
//! ```

use std::marker::PhantomData;
use std::sync::LazyLock;

use isorand_core::distributions::*;
use isorand_core::engines::serial::AnySerial;
use rustc_hash::FxHashMap;

pub use crate::any_sampler::AnySampler;
use crate::error::list;
use crate::places::Places;
use crate::varying::Varying;
use crate::{
    Address, Cpu, DefaultFloatMode, Device, Dtype, Element, Error, Layout, Result, Sampler, Value,
};

type Broadcast = for<'a> fn(Vec<Value<'a>>, &[u64], bool) -> Result<Box<dyn AnySampler + 'a>>;

/// A distribution in one dtype, before its parameters are known.
#[derive(Debug)]
pub struct Entry {
    /// The name of its method in Python and of its subcommand.
    pub name: &'static str,
    /// What it is, in one line.
    pub about: &'static str,
    /// Its parameters, in order.
    pub parameters: &'static [Parameter],
    /// Whether they are all integers.
    pub is_whole: bool,
    /// The type of its values.
    pub dtype: Dtype,
    build: fn(&[Given]) -> Result<Box<dyn AnySampler>>,
    broadcast: Broadcast,
}

macro_rules! entries {
    ($($name:ident: $distribution:ty => $value:ident, $reach:ident $($cached:ident)?;)*) => {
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
    static BY_NAME: LazyLock<FxHashMap<&str, &[Entry]>> =
        LazyLock::new(|| distributions().map(|forms| (forms[0].name, forms)).collect());
    let unknown =
        || Error::unknown("distribution", name, distributions().map(|forms| forms[0].name));
    let forms = *BY_NAME.get(name).ok_or_else(unknown)?;
    let Some(dtype) = dtype else { return Ok(&forms[0]) };
    forms.iter().find(|entry| entry.dtype == dtype).ok_or_else(|| Error::UnsupportedDtype {
        distribution: forms[0].name,
        dtype: dtype.to_string(),
        choices: list(forms.iter().map(|entry| entry.dtype)),
    })
}

impl Entry {
    const fn of<T: Element, D: Sampler<T>>() -> Self {
        Self {
            name: D::NAME,
            about: D::ABOUT,
            parameters: D::PARAMETERS,
            is_whole: D::Argument::IS_WHOLE,
            dtype: T::DTYPE,
            build: |values| {
                let (arguments, checked) = D::narrow(|index| values[index]);
                checked?;
                Ok(Box::new(Typed(D::prepare(arguments), PhantomData::<T>)))
            },
            broadcast: |values, shape, check| {
                Ok(Box::new(Varying::<T, D>::new(values, shape, check)?))
            },
        }
    }

    /// The sampler with one value for each of [`Self::parameters`].
    pub fn build(&self, values: &[f64]) -> Result<Box<dyn AnySampler>> {
        self.build_exactly(&values.iter().map(|&real| real.into()).collect::<Vec<_>>())
    }

    /// The same, where a value may be an integer that no `f64` holds.
    pub fn build_exactly(&self, values: &[Given]) -> Result<Box<dyn AnySampler>> {
        self.ensure_takes(values.len())?;
        let _mode = DefaultFloatMode::enter();
        (self.build)(values)
    }

    /// The sampler for one array of this shape, with parameters that broadcast to it as NumPy's do.
    /// An element gets the value that it would if its parameters were every element's.
    ///
    /// With `check`, a fill first looks at every parameter, and waits for a GPU that holds any.
    /// Without, an element with a bad one gets its dtype's [`Sentinel`].
    pub fn broadcast<'a>(
        &self,
        values: Vec<Value<'a>>,
        shape: &[u64],
        check: bool,
    ) -> Result<Box<dyn AnySampler + 'a>> {
        self.ensure_takes(values.len())?;
        (self.broadcast)(values, shape, check)
    }

    fn ensure_takes(&self, given: usize) -> Result<()> {
        match self.parameters.len() {
            expected if expected == given => Ok(()),
            expected => Err(Error::ParameterCount { distribution: self.name, expected, given }),
        }
    }
}

pub(crate) struct Typed<T, D>(pub D, pub PhantomData<T>);

impl<T: Element, D: Sampler<T>> AnySampler for Typed<T, D> {
    fn dtype(&self) -> Dtype {
        T::DTYPE
    }

    fn serial(&self) -> Option<AnySerial> {
        self.0.serial()
    }

    fn sample_bits(&self, address: Address) -> Result<u64> {
        let mut bytes = [0; 8];
        bytes[..size_of::<T>()]
            .copy_from_slice(bytemuck::bytes_of(&Cpu::new().sample(address, self.0)));
        Ok(u64::from_le_bytes(bytes))
    }

    fn is_elementwise(&self) -> bool {
        true
    }

    unsafe fn fill_places(
        &self,
        device: &Device,
        places: Places,
        out: u64,
        layout: &Layout,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match device {
                Device::Cpu(cpu) => cpu.fill_places(places, self.0, out as *mut T, layout),
                Device::Cuda(gpu) => gpu.fill_places::<T, D>(places, self.0, out, layout),
            }
        }
    }
}
