//! Dtypes, between Python's many spellings and the crate's one.

use isorand::{DefaultFloatMode, Dtype};
use numpy::PyArrayDescr;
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
    let dtype = match spelling.extract::<&str>().map(str::parse) {
        Ok(Ok(dtype)) => dtype,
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

pub fn to_numpy(py: Python<'_>, dtype: Dtype) -> Bound<'_, PyArrayDescr> {
    match dtype {
        Dtype::U32 => numpy::dtype::<u32>(py),
        Dtype::U64 => numpy::dtype::<u64>(py),
        Dtype::F32 => numpy::dtype::<f32>(py),
        Dtype::F64 => numpy::dtype::<f64>(py),
    }
}

/// The value in the low end of `bits`, as a Python `int` or `float`.
pub fn scalar(py: Python<'_>, dtype: Dtype, bits: u64) -> PyResult<Bound<'_, PyAny>> {
    let _mode = DefaultFloatMode::enter();
    Ok(match dtype {
        Dtype::U32 | Dtype::U64 => bits.into_pyobject(py)?.into_any(),
        Dtype::F32 => f32::from_bits(bits as u32).into_pyobject(py)?.into_any(),
        Dtype::F64 => f64::from_bits(bits).into_pyobject(py)?.into_any(),
    })
}
