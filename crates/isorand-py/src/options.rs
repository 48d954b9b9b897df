//! A sampler's keywords, as the dict that its Python method has gathered them in. To spread them out
//! again would cost a third of a small draw.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

pub struct Options<'py> {
    pub dtype: Option<Bound<'py, PyAny>>,
    pub out: Option<Bound<'py, PyAny>>,
    pub stream: Option<Bound<'py, PyAny>>,
    pub check: bool,
}

impl<'py> Options<'py> {
    pub fn parse(method: &str, keywords: &Bound<'py, PyDict>) -> PyResult<Self> {
        let mut options = Self { dtype: None, out: None, stream: None, check: true };
        for (keyword, value) in keywords {
            let unless_none = |value: Bound<'py, PyAny>| (!value.is_none()).then_some(value);
            match keyword.cast::<PyString>()?.to_str()? {
                "dtype" => options.dtype = unless_none(value),
                "out" => options.out = unless_none(value),
                "stream" => options.stream = unless_none(value),
                "check" => options.check = value.extract()?,
                other => {
                    let message =
                        format!("{method}() got an unexpected keyword argument '{other}'");
                    return Err(PyTypeError::new_err(message));
                }
            }
        }
        Ok(options)
    }
}
