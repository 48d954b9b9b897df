//! The `--device` option.

use std::str::FromStr;

use anyhow::{Result, anyhow};
use isorand::{Device, DeviceName, Gpu};

use crate::console::note;

#[derive(Clone, Copy)]
pub enum Choice {
    Auto,
    Named(DeviceName),
}

impl FromStr for Choice {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        text.parse().map(Self::Named).map_err(|_| anyhow!("choose from auto, cpu, cuda, cuda:N"))
    }
}

/// A device, and what to tell the user about the choice once the rest of the input has proved good.
pub struct Chosen {
    pub device: Device,
    notice: Option<String>,
}

impl Choice {
    pub fn open(self) -> Result<Chosen> {
        let Self::Named(name) = self else {
            let (device, reason) = match Gpu::new(0) {
                Ok(gpu) => (Device::Cuda(gpu), String::new()),
                Err(reason) => (DeviceName::Cpu.open()?, format!("; {reason}")),
            };
            return Ok(Chosen { notice: Some(format!("device: {device}{reason}")), device });
        };
        Ok(Chosen { device: name.open()?, notice: None })
    }
}

impl Chosen {
    pub fn announce(&self) {
        if let Some(notice) = &self.notice {
            note!("{notice}");
        }
    }
}
