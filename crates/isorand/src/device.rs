//! A CPU or a GPU, chosen at run time.

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

use crate::cuda::{Current, staged_len};
use crate::{Address, Cpu, Element, Error, Gpu, Layout, Result, Sampler};

/// Writes the next values of a stream to consecutive memory, given its address and how many.
pub(crate) type MakeNext<'a> = &'a mut dyn FnMut(u64, u64) -> Result<()>;

/// Where values are made. The choice changes no bit.
#[derive(Clone, Debug)]
pub enum Device {
    /// This machine's processor.
    Cpu(Cpu),
    /// A stream of a CUDA GPU.
    Cuda(Gpu),
}

impl Default for Device {
    fn default() -> Self {
        Self::Cpu(Cpu::new())
    }
}

impl Device {
    /// Fills host memory with the values from `address` on; a GPU's are copied back.
    pub fn fill<T: Element>(
        &self,
        address: Address,
        distribution: impl Sampler<T>,
        out: &mut [T],
    ) -> Result<()> {
        match self {
            Self::Cpu(cpu) => cpu.fill(address, distribution, out),
            Self::Cuda(gpu) => gpu.fill_host(address, distribution, out),
        }
    }

    /// Makes a GPU's context current for as long as the guard lives, and refuses graph capture.
    pub(crate) fn begin(&self) -> Result<Option<Current>> {
        let Self::Cuda(gpu) = self else { return Ok(None) };
        let context = gpu.enter()?;
        gpu.refuse_capture().map(|()| Some(context))
    }

    /// Has `make` fill host memory with elements of `size` bytes. A GPU makes whole parts of `part`
    /// elements in its own memory, and they are copied back.
    pub(crate) fn write_host(
        &self,
        out: &mut [u8],
        (size, part): (usize, u64),
        make: MakeNext,
    ) -> Result<()> {
        let _context = self.begin()?;
        match self {
            Self::Cuda(gpu) if !out.is_empty() => gpu.write_host(out, (size, part), make),
            _ => make(out.as_mut_ptr() as u64, (out.len() / size) as u64),
        }
    }

    /// Has `make` fill an array in the device's own memory. Unless its elements are consecutive,
    /// they are made elsewhere, in parts if `is_divisible`, and then put in place.
    ///
    /// # Safety
    ///
    /// `out` and `layout` must describe elements of `size` bytes that the device may write and that
    /// nothing else uses until the work is done.
    pub(crate) unsafe fn write_in_order(
        &self,
        (out, layout): (u64, &Layout),
        size: usize,
        is_divisible: bool,
        make: MakeNext,
    ) -> Result<()> {
        let _context = self.begin()?;
        let part = if is_divisible { 1 } else { layout.len() };
        let Some(limit) = NonZeroU64::new(staged_len(layout.len(), (size, part))) else {
            return Ok(());
        };
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                _ if layout.is_run(out, size) => make(out, layout.len()),
                Self::Cpu(_) => crate::cpu::write_strided((out, layout), size, limit, make),
                Self::Cuda(gpu) => gpu.write_strided((out, layout), size, limit, make),
            }
        }
    }

    /// Copies values from the host to `out`.
    ///
    /// # Safety
    ///
    /// It must be room for them in the device's own memory, and a GPU's context must be current.
    pub(crate) unsafe fn copy_in<T: Element>(&self, values: &[T], out: u64) -> Result<()> {
        // SAFETY: the caller's promise. The driver has read pageable memory by the time it returns.
        unsafe {
            match self {
                Self::Cpu(_) => (out as *mut T).copy_from(values.as_ptr(), values.len()),
                Self::Cuda(gpu) => cudarc::driver::result::memcpy_htod_async(
                    out,
                    values,
                    gpu.stream().cu_stream(),
                )?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu(cpu) => cpu.fmt(f),
            Self::Cuda(gpu) => gpu.info().fmt(f),
        }
    }
}

/// A device as users spell it: `cpu`, `cuda` or `cuda:N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeviceName {
    /// `cpu`.
    Cpu,
    /// `cuda:N`; plain `cuda` is `cuda:0`.
    Cuda(usize),
}

impl DeviceName {
    /// The device. A GPU that is not usable is an error, never the CPU.
    pub fn open(self) -> Result<Device> {
        match self {
            Self::Cpu => Cpu::from_env().map(Device::Cpu),
            Self::Cuda(ordinal) => Gpu::new(ordinal).map(Device::Cuda),
        }
    }
}

impl FromStr for DeviceName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_ascii_lowercase();
        let name = match lower.split_once(':').unwrap_or((&lower, "0")) {
            ("cpu", "0") => Some(Self::Cpu),
            ("cuda" | "gpu", ordinal) => ordinal.parse().ok().map(Self::Cuda),
            _ => None,
        };
        name.ok_or_else(|| Error::unknown("device", text, ["cpu", "cuda", "cuda:N"]))
    }
}

impl fmt::Display for DeviceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu => write!(f, "cpu"),
            Self::Cuda(ordinal) => write!(f, "cuda:{ordinal}"),
        }
    }
}
