//! A distribution's parameters: numbers, or arrays that broadcast.

use arrayvec::ArrayVec;
use isorand::catalog::{AnySampler, Entry};
use isorand::distributions::Given;
use isorand::{Shard, Value};
use isorand_core::launch::MAX_PARAMETERS;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyTuple};

use crate::errors::OrRaise;
use crate::input::{Description, plain_numpy};

pub struct Parameters<'py> {
    entry: &'static Entry,
    values: ArrayVec<Value<'static>, MAX_PARAMETERS>,
    /// Keeps the arrays alive.
    owners: Vec<Bound<'py, PyAny>>,
}

/// The value of a plain `float` or `int`.
fn number(value: &Bound<PyAny>) -> PyResult<Option<Given>> {
    Ok(match value.cast::<PyFloat>() {
        Ok(real) => Some(real.value().into()),
        Err(_) if !value.is_instance_of::<PyInt>() => None,
        Err(_) => match value.extract::<i64>().map(i128::from).or_else(|_| value.extract()) {
            Ok(whole) => Some(whole.into()),
            Err(_) => Some(value.extract::<f64>()?.into()),
        },
    })
}

impl<'py> Parameters<'py> {
    /// None yet. They are read in place, since a short fill would notice their being moved.
    pub fn of(entry: &'static Entry) -> Self {
        Self { entry, values: ArrayVec::new(), owners: Vec::new() }
    }

    /// Arrays are cut down to the shard, if there is one.
    pub fn read(&mut self, given: &Bound<'py, PyTuple>, shard: Option<&Shard>) -> PyResult<()> {
        static CONVERT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        for (value, parameter) in given.iter().zip(self.entry.parameters) {
            if let Some(number) = number(&value)? {
                self.values.push(Value::Number(number));
                continue;
            }
            let cut = |array| shard.into_iter().fold(array, |array, shard| shard.cut(array)).into();
            if let Some(array) = plain_numpy(&value) {
                self.values.push(cut(array));
                self.owners.push(value);
                continue;
            }
            let convert = CONVERT.import(given.py(), "isorand._arrays", "parameter")?;
            let converted = convert.call1((parameter.name, value))?;
            self.values.push(match number(&converted)? {
                Some(number) => Value::Number(number),
                None => cut(converted.get_item(1)?.extract::<Description>()?.read()?),
            });
            self.owners.push(converted);
        }
        Ok(())
    }

    /// Makes the last, an upper bound of integers, one that values may reach.
    pub fn include_the_endpoint(&mut self) {
        let high = self.values.pop().map(|high| match high {
            Value::Number(Given { whole, .. }) if whole != i128::MIN => {
                whole.saturating_add(1).into()
            }
            Value::Array(array) => Value::Successors(array),
            other => other,
        });
        self.values.extend(high);
    }

    /// The sampler, unless some are arrays.
    pub fn plain(&self) -> Option<isorand::Result<Box<dyn AnySampler>>> {
        let mut numbers = [Given::from(0.0); MAX_PARAMETERS];
        for (slot, value) in numbers.iter_mut().zip(&self.values) {
            let Value::Number(number) = *value else { return None };
            *slot = number;
        }
        Some(self.entry.build_exactly(&numbers[..self.values.len()]))
    }

    /// The shape that they broadcast to, if they do.
    pub fn shape(&self) -> Vec<usize> {
        let mut reversed = Vec::new();
        for shape in self.values.iter().filter_map(Value::array).map(|array| array.shape()) {
            reversed.resize(reversed.len().max(shape.len()), 1);
            for (len, &own) in reversed.iter_mut().zip(shape.iter().rev()) {
                *len = if *len == 1 { own as usize } else { *len };
            }
        }
        reversed.into_iter().rev().collect()
    }

    /// The sampler for an array of this shape. It reads the parameters, so it borrows them.
    pub fn broadcast(&self, shape: &[u64], check: bool) -> PyResult<Box<dyn AnySampler + '_>> {
        self.entry.broadcast(self.values.to_vec(), shape, check).or_raise()
    }
}
