//! A CPU or a GPU, chosen at run time.

use std::fmt;
use std::str::FromStr;

use crate::{Address, Cpu, Element, Error, Gpu, Result, Sampler};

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
