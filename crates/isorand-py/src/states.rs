//! Arrays of per-thread states, of an engine that is known only by name.

use isorand::engines::*;
use isorand::{Device, DeviceName, Dtype, EngineName, Error, Gpu, Subsequences};
use pyo3::prelude::*;

use crate::devices;
use crate::draw::Destination;
use crate::errors::OrRaise;
use crate::sequence::AnyStart;

type Write = Box<dyn Fn(&Device, u64) -> isorand::Result<()> + Send + Sync>;

/// Subsequences that have been checked, so that a bad request is refused before memory is taken.
#[pyclass(frozen, module = "isorand._native")]
pub struct StatePlan {
    len: usize,
    words: usize,
    word: Dtype,
    /// The address must be room for the states.
    write: Write,
}

#[pymethods]
impl StatePlan {
    #[new]
    fn new(
        engine: &str,
        len: usize,
        start: AnyStart,
        first: u64,
        draws: Option<u64>,
    ) -> PyResult<Self> {
        let name: EngineName = engine.parse().or_raise()?;
        macro_rules! of_each {
            ($($name:ident: $engine:ident,)*) => {
                match name {
                    $(EngineName::$engine => {
                        let all = Subsequences::<$engine>::new(len as u64, start, first, draws).or_raise()?;
                        // SAFETY: both methods below vouch for the address.
                        let write: Write = Box::new(move |device, out| unsafe { all.write_raw(device, out) });
                        (write, $engine::FIELDS.len())
                    })*
                    EngineName::Mt19937 => return Err(Error::TwisterStates).or_raise(),
                }
            };
        }
        let (write, words) = isorand_core::for_each_thread_engine!(of_each);
        Ok(Self { len, words, word: name.word(), write })
    }

    /// A new array with a row of words for each state.
    fn create<'py>(
        &self,
        py: Python<'py>,
        device: &str,
        stream: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let shape = (self.len, self.words).into_pyobject(py)?.into_any();
        let destination = Destination::parse(py, [Some(&shape), None, None, stream])?;
        let (array, out) =
            destination.open(self.word, device.parse().or_raise()?)?.expect("it has a size");
        let device = &out.device;
        out.write_whole(py, |start, _| (self.write)(device, start))?;
        Ok(array)
    }

    /// Writes the states to host memory, or with a stream, to a GPU's. The caller vouches for the
    /// address.
    fn write(&self, py: Python, address: u64, stream: Option<usize>) -> PyResult<()> {
        let name = match stream {
            Some(_) if self.len > 0 => DeviceName::Cuda(Gpu::owner_of(address).or_raise()?),
            _ => DeviceName::Cpu,
        };
        let device = devices::open(py, name, stream)?;
        py.detach(|| (self.write)(&device, address)).or_raise()
    }
}
