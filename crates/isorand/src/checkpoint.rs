//! The one file format of every generator, sequence and array of states.

use std::path::Path;
use std::{fs, io};

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::saved::{VERSION, check_version};
use crate::{Error, Generator, Result, Sequence, Sobol, StateWords};

const MAGIC: &str = "isorand ";

/// What a run needs to carry on exactly, on any device and from Rust or Python.
///
/// ```
/// use isorand::{Checkpoint, Generator};
///
/// let mut rng = Generator::new(7);
/// rng.advance(1000)?;
/// let bytes = Checkpoint::from(rng.clone()).to_bytes();
/// assert_eq!(Generator::try_from(Checkpoint::from_bytes(&bytes)?)?, rng);
/// # Ok::<(), isorand::Error>(())
/// ```
#[derive(Clone, Debug)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Checkpoint {
    Generator(Generator),
    Sequence(Sequence),
    Sobol(Sobol),
    States(StateWords),
}

/// A checkpoint's line of JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Description {
    Generator(Generator),
    Sequence(Sequence),
    Sobol(Sobol),
    States { engine: String, count: usize },
}

impl Checkpoint {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("memory takes every write");
        bytes
    }

    /// Writes them, with no copy of any states.
    pub fn write_to(&self, mut out: impl io::Write) -> io::Result<()> {
        let (description, words) = match self {
            Self::Generator(rng) => (Description::Generator(rng.clone()), &[][..]),
            Self::Sequence(sequence) => (Description::Sequence(sequence.clone()), &[][..]),
            Self::Sobol(sobol) => (Description::Sobol(sobol.clone()), &[][..]),
            Self::States(states) => {
                let (engine, count) = (states.layout().engine.into(), states.len());
                (Description::States { engine, count }, states.bytes())
            }
        };
        let line = serde_json::to_string(&description).expect("it is names and integers");
        let head = format!("{MAGIC}{VERSION}\n{line}\n");
        let mut sum = crc32fast::Hasher::new();
        sum.update(head.as_bytes());
        sum.update(words);
        [head.as_bytes(), words, &sum.finalize().to_le_bytes()]
            .iter()
            .try_for_each(|part| out.write_all(part))
    }

    /// Reads them. One that is damaged, or of a later format, is refused with the reason.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_owned(bytes.to_vec())
    }

    /// The same with no copy: any states stay where they are.
    pub fn from_owned(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self> {
        Self::parse(&Bytes::from_owner(bytes)).map_err(Error::Checkpoint)
    }

    fn parse(bytes: &Bytes) -> Result<Self, String> {
        const DAMAGED: &str = "it is damaged or cut short, for its checksum does not match";
        let rest =
            bytes.strip_prefix(MAGIC.as_bytes()).ok_or("it does not start as isorand's do")?;
        // A later format may have another checksum, so the version comes first.
        let (version, rest) = first_line(rest).ok_or(DAMAGED)?;
        check_version(version.parse().map_err(|_| DAMAGED)?)?;
        let (rest, sum) = rest.split_last_chunk().ok_or(DAMAGED)?;
        if crc32fast::hash(&bytes[..bytes.len() - sum.len()]) != u32::from_le_bytes(*sum) {
            return Err(DAMAGED.into());
        }
        let (line, words) = first_line(rest).ok_or("it has no description")?;
        match (serde_json::from_str(line).map_err(|error| error.to_string())?, words) {
            (Description::Generator(rng), []) => Ok(rng.into()),
            (Description::Sequence(sequence), []) => Ok(sequence.into()),
            (Description::Sobol(sobol), []) => Ok(sobol.into()),
            (Description::States { engine, count }, _) => {
                let states = StateWords::new(&engine, bytes.slice_ref(words))
                    .map_err(|error| error.to_string())?;
                match states.len() {
                    found if found == count => Ok(states.into()),
                    found => Err(format!("it has {found} states and should have {count}")),
                }
            }
            _ => Err("it has bytes after its description".into()),
        }
    }

    /// Writes its file. If that fails or is interrupted, an earlier file of that name stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        self.write_to(&mut file)?;
        file.commit()
    }

    /// Reads its file.
    pub fn load(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::from_owned(fs::read(path)?)
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }
}

fn first_line(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((str::from_utf8(&bytes[..end]).ok()?, &bytes[end + 1..]))
}

macro_rules! contents {
    ($($variant:ident($type:ty): $what:literal),*) => {
        impl Checkpoint {
            fn what(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $what,)*
                }
            }
        }

        $(
            impl From<$type> for Checkpoint {
                fn from(contents: $type) -> Self {
                    Self::$variant(contents)
                }
            }

            impl TryFrom<Checkpoint> for $type {
                type Error = Error;

                fn try_from(checkpoint: Checkpoint) -> Result<Self> {
                    match checkpoint {
                        Checkpoint::$variant(contents) => Ok(contents),
                        other => Err(Error::Checkpoint(format!("it holds {}, not {}", other.what(), $what))),
                    }
                }
            }
        )*
    };
}

contents!(
    Generator(Generator): "a generator",
    Sequence(Sequence): "a sequence",
    Sobol(Sobol): "a Sobol sequence",
    States(StateWords): "states"
);
