//! The samplers that make whole arrays or rows, from Python's arguments.

use std::sync::{Arc, Mutex, PoisonError};

use isorand::arrays::*;
use isorand::catalog::AnySampler;
use isorand::{Array, Dtype, Error};
use numpy::{PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use crate::errors::OrRaise;
use crate::input::Description;

type Shared = Arc<dyn AnySampler>;

/// Each argument is a number or a float64 array in C order, but for weights: they are an object and
/// its description, and must outlive the sampler.
pub fn sampler(name: &str, arguments: &Bound<PyTuple>, dtype: Option<Dtype>) -> PyResult<Shared> {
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

fn shared(sampler: isorand::Result<impl AnySampler + 'static>) -> PyResult<Shared> {
    Ok(Arc::new(sampler.or_raise()?))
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

fn of_floats<T: Float>(name: &str, arguments: &Bound<PyTuple>) -> PyResult<Shared> {
    let first = reals(arguments, 0)?;
    match name {
        "dirichlet" => shared(Dirichlet::<T>::new(first.as_slice()?)),
        _ => {
            let (covariance, tolerance) = (reals(arguments, 1)?, arguments.get_item(2)?.extract()?);
            multivariate_normal::<T>(first.as_slice()?, covariance.as_slice()?, tolerance)
        }
    }
}

/// Programs call again and again with one covariance, and factoring it can cost more than a draw.
fn multivariate_normal<T: Float>(
    mean: &[f64],
    covariance: &[f64],
    tolerance: f64,
) -> PyResult<Shared> {
    /// Wider ones are not kept, for their memory.
    const WIDEST: usize = 2048;
    type Kept = (Dtype, [Vec<u8>; 3], Shared);
    static LATEST: Mutex<Option<Kept>> = Mutex::new(None);
    let tolerances = [tolerance];
    let key = [mean, covariance, &tolerances].map(bytemuck::cast_slice::<f64, u8>);
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, _, sampler)) =
        latest().as_ref().filter(|kept| kept.0 == T::DTYPE && kept.1 == key)
    {
        return Ok(sampler.clone());
    }
    let sampler = shared(MultivariateNormal::<T>::new(mean, covariance, tolerance))?;
    if mean.len() <= WIDEST {
        *latest() = Some((T::DTYPE, key.map(Vec::from), sampler.clone()));
    }
    Ok(sampler)
}

fn of_indices<T: Index>(name: &str, arguments: &Bound<PyTuple>) -> PyResult<Shared> {
    let first = arguments.get_item(0)?;
    match name {
        "permutation" => shared(Permutation::<T>::new(first.extract()?)),
        "poisson_table" => shared(Weighted::<T>::poisson(first.extract()?)),
        "weighted" => {
            let weights = array(&first)?.to_reals().or_raise()?;
            let sampler = shared(Weighted::<T>::new(&weights))?;
            ensure_is_one(weights.iter().sum()).map(|()| sampler)
        }
        "weighted_subset" => {
            let sampler = WeightedSubset::<T>::of(array(&first)?).or_raise()?;
            ensure_is_one(sampler.total())?;
            Ok(Arc::new(sampler))
        }
        _ => {
            let pvals = reals(arguments, 1)?;
            let width = pvals.shape().last().copied().unwrap_or(0);
            let n = match first.cast::<PyInt>() {
                Ok(n) => vec![n.extract()?],
                Err(_) => reals(arguments, 0)?.to_vec()?,
            };
            shared(Multinomial::<T>::varying(&n, pvals.as_slice()?, width))
        }
    }
}
