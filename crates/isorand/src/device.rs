//! A CPU or a GPU, chosen at run time.

use std::fmt;
use std::str::FromStr;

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

    /// Has `make` fill an array in the device's own memory. Unless its elements are consecutive,
    /// they are made elsewhere, part by part, and then put in place.
    ///
    /// # Safety
    ///
    /// `out` and `layout` must describe values of `T` that the device may write and that nothing
    /// else uses until the work is done.
    pub(crate) unsafe fn write_in_order<T: Element>(
        &self,
        out: u64,
        layout: &Layout,
        make: MakeNext,
    ) -> Result<()> {
        let _context = match self {
            Self::Cpu(_) => None,
            Self::Cuda(gpu) => Some((gpu.enter()?, gpu.refuse_capture()?)),
        };
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                _ if layout.is_empty() => Ok(()),
                _ if layout.is_slice_of::<T>(out) => make(out, layout.len()),
                Self::Cpu(cpu) => cpu.write_strided(out as *mut T, layout, make),
                Self::Cuda(gpu) => gpu.write_strided::<T>(out, layout, make),
            }
        }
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
