//! Ties each distribution to its compiled kernels.

use isorand_core::Distribution;
use isorand_core::distributions::*;

use crate::cpu::Staged;
use crate::cuda::{FillKernels, Kernel, kernel};
use crate::{Address, DefaultFloatMode, Device, Element, Result};

/// Cells in the guide of counts of 4 and of 8 bytes. A GPU's cache serves a short guide sooner, but
/// wide counts leave it fewer warps to hide the searches that a long one spares.
const GUIDE_CELLS: [usize; 2] = [512, 2048];

/// A distribution that every device can draw `T` from.
pub trait Sampler<T: Element>:
    Distribution<T, Noise: Staged> + Parameterized + Send + Sync + 'static
{
    #[doc(hidden)]
    fn kernels() -> &'static FillKernels;

    /// Fills consecutive memory through a guide table, if it has one that is worth making.
    #[doc(hidden)]
    unsafe fn fill_guided(
        &self,
        _: &Device,
        _: Address,
        _out: u64,
        _len: u64,
    ) -> Option<Result<()>> {
        None
    }
}

macro_rules! samplers {
    ($($name:ident: $distribution:ty => $value:ident, $reach:ident $($cached:ident)?;)*) => {$(
        impl Sampler<$value> for $distribution {
            fn kernels() -> &'static FillKernels {
                static KERNELS: FillKernels = FillKernels {
                    contiguous: kernel!(concat!("fill_", stringify!($name))),
                    in_rows: kernel!(concat!("fill_", stringify!($name))).switched_on(),
                    general: kernel!(concat!("general_", stringify!($name))),
                    check: kernel!(concat!("check_", stringify!($name))),
                };
                &KERNELS
            }

            $(unsafe fn fill_guided(&self, device: &Device, address: Address, out: u64, len: u64) -> Option<Result<()>> {
                static KERNEL: Kernel = kernel!(concat!(stringify!($cached), "_", stringify!($name)));
                // Making a guide takes the host tens of microseconds.
                let least = if matches!(device, Device::Cpu(_)) { 1 << 12 } else { 1 << 22 };
                let _mode = (len >= least).then(DefaultFloatMode::enter)?;
                self.is_worth_a_guide().then(|| {
                    let mut guide = vec![0; GUIDE_CELLS[size_of::<$value>() / 8]];
                    self.make_guide(&mut guide);
                    // SAFETY: the caller's promise, and the kernel is this distribution's.
                    unsafe { fill_through::<$value, _>(device, &KERNEL, (*self, &guide), address, (out, len)) }
                })
            })?
        }
    )*};
}

isorand_core::for_each_sampler!(samplers);

/// # Safety
///
/// `out` must be aligned room for `len` values that `device` may write, the kernel must be that of
/// `Cached<D>`, and the distribution must read only the device's memory.
pub(crate) unsafe fn fill_through<T: Element, D: Inverted<T, Noise: Staged> + Sync>(
    device: &Device,
    kernel: &Kernel,
    (distribution, guide): (D, &[u64]),
    address: Address,
    (out, len): (u64, u64),
) -> Result<()> {
    let guide = device.reach(guide)?;
    // SAFETY: the caller's promise; the guide lives until the work is done.
    unsafe {
        let cached = Cached::new(distribution, guide.span());
        match device {
            Device::Cpu(cpu) => cpu.fill_contiguous(address, cached, out as *mut T, len as usize),
            Device::Cuda(gpu) => {
                gpu.leave_room_for_cache(kernel)?;
                gpu.fill_contiguous(kernel, address, cached, (out, len))?;
            }
        }
    }
    Ok(())
}
