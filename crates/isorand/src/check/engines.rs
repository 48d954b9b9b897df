//! The known answers of the classic engines.

use isorand_core::engines::*;
use serde::Deserialize;
use serde_json::Number;

use super::{Digest, Failure};
use crate::{Device, EngineName, Result, Sequence, Start, States, Subsequences, catalog, jumps};

/// The results of one method, called over and over.
#[derive(Deserialize)]
pub struct DrawsCase {
    engine: EngineName,
    start: Start,
    subsequence: u64,
    position: u64,
    method: String,
    dtype: String,
    parameters: Vec<Number>,
    #[serde(flatten)]
    digest: Digest,
}

/// The first word of each state in an array.
#[derive(Deserialize)]
pub struct StatesCase {
    engine: EngineName,
    start: Start,
    subsequence_start: u64,
    draws: Option<u64>,
    #[serde(flatten)]
    digest: Digest,
}

impl DrawsCase {
    /// The other methods run on a GPU only within a user's kernel.
    pub fn fills_arrays(&self) -> bool {
        !matches!(self.method.as_str(), "integers" | "normal_pair")
    }

    pub fn check(self, device: &Device) -> Result<(), Failure> {
        if self.fills_arrays() {
            let entry = catalog::find(&self.method, Some(self.dtype.parse()?))?;
            let parameters: Vec<_> = self.parameters.iter().filter_map(Number::as_f64).collect();
            let sampler = entry.build(&parameters)?;
            let mut sequence =
                Sequence::with_subsequence(self.engine, self.start, self.subsequence)?;
            sequence.set_position(self.position.into())?;
            let size = entry.dtype.size();
            return self.digest.check(size, |out| sequence.fill_bytes(device, &*sampler, out));
        }
        macro_rules! of_each {
            ($($name:ident: $engine:ident,)*) => {
                match self.engine {
                    $(EngineName::$engine => self.draw_in_turn::<$engine>(),)*
                }
            };
        }
        isorand_core::for_each_engine!(of_each)
    }

    fn draw_in_turn<E: Engine>(self) -> Result<(), Failure> {
        let mut engine = jumps::subsequence(self.start.engine::<E>()?, self.subsequence)?;
        engine.advance(self.position);
        let bounds: Vec<_> = self.parameters.iter().filter_map(Number::as_i64).collect();
        self.digest.check(if self.dtype == "f32" { 4 } else { 8 }, |out| {
            match self.dtype.as_str() {
                "f32" => bytemuck::cast_slice_mut(out).fill_with(|| engine.normal_pair::<f32>()),
                "f64" => bytemuck::cast_slice_mut(out).fill_with(|| engine.normal_pair::<f64>()),
                _ => bytemuck::cast_slice_mut(out)
                    .fill_with(|| engine.integers(bounds[0], bounds[1])),
            }
            Ok(())
        })
    }
}

impl StatesCase {
    pub fn check(self, device: &Device) -> Result<(), Failure> {
        let Self { engine, start, subsequence_start, draws, digest } = self;
        digest.check(4, |out| {
            let words: &mut [u32] = bytemuck::cast_slice_mut(out);
            macro_rules! of_each {
                ($($name:ident: $engine:ident,)*) => {
                    match engine {
                        $(EngineName::$engine => {
                            let all = Subsequences::new(words.len() as u64, start, subsequence_start, draws)?;
                            let states = States::<$engine>::of(device, all)?.to_vec()?;
                            for (word, mut state) in words.iter_mut().zip(states) {
                                *word = u64::from(state.bits()) as u32;
                            }
                        })*
                        EngineName::Mt19937 => return Err(crate::Error::TwisterStates),
                    }
                };
            }
            isorand_core::for_each_thread_engine!(of_each);
            Ok(())
        })
    }
}
