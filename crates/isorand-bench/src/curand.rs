//! cuRAND's host API, each engine in its fastest ordering.

use std::ptr::null_mut;

use anyhow::{Result, ensure};
use cudarc::curand::sys::{self, curandOrdering, curandRngType};
use isorand::Gpu;

/// What to ask cuRAND for.
#[derive(Clone, Copy)]
pub enum Output {
    Bits,
    UniformF32,
    UniformF64,
    NormalF32,
    NormalF64,
}

pub struct Engine {
    pub name: &'static str,
    generator: sys::curandGenerator_t,
}

/// Every pseudorandom engine, on the GPU's stream. They live until the process ends.
pub fn engines(gpu: &Gpu) -> Result<Vec<Engine>> {
    use curandRngType::*;
    // SAFETY: loads NVIDIA's library, whose initialisers have no preconditions.
    ensure!(unsafe { sys::is_culib_present() }, "libcurand is not on the library path");
    let kinds = [
        ("XORWOW", CURAND_RNG_PSEUDO_XORWOW),
        ("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10),
        ("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A),
        ("MTGP32", CURAND_RNG_PSEUDO_MTGP32),
        ("MT19937", CURAND_RNG_PSEUDO_MT19937),
    ];
    let create = |(name, kind)| {
        let mut generator = null_mut();
        // SAFETY: the generator is created before it is configured, on a live stream.
        unsafe {
            sys::curandCreateGenerator(&mut generator, kind).result()?;
            sys::curandSetStream(generator, gpu.stream().cu_stream().cast()).result()?;
            if kind != CURAND_RNG_PSEUDO_MT19937 {
                let dynamic = curandOrdering::CURAND_ORDERING_PSEUDO_DYNAMIC;
                sys::curandSetGeneratorOrdering(generator, dynamic).result()?;
            }
        }
        Ok(Engine { name, generator })
    };
    kinds.into_iter().map(create).collect()
}

impl Engine {
    /// # Safety
    ///
    /// `out` must be GPU memory for `len` values of the output's type.
    pub unsafe fn fill(&self, output: Output, out: u64, len: usize) -> Result<()> {
        let engine = self.generator;
        // SAFETY: the caller's promise.
        let status = unsafe {
            match output {
                Output::Bits => sys::curandGenerate(engine, out as _, len),
                Output::UniformF32 => sys::curandGenerateUniform(engine, out as _, len),
                Output::UniformF64 => sys::curandGenerateUniformDouble(engine, out as _, len),
                Output::NormalF32 => sys::curandGenerateNormal(engine, out as _, len, 0.0, 1.0),
                Output::NormalF64 => {
                    sys::curandGenerateNormalDouble(engine, out as _, len, 0.0, 1.0)
                }
            }
        };
        Ok(status.result()?)
    }
}
