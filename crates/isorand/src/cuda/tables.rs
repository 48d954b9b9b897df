//! Tables that kernels read, each copied to a GPU once and kept there.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use cudarc::driver::result::{self, stream};
use cudarc::driver::sys;

use super::Gpu;
use crate::jumps::Stride;
use crate::{Error, Result};

/// What a table holds. There are few enough of these that none is ever freed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Table {
    Jumps { engine: &'static str, stride: Stride, blocks: u32 },
}

impl Gpu {
    /// The table's address. The context must be current.
    pub(super) fn table<T: Copy>(
        &self,
        table: Table,
        make: impl FnOnce() -> Vec<T>,
    ) -> Result<u64> {
        static ADDRESSES: Mutex<BTreeMap<(u64, Table), u64>> = Mutex::new(BTreeMap::new());
        let addresses = || ADDRESSES.lock().unwrap_or_else(PoisonError::into_inner);
        // A context that is reset loses its memory and keeps its handle, but gets a new number.
        let mut context = 0;
        // SAFETY: writes one integer; null stands for the current context.
        unsafe { sys::cuCtxGetId(std::ptr::null_mut(), &mut context) }.result()?;
        if let Some(&address) = addresses().get(&(context, table)) {
            return Ok(address);
        }

        let rows = make();
        let bytes = size_of_val(&rows[..]);
        // SAFETY: the memory has room for the rows, which outlive the copy. That goes on a stream
        // of its own, so that it waits for none of the caller's work.
        let address = unsafe {
            let address = result::malloc_sync(bytes)
                .map_err(|error| Error::allocating(error, bytes as u128))?;
            let own = stream::create(stream::StreamKind::NonBlocking)?;
            let copied = result::memcpy_htod_async(address, &rows, own);
            copied.and(stream::synchronize(own)).and(stream::destroy(own))?;
            address
        };
        Ok(*addresses().entry((context, table)).or_insert(address))
    }
}
