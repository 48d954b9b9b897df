//! Dtypes, between Python's many spellings and the crate's one.

use isorand::{DefaultFloatMode, Dtype};
use isorand_core::operand::{Encoding, Operand};
use numpy::PyArrayDescr;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

/// The dtype that `spelling` means. Answers are kept, since a look-up costs more than a small fill.
pub fn parse(spelling: &Bound<PyAny>) -> PyResult<Dtype> {
    static KNOWN: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let py = spelling.py();
    let known = KNOWN.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
    if let Ok(Some(index)) = known.get_item(spelling) {
        return Ok(Dtype::ALL[index.extract::<usize>()?]);
    }
    // To NumPy these two count bytes, not bits.
    let short = spelling.extract::<&str>().ok().filter(|text| !["i8", "u8"].contains(text));
    let dtype = match short.map(str::parse) {
        Some(Ok(dtype)) => dtype,
        _ => {
            let name = py.import("isorand._arguments")?.call_method1("dtype_name", (spelling,))?;
            named(name.extract()?)?
        }
    };
    // An unhashable spelling is simply looked up again next time.
    let _ = known.set_item(spelling, dtype as usize);
    Ok(dtype)
}

/// The dtype that NumPy calls `name`.
pub fn named(name: &str) -> PyResult<Dtype> {
    name.parse().map_err(|_| {
        let choices: Vec<_> = Dtype::ALL.iter().map(|dtype| dtype.numpy_name()).collect();
        PyTypeError::new_err(format!(
            "unsupported dtype {name}; isorand makes {}",
            choices.join(", ")
        ))
    })
}

pub fn to_numpy(py: Python<'_>, dtype: Dtype) -> PyResult<Bound<'_, PyArrayDescr>> {
    static KNOWN: [PyOnceLock<Py<PyArrayDescr>>; Dtype::ALL.len()] =
        [const { PyOnceLock::new() }; _];
    let look_up = || {
        // Importing it teaches NumPy the name.
        if dtype == Dtype::Bf16 && py.import("ml_dtypes").is_err() {
            return Err(PyTypeError::new_err(
                "NumPy has bfloat16 only through ml_dtypes: install that, or fill a tensor with out=",
            ));
        }
        PyArrayDescr::new(py, dtype.numpy_name()).map(Bound::unbind)
    };
    Ok(KNOWN[dtype as usize].get_or_try_init(py, look_up)?.bind(py).clone())
}

/// The value in the low end of `bits`, as a Python `bool`, `int` or `float`.
pub fn scalar(py: Python<'_>, dtype: Dtype, bits: u64) -> PyResult<Bound<'_, PyAny>> {
    let (encoding, size, _mode) =
        (dtype.encoding(), dtype.size() as u32, DefaultFloatMode::enter());
    let value = Operand { bits, encoding, size, is_array: 0, addend: 0 }.read(bits);
    match encoding {
        _ if dtype == Dtype::Bool => (bits != 0).into_bound_py_any(py),
        Encoding::Unsigned => bits.into_bound_py_any(py),
        Encoding::Signed => (value.whole as i64).into_bound_py_any(py),
        Encoding::Float | Encoding::Brain => value.real.into_bound_py_any(py),
    }
}
