//! The classic engines on a GPU: `Sequence` beside cuRAND, whose order is interleaved, and states.

use anyhow::Result;
use isorand::engines::*;
use isorand::{Device, Dtype, EngineName, Layout, Sequence, StateEngine, Subsequences, catalog};

use crate::curand::Output;
use crate::gpu::{Bench, LARGEST, Work, seconds};
use crate::table::{self, Peer};

/// The engine of cuRAND's that one is held to, and the least ratio to it for raw words.
fn peer_of(engine: EngineName) -> (&'static str, Option<f64>) {
    match engine {
        EngineName::Mt19937 => ("MT19937", Some(0.15)),
        EngineName::Mrg32k3a => ("MRG32k3a", Some(0.5)),
        EngineName::Philox => ("Philox", None),
        _ => ("XORWOW", Some(0.8)),
    }
}

impl Bench<'_> {
    fn sequences(&self, (name, dtype, output): (&str, Dtype, Output), len: usize) -> Result<()> {
        let (device, layout) =
            (Device::Cuda(self.gpu.clone()), Layout::contiguous(len as u64, dtype.size()));
        let sampler = catalog::find(name, Some(dtype))?.build(&[])?;
        for &engine in EngineName::ALL {
            let (mut sequence, (peer, least)) = (Sequence::new(engine, 1)?, peer_of(engine));
            let theirs =
                self.engines.iter().find(|theirs| theirs.name == peer).expect("it is there");
            // SAFETY: both fills are within the buffer.
            let mut works: [Work; 2] = unsafe {
                [
                    Box::new(|| {
                        if sequence.position() + 4 * len as u128 > sequence.end() {
                            sequence.set_position(0)?;
                        }
                        Ok(sequence.fill_raw(&device, &*sampler, self.out, &layout)?)
                    }),
                    Box::new(|| theirs.fill(output, self.out, len)),
                ]
            };
            let rates = self.rates(len, &mut works)?;
            let least = least.filter(|_| name == "bits" && len >= LARGEST / 4);
            let peer = Peer::new(format!("cuRAND {peer}"), rates[1]);
            table::row(&format!("{engine}, {name} {dtype}"), rates[0], &peer, least);
        }
        Ok(())
    }

    fn states<E: StateEngine>(&self) -> Result<()> {
        let (device, draws) =
            (Device::Cuda(self.gpu.clone()), E::subsequence_jump().map_or(Some(99), |_| None));
        print!("| {} |", E::NAME);
        for len in [1536, 1 << 20, 1 << 24] {
            let make = || Subsequences::<E>::new(len, 1, 0, draws);
            // SAFETY: within the buffer.
            let work = || Ok(unsafe { make()?.write_raw(&device, self.out) }?);
            print!(" {:.3} |", seconds(self.gpu, &mut [Box::new(work)])?[0] * 1e3);
        }
        println!();
        Ok(())
    }

    pub fn classic_engines(&self) -> Result<()> {
        let lens = [
            ("2^28", LARGEST),
            ("2^26", LARGEST / 4),
            ("150 million", 150_000_000),
            ("3 million", 3_000_000),
        ];
        for (name, len) in lens {
            table::heading(&format!("`Sequence`, {name} elements"), "G/s");
            self.sequences(("bits", Dtype::U32, Output::Bits), len)?;
            if len == LARGEST {
                self.sequences(("random", Dtype::F32, Output::UniformF32), len)?;
                self.sequences(("random", Dtype::F64, Output::UniformF64), len)?;
                self.sequences(("standard_normal", Dtype::F32, Output::NormalF32), len)?;
            }
        }
        println!("\n### States, ms\n\n| Engine | 1,536 | 2^20 | 2^24 |\n|---|--:|--:|--:|");
        self.states::<Xoroshiro128p>()?;
        self.states::<Xorshift128>()?;
        self.states::<Lcg>()?;
        self.states::<Xorwow>()?;
        self.states::<Mrg32k3a>()?;
        self.states::<Philox>()
    }
}
