//! Arrays of states whose engine is known only by name, on their way to or from a checkpoint.

use bytes::Bytes;
use isorand_core::engines::*;

use crate::{Array, Device, Dtype, Element, EngineName, Error, Result, Rng};

const _: () = assert!(cfg!(target_endian = "little"), "states are saved as they lie in memory");

/// How one state lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateLayout {
    /// A classic engine's name, or `rng` for a stored [`Rng`].
    pub engine: &'static str,
    /// The type of its words.
    pub word: Dtype,
    /// The name of each word.
    pub fields: &'static [&'static str],
}

macro_rules! layouts {
    ($($name:ident: $engine:ident,)*) => {
        impl StateLayout {
            /// Every one.
            pub const ALL: &[Self] = &[
                Self { engine: "rng", word: Dtype::U64, fields: &["word0", "word1", "word2", "word3"] },
                $(Self {
                    engine: $engine::NAME,
                    word: <<$engine as Engine>::Word as Element>::DTYPE,
                    fields: $engine::FIELDS,
                },)*
            ];
        }
    };
}

isorand_core::for_each_thread_engine!(layouts);

impl StateLayout {
    /// That of an engine, by any of its spellings.
    pub fn of(engine: &str) -> Result<Self> {
        let name = engine
            .parse::<EngineName>()
            .map_or(engine.to_ascii_lowercase(), |name| name.to_string());
        let found = Self::ALL.iter().find(|layout| layout.engine == name).copied();
        found.ok_or_else(|| {
            Error::unknown("engine of states", engine, Self::ALL.iter().map(|layout| layout.engine))
        })
    }

    fn bytes(&self) -> usize {
        self.word.size() * self.fields.len()
    }
}

/// An array of states, on the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateWords {
    layout: StateLayout,
    bytes: Bytes,
}

impl StateWords {
    /// Takes an engine's name, or `rng`, and the bytes of whole states.
    pub fn new(engine: &str, bytes: impl Into<Bytes>) -> Result<Self> {
        let (layout, bytes) = (StateLayout::of(engine)?, bytes.into());
        match bytes.len().is_multiple_of(layout.bytes()) {
            true => Ok(Self { layout, bytes }),
            false => Err(Error::Argument(format!(
                "{} bytes are not whole states of {engine}",
                bytes.len()
            ))),
        }
    }

    /// The same from a contiguous array on any device, which is waited for. One on the host is not
    /// copied.
    pub fn of(engine: &str, array: &Array<'static>) -> Result<Self> {
        Self::new(engine, Bytes::from_owner(array.host_bytes()?))
    }

    /// What its states are.
    pub fn layout(&self) -> StateLayout {
        self.layout
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.bytes.len() / self.layout.bytes()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Their words, little-endian.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Copies them to the device's own memory.
    ///
    /// # Safety
    ///
    /// `out` must be room for them, which `device` may write and nothing else uses until the copy
    /// is done.
    pub unsafe fn write_raw(&self, device: &Device, out: u64) -> Result<()> {
        let _context = device.begin()?;
        // SAFETY: the caller's promise.
        if self.is_empty() { Ok(()) } else { unsafe { device.copy_in(&self.bytes, out) } }
    }

    /// The generators, if that is what they are.
    pub fn to_rngs(&self) -> Result<Vec<Rng>> {
        self.ensure_are("rng")?;
        let states = self.bytes.chunks(self.layout.bytes());
        Ok(states.map(|state| Rng::from_words(bytemuck::pod_read_unaligned(state))).collect())
    }

    pub(crate) fn ensure_are(&self, engine: &str) -> Result<()> {
        match self.layout.engine {
            own if own == engine => Ok(()),
            own => Err(Error::Checkpoint(format!("it holds states of {own}, not of {engine}"))),
        }
    }
}

impl From<&[Rng]> for StateWords {
    fn from(rngs: &[Rng]) -> Self {
        let words = rngs.iter().flat_map(|rng| rng.to_words());
        Self { layout: StateLayout::ALL[0], bytes: words.flat_map(u64::to_le_bytes).collect() }
    }
}
