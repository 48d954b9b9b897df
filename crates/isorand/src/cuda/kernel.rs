//! Loading and launching the embedded kernels.

use std::ptr::{self, null_mut};
use std::sync::OnceLock;

use cudarc::driver::{result, sys};
use isorand_core::launch::THREADS;

use super::Gpu;
use crate::Result;

/// The kernel in `ptx/<name>.ptx`, to be kept in a `static`.
macro_rules! kernel {
    ($name:expr) => {
        $crate::cuda::Kernel::new(
            concat!($name, "\0"),
            concat!(
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/ptx/", $name, ".ptx")),
                "\0"
            ),
        )
    };
}
pub(crate) use kernel;

/// A kernel that the driver compiles on its first use.
#[derive(Debug)]
pub struct Kernel {
    name: &'static str,
    ptx: &'static str,
    is_switched_on: bool,
    /// A `CUkernel`. Unlike a module's function it belongs to no context, so one serves all GPUs.
    handle: OnceLock<usize>,
}

impl Kernel {
    /// Both texts end in a NUL.
    pub(crate) const fn new(name: &'static str, ptx: &'static str) -> Self {
        Self { name, ptx, is_switched_on: false, handle: OnceLock::new() }
    }

    /// Its other form, for which the kernels' `is_switched_on` is true.
    pub(crate) const fn switched_on(mut self) -> Self {
        self.is_switched_on = true;
        self
    }

    fn function(&self) -> Result<sys::CUfunction> {
        if let Some(&handle) = self.handle.get() {
            return Ok(handle as _);
        }
        let (mut library, mut kernel) = (null_mut(), null_mut());
        let switched = self.is_switched_on.then(|| self.ptx.replace(",0b0;", ",0b1;"));
        // SAFETY: both texts end in a NUL, and with no options the driver keeps a copy of the code.
        unsafe {
            let ptx = switched.as_deref().unwrap_or(self.ptx).as_ptr().cast();
            sys::cuLibraryLoadData(
                &mut library,
                ptx,
                null_mut(),
                null_mut(),
                0,
                null_mut(),
                null_mut(),
                0,
            )
            .result()?;
            sys::cuLibraryGetKernel(&mut kernel, library, self.name.as_ptr().cast()).result()?;
        }
        Ok(*self.handle.get_or_init(|| kernel as usize) as _)
    }
}

impl Gpu {
    /// The grid for `blocks` thread blocks' worth of work, or the largest allowed.
    pub(super) fn grid(&self, blocks: u64) -> u32 {
        blocks.min(self.grid_limit.get().into()).min(i32::MAX as u64) as u32
    }

    /// The grid for one thread an item; these kernels loop if they get fewer.
    pub(crate) fn grid_for_items(&self, items: u64) -> u32 {
        self.grid(items.div_ceil(THREADS.into()))
    }

    /// Shared memory and the L1 cache are one store, and by default the driver gives nearly all of
    /// it to the first, so that a table's reads would go to L2.
    pub(crate) fn leave_room_for_cache(&self, kernel: &Kernel) -> Result<()> {
        const SHARED_PERCENT: i32 = 57;
        let share = sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT;
        let (kernel, device) = (kernel.function()?.cast(), self.stream.context().cu_device());
        // SAFETY: the handle is a `CUkernel`, and stays loaded.
        Ok(unsafe { sys::cuKernelSetAttribute(share, SHARED_PERCENT, kernel, device) }.result()?)
    }

    /// Queues a kernel. The context must be current.
    ///
    /// # Safety
    ///
    /// `args` must be the kernel's argument type, with addresses valid for the lengths in it.
    pub(crate) unsafe fn launch<A>(&self, kernel: &Kernel, grid: u32, args: &A) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.launch_rows(kernel, [grid, 1], args) }
    }

    /// The same with several rows of thread blocks.
    pub(super) unsafe fn launch_rows<A>(
        &self,
        kernel: &Kernel,
        [grid, rows]: [u32; 2],
        args: &A,
    ) -> Result<()> {
        if grid == 0 {
            return Ok(());
        }
        let (function, stream) = (kernel.function()?, self.stream.cu_stream());
        let mut parameters = [ptr::from_ref(args).cast_mut().cast()];
        // SAFETY: the caller's promise; the driver copies the argument before it returns.
        unsafe {
            result::launch_kernel(
                function,
                (grid, rows, 1),
                (THREADS, 1, 1),
                0,
                stream,
                &mut parameters,
            )?;
        }
        Ok(())
    }
}
