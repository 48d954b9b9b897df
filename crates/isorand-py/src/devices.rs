//! Devices, opened once a process.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use isorand::{Device, DeviceName, Gpu};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::OrRaise;

/// The device; a GPU on the stream with this handle, or else on its default stream.
pub fn open(py: Python, name: DeviceName, stream: Option<usize>) -> PyResult<Device> {
    // A short fill on the CPU would notice a lock.
    static CPU: PyOnceLock<Device> = PyOnceLock::new();
    if name == DeviceName::Cpu {
        return CPU.get_or_try_init(py, || name.open()).cloned().or_raise();
    }
    // Locked only while the GIL is held, so that a fork from Python never finds it locked.
    static OPENED: Mutex<BTreeMap<DeviceName, Device>> = Mutex::new(BTreeMap::new());
    let opened = || OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    let on_stream = |device: &Device| match (device, stream) {
        (Device::Cuda(gpu), Some(handle)) => Device::Cuda(on_stream(gpu, handle)),
        _ => device.clone(),
    };
    if let Some(device) = opened().get(&name) {
        return Ok(on_stream(device));
    }
    let device = py.detach(|| name.open()).or_raise()?;
    Ok(on_stream(opened().entry(name).or_insert(device)))
}

pub fn on_stream(gpu: &Gpu, handle: usize) -> Gpu {
    // SAFETY: as in every CUDA library for Python, whoever passes a handle vouches for it.
    unsafe { gpu.on_raw_stream(handle as _) }
}

/// The device that users spell so, if it can be opened.
pub fn usable(py: Python, name: &str) -> PyResult<DeviceName> {
    let name = name.parse().or_raise()?;
    open(py, name, None).map(|_| name)
}

/// Waits for a GPU's stream.
pub fn wait(device: &Device) -> isorand::Result<()> {
    let Device::Cuda(gpu) = device else { return Ok(()) };
    let _context = gpu.enter()?;
    Ok(gpu.stream().synchronize()?)
}
