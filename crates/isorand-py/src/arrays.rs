//! The samplers that make whole arrays or rows, from Python's arguments.

use isorand::arrays::*;
use isorand::catalog::AnySampler;
use isorand::{Array, Dtype, Error};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::OrRaise;
use crate::input::Description;

type Boxed = Box<dyn AnySampler>;

/// Each argument is a number or a float64 array in C order, but for weights: they are an object and
/// its description, and must outlive the sampler.
pub fn sampler(name: &str, arguments: &Bound<PyTuple>, dtype: Option<Dtype>) -> PyResult<Boxed> {
    let refusal = |dtype: Dtype, choices| {
        Err(Error::UnsupportedDtype {
            distribution: "this draw",
            dtype: dtype.to_string(),
            choices,
        })
        .or_raise()
    };
    match (matches!(name, "dirichlet" | "multivariate_normal"), dtype) {
        (true, None | Some(Dtype::F64)) => of_floats::<f64>(name, arguments),
        (true, Some(Dtype::F32)) => of_floats::<f32>(name, arguments),
        (true, Some(dtype)) => refusal(dtype, "f64, f32".into()),
        (false, None | Some(Dtype::I64)) => of_indices::<i64>(name, arguments),
        (false, Some(Dtype::I32)) => of_indices::<i32>(name, arguments),
        (false, Some(dtype)) => refusal(dtype, "i64, i32".into()),
    }
}

fn boxed(sampler: isorand::Result<impl AnySampler + 'static>) -> PyResult<Boxed> {
    Ok(Box::new(sampler.or_raise()?))
}

fn reals<'py>(all: &Bound<'py, PyTuple>, index: usize) -> PyResult<PyReadonlyArrayDyn<'py, f64>> {
    all.get_item(index)?.extract()
}

fn array(held: &Bound<PyAny>) -> PyResult<Array<'static>> {
    held.get_item(1)?.extract::<Description>()?.read()
}

/// Allows what NumPy allows float32 probabilities. They are then normalised exactly.
fn ensure_is_one(total: f64) -> PyResult<()> {
    match (total - 1.0).abs() <= f64::from(f32::EPSILON).sqrt() {
        true => Ok(()),
        false => Err(Error::Argument(format!("p must sum to 1, not {total}"))).or_raise(),
    }
}

fn of_floats<T: Float>(name: &str, arguments: &Bound<PyTuple>) -> PyResult<Boxed> {
    let first = reals(arguments, 0)?;
    match name {
        "dirichlet" => boxed(Dirichlet::<T>::new(first.as_slice()?)),
        _ => {
            let (covariance, tolerance) = (reals(arguments, 1)?, arguments.get_item(2)?.extract()?);
            boxed(MultivariateNormal::<T>::new(
                first.as_slice()?,
                covariance.as_slice()?,
                tolerance,
            ))
        }
    }
}

fn of_indices<T: Index>(name: &str, arguments: &Bound<PyTuple>) -> PyResult<Boxed> {
    let first = arguments.get_item(0)?;
    match name {
        "permutation" => boxed(Permutation::<T>::new(first.extract()?)),
        "poisson_table" => boxed(Weighted::<T>::poisson(first.extract()?)),
        "weighted" => {
            let weights = array(&first)?.to_reals().or_raise()?;
            let sampler = boxed(Weighted::<T>::new(&weights))?;
            ensure_is_one(weights.iter().sum()).map(|()| sampler)
        }
        "weighted_subset" => {
            let sampler = WeightedSubset::<T>::of(array(&first)?).or_raise()?;
            ensure_is_one(sampler.total())?;
            Ok(Box::new(sampler))
        }
        _ => {
            let (n, pvals) = (reals(arguments, 0)?, reals(arguments, 1)?);
            let width = pvals.shape().last().copied().unwrap_or(0);
            boxed(Multinomial::<T>::varying(n.as_slice()?, pvals.as_slice()?, width))
        }
    }
}
