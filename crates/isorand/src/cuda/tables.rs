//! Tables that kernels read, each copied to a GPU once and kept there.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Mutex, PoisonError};

use cudarc::driver::result::{self, stream};
use cudarc::driver::sys;

use super::Gpu;
use super::context::despite_capture;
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
        let key = (context_number()?, table);
        if let Some(&address) = addresses().get(&key) {
            return Ok(address);
        }
        let address = copy_to_keep(&make())?;
        Ok(*addresses().entry(key).or_insert(address))
    }
}

/// Words on the host, with a copy on each GPU that has asked for them.
#[derive(Debug)]
pub(crate) struct Resident {
    words: Vec<u64>,
    /// By the context's number.
    copies: Mutex<BTreeMap<u64, (Gpu, u64)>>,
}

impl Resident {
    pub fn new(words: Vec<u64>) -> Self {
        Self { words, copies: Mutex::default() }
    }

    pub fn on_host(&self) -> &[u64] {
        &self.words
    }

    /// The copy's address. The GPU's context must be current.
    pub fn on(&self, gpu: &Gpu) -> Result<u64> {
        let mut copies = self.copies.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match copies.entry(context_number()?) {
            Entry::Occupied(copy) => copy.get().1,
            Entry::Vacant(room) => room.insert((gpu.clone(), copy_to_keep(&self.words)?)).1,
        })
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        for (&number, (gpu, address)) in
            self.copies.get_mut().unwrap_or_else(PoisonError::into_inner).iter()
        {
            let Ok(_context) = gpu.enter() else { continue };
            if context_number() == Ok(number) {
                // SAFETY: this free waits for the work that reads it, and no graph holds any.
                let _ = despite_capture(|| unsafe { result::free_sync(*address) });
            }
        }
    }
}

/// That of the current context. One that is destroyed and made again loses its memory and keeps its
/// handle, but gets a new number.
pub(super) fn context_number() -> Result<u64> {
    let mut number = 0;
    // SAFETY: writes one integer; null stands for the current context.
    unsafe { sys::cuCtxGetId(std::ptr::null_mut(), &mut number) }.result()?;
    Ok(number)
}

/// Copies rows to new memory in the current context, where every stream can read them at once.
fn copy_to_keep<T>(rows: &[T]) -> Result<u64> {
    let bytes = size_of_val(rows);
    // SAFETY: the memory has room for the rows, which outlive the copy. That goes on a stream of its
    // own, so that it waits for none of the caller's work.
    unsafe {
        let address =
            result::malloc_sync(bytes).map_err(|error| Error::allocating(error, bytes as u128))?;
        let own = stream::create(stream::StreamKind::NonBlocking)?;
        let copied = result::memcpy_htod_async(address, rows, own);
        copied.and(stream::synchronize(own)).and(stream::destroy(own))?;
        Ok(address)
    }
}
