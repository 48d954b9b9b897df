//! Large NumPy arrays that lie wholly in huge pages.
//!
//! NumPy asks Linux for huge pages, but an array's ends fall short of them and take hundreds of
//! faults. This pads and aligns what NumPy's own allocator gives, as a [handler] that the array keeps.
//!
//! [handler]: https://numpy.org/doc/stable/reference/c-api/data_memory.html

use std::ffi::{CStr, c_void};
use std::{mem, ptr};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyCapsule;

const HUGE_PAGE: usize = 2 << 20;
/// glibc recycles smaller blocks, which then take no faults at all.
const LEAST_BYTES: usize = 32 << 20;
const CAPSULE_NAME: &CStr = c"mem_handler";

/// Runs `allocate`, which makes one array of so many bytes.
#[inline]
pub fn around<R>(py: Python, bytes: usize, allocate: impl FnOnce() -> PyResult<R>) -> PyResult<R> {
    static HANDLERS: PyOnceLock<Handlers> = PyOnceLock::new();
    if bytes < LEAST_BYTES {
        return allocate();
    }
    let handlers = HANDLERS.get_or_try_init(py, || Handlers::new(py))?;
    let former = handlers.switch_to(handlers.aligned.bind(py))?;
    // A program that has set a handler of its own gets that one.
    if !former.is(&handlers.default) {
        handlers.switch_to(&former)?;
    }
    let array = allocate();
    handlers.switch_to(&former).and(array)
}

struct Handlers {
    default: Py<PyAny>,
    aligned: Py<PyAny>,
    set: SetHandler,
}

type SetHandler = unsafe extern "C" fn(*mut PyObject) -> *mut PyObject;

impl Handlers {
    fn new(py: Python) -> PyResult<Self> {
        // Places in NumPy's table of its C API, which the `numpy` crate does not wrap.
        const SET_HANDLER: usize = 304;
        const DEFAULT_HANDLER: usize = 306;
        let api = numpy::get_array_module(py)?.getattr("_ARRAY_API")?.cast_into::<PyCapsule>()?;
        let table = api.pointer_checked(None)?.cast::<*const c_void>();
        // SAFETY: NumPy has had both since 1.22, and never unloads them.
        unsafe {
            let set = mem::transmute::<*const c_void, SetHandler>(table.add(SET_HANDLER).read());
            let default = table.add(DEFAULT_HANDLER).read().cast::<*mut PyObject>().read();
            let default = Bound::from_borrowed_ptr(py, default).cast_into::<PyCapsule>()?;
            let context: Inner = default.pointer_checked(Some(CAPSULE_NAME))?.cast().as_ref();
            let mut name = [0; _];
            name[..7].copy_from_slice(b"isorand");
            let own =
                Box::new(Handler { name, version: 1, context, malloc, calloc, realloc, free });
            let aligned =
                ffi::PyCapsule_New(Box::into_raw(own).cast(), CAPSULE_NAME.as_ptr(), None);
            let aligned = Bound::from_owned_ptr_or_err(py, aligned)?.unbind();
            Ok(Self { default: default.into_any().unbind(), aligned, set })
        }
    }

    /// Returns the handler that this thread had.
    fn switch_to<'py>(&self, handler: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        // SAFETY: it is a handler's capsule, and NumPy returns a new reference or an exception.
        unsafe { Bound::from_owned_ptr_or_err(handler.py(), (self.set)(handler.as_ptr())) }
    }
}

/// NumPy's `PyDataMem_Handler`.
#[repr(C)]
struct Handler<Context> {
    name: [u8; 127],
    version: u8,
    context: Context,
    malloc: unsafe extern "C" fn(Context, usize) -> *mut u8,
    calloc: unsafe extern "C" fn(Context, usize, usize) -> *mut u8,
    realloc: unsafe extern "C" fn(Context, *mut u8, usize) -> *mut u8,
    free: unsafe extern "C" fn(Context, *mut u8, usize),
}

type Inner = &'static Handler<*mut c_void>;

/// What lies just before an array's data.
struct Header {
    block: *mut u8,
    bytes: usize,
}

/// Room for the header, and for the rest of a huge page at each end.
const PADDING: usize = size_of::<Header>() + 2 * HUGE_PAGE;

unsafe extern "C" fn malloc(inner: Inner, bytes: usize) -> *mut u8 {
    // SAFETY: the header and the data lie within the block.
    unsafe {
        let block = (inner.malloc)(inner.context, bytes.saturating_add(PADDING));
        if block.is_null() {
            return block;
        }
        let data =
            block.map_addr(|start| (start + size_of::<Header>()).next_multiple_of(HUGE_PAGE));
        data.cast::<Header>().sub(1).write(Header { block, bytes });
        data
    }
}

unsafe extern "C" fn calloc(inner: Inner, count: usize, size: usize) -> *mut u8 {
    // SAFETY: that many bytes have just been allocated.
    unsafe {
        let data = malloc(inner, count.saturating_mul(size));
        if !data.is_null() {
            data.write_bytes(0, count * size);
        }
        data
    }
}

unsafe extern "C" fn realloc(inner: Inner, former: *mut u8, bytes: usize) -> *mut u8 {
    // SAFETY: NumPy passes only null or what `malloc` returned.
    unsafe {
        let data = malloc(inner, bytes);
        if !data.is_null() && !former.is_null() {
            let kept = former.cast::<Header>().sub(1).read().bytes.min(bytes);
            ptr::copy_nonoverlapping(former, data, kept);
            free(inner, former, 0);
        }
        data
    }
}

unsafe extern "C" fn free(inner: Inner, data: *mut u8, _: usize) {
    if !data.is_null() {
        // SAFETY: NumPy passes only what `malloc` returned.
        unsafe {
            let Header { block, bytes } = data.cast::<Header>().sub(1).read();
            (inner.free)(inner.context, block, bytes + PADDING);
        }
    }
}
