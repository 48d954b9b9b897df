//! The state behind Python's `Generator`, and the methods behind all its samplers.

use std::sync::{Arc, Mutex};

use isorand::catalog::{self, AnySampler};
use isorand::{Address, Capturable, Device, DeviceName, Generator, Shard};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::draw::Destination;
use crate::errors::OrRaise;
use crate::methods::{Call, Draws, DrawsArrays};
use crate::parameters::Parameters;
use crate::positioned::positioned;
use crate::{devices, dtypes};

#[pyclass(frozen, module = "isorand._native")]
pub struct Source(Mutex<(Stream, DeviceName)>);

pub struct Stream {
    rng: Generator,
    /// If there is one, it has the true position.
    capturable: Option<Arc<Capturable>>,
}

impl From<Generator> for Stream {
    fn from(rng: Generator) -> Self {
        Self { rng, capturable: None }
    }
}

impl Held for Stream {
    type Plain = Generator;

    fn with<R>(
        &mut self,
        work: impl FnOnce(&mut Generator) -> isorand::Result<R>,
    ) -> isorand::Result<R> {
        let Some(capturable) = &self.capturable else { return work(&mut self.rng) };
        let before = capturable.generator()?.position();
        self.rng.set_position(before)?;
        let result = work(&mut self.rng)?;
        if self.rng.position() != before {
            capturable.set_position(self.rng.position())?;
        }
        Ok(result)
    }
}

impl Source {
    /// Claims `count` elements, and gives `make` their address.
    fn at_next<R>(&self, count: u64, make: impl FnOnce(Address) -> PyResult<R>) -> PyResult<R> {
        self.claim(count.into(), |mut rng| make(rng.draw(count, Ok).or_raise()?))
    }

    /// Draws the next values, as an array or as one number.
    pub fn deliver<'py>(
        &self,
        sampler: &dyn AnySampler,
        destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = destination.py;
        let (device, capturable) = {
            let state = self.state();
            (state.1, state.0.capturable.clone())
        };
        let Some((array, out)) = destination.open(sampler.dtype(), device)? else {
            let bits = self.at_next(1, |address| sampler.sample_bits(address).or_raise())?;
            return dtypes::scalar(py, sampler.dtype(), bits);
        };
        if let (Some(capturable), Device::Cuda(gpu)) = (capturable, &out.device) {
            if sampler.is_elementwise() && capturable.is_on(gpu) {
                // SAFETY: it is writable memory of the sampler's dtype.
                let fill =
                    |start, layout: &_| unsafe { capturable.fill_raw(gpu, sampler, start, layout) };
                return out.write_whole(py, fill).map(|()| array);
            }
            // Fetching the position would spoil a capture.
            gpu.enter().and_then(|_context| gpu.refuse_capture()).or_raise()?;
        }
        self.at_next(sampler.span(out.layout.len()), |address| out.fill(py, sampler, address))
            .map(|()| array)
    }

    /// Draws from a distribution, for a whole array or for a shard of one.
    pub fn draw_within<'py>(
        &self,
        shard: Option<&Shard>,
        Call { name, parameters: given, check, endpoint }: Call<'_, 'py>,
        mut destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let entry = catalog::find(name, destination.dtype).or_raise()?;
        let mut parameters = Parameters::of(entry);
        parameters.read(given, shard)?;
        if endpoint {
            parameters.include_the_endpoint();
        }
        let sampler = match (parameters.plain(), shard) {
            (Some(sampler), _) if check || sampler.is_ok() => sampler.or_raise()?,
            (_, Some(shard)) => parameters.broadcast(&shard.shape(), check)?,
            (_, None) => {
                destination.default_to(parameters.shape());
                let shape: Vec<_> =
                    destination.shape().unwrap_or_default().iter().map(|&len| len as u64).collect();
                parameters.broadcast(&shape, check)?
            }
        };
        match shard {
            Some(shard) => self.deliver(&shard.of_any(&*sampler), destination),
            None => self.deliver(&*sampler, destination),
        }
    }
}

positioned!(Source, Stream);

#[pymethods]
impl Source {
    #[new]
    fn new(seed: u64, subsequence: u64) -> Self {
        Self::of(Generator::with_subsequence(seed, subsequence), DeviceName::Cpu)
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.state().0.rng.seed()
    }

    #[getter]
    fn subsequence(&self) -> u64 {
        self.state().0.rng.subsequence()
    }

    #[getter]
    fn capturable(&self) -> bool {
        self.state().0.capturable.is_some()
    }

    fn make_capturable(&self, py: Python) -> PyResult<()> {
        let name = self.state().1;
        let Device::Cuda(gpu) = devices::open(py, name, None)? else {
            return Err(PyValueError::new_err("a capturable generator needs device=\"cuda\""));
        };
        let stream = &mut self.state().0;
        stream.capturable = Some(Capturable::new(&gpu, stream.rng.clone()).or_raise()?.into());
        Ok(())
    }

    fn spawn(&self, count: usize) -> PyResult<Vec<Self>> {
        let mut state = self.state();
        let children = state.0.rng.spawn(count).or_raise()?;
        Ok(children.into_iter().map(|child| Self::of(child, state.1)).collect())
    }
}

impl Draws for Source {
    fn draw_named<'py>(
        &self,
        call: Call<'_, 'py>,
        destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.draw_within(None, call, destination)
    }
}

impl DrawsArrays for Source {
    fn draw_from<'py>(
        &self,
        sampler: &dyn AnySampler,
        mut destination: Destination<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if let Some(width) = sampler.row_len() {
            destination.make_rows(width as usize)?;
        }
        self.deliver(sampler, destination)
    }
}
