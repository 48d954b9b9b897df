//! Arrays of per-thread states.

use cudarc::driver::{CudaSlice, DeviceRepr};
use isorand_core::engines::*;
use isorand_core::probe::Draw;

use crate::cuda::{EngineKernels, kernel};
use crate::error::try_with_capacity;
use crate::jumps::{self, Stride};
use crate::{Cpu, Device, Error, Gpu, Result, Start, StateWords};

/// An engine whose states every device can make: any but the Mersenne Twister.
pub trait StateEngine: ThreadEngine<State: DeviceRepr> {
    #[doc(hidden)]
    fn kernels() -> &'static EngineKernels;
}

macro_rules! state_engines {
    ($($name:ident: $engine:ident,)*) => {$(
        impl StateEngine for $engine {
            fn kernels() -> &'static EngineKernels {
                static KERNELS: EngineKernels = EngineKernels {
                    states: kernel!(concat!("states_", stringify!($name))),
                    sequence: kernel!(concat!("sequence_", stringify!($name))),
                };
                &KERNELS
            }
        }
    )*};
}

isorand_core::for_each_thread_engine!(state_engines);

/// A run of an engine's subsequences, which do not overlap.
#[derive(Clone, Copy, Debug)]
pub struct Subsequences<E> {
    pub(crate) first: E,
    pub(crate) stride: Stride,
    pub(crate) len: u64,
}

impl<E: StateEngine> Subsequences<E> {
    /// `len` subsequences from number `first` on. The cost barely depends on `first`.
    ///
    /// The LCG, and no other engine, needs `draws`: how many raw words each subsequence has. They
    /// must all fit in its period.
    pub fn new(len: u64, start: impl Into<Start>, first: u64, draws: Option<u64>) -> Result<Self> {
        let (engine, end) = (start.into().engine()?, u128::from(first) + u128::from(len));
        let stride = match (E::SUBSEQUENCE_LOG2, draws) {
            (Some(_), Some(_)) => return Err(Error::NeedlessDraws(E::NAME)),
            // For the 128-bit engines, subsequence 2^64 would be subsequence 0, one step late.
            (Some(_), None) if end > 1 << 64 => {
                return Err(Error::EndOfSubsequences { start: first, count: len });
            }
            (Some(_), None) => Stride::Subsequence,
            (None, None | Some(0)) => return Err(Error::LcgDraws),
            (None, Some(draws)) => match end.saturating_mul(draws.into()) {
                words if words > Lcg::PERIOD.into() => return Err(Error::LcgOverlap { words }),
                _ => Stride::Steps(draws),
            },
        };
        let first = jumps::jumped(&engine, &jumps::repeat::<E>(&stride.jump::<E>(), first));
        Ok(Self { first, stride, len })
    }

    /// Writes the first state of each to the device's own memory, in parallel.
    ///
    /// # Safety
    ///
    /// `out` must be aligned room for that many `E`, which `device` may write and
    /// nothing else uses until the work is done.
    pub unsafe fn write_raw(self, device: &Device, out: u64) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match device {
                _ if self.len == 0 => {}
                Device::Cpu(cpu) => cpu.init_states(
                    self,
                    std::slice::from_raw_parts_mut(out as *mut _, self.len as usize),
                ),
                Device::Cuda(gpu) => gpu.init_states(self, out)?,
            }
        }
        Ok(())
    }
}

/// One state of a classic engine for each thread of a kernel, made in parallel on the device that
/// will use them. Those of xoroshiro128+ are Numba's, and those of XORWOW, MRG32k3a and Philox
/// draw what cuRAND's do.
///
/// ```
/// use isorand::engines::{Engine, Lcg, Xoroshiro128p};
/// use isorand::{Device, States, Subsequences};
///
/// let mut states = States::<Xoroshiro128p>::new(&Device::default(), 1536, 1, 0)?;
/// assert_eq!(states.as_mut_slice().unwrap()[0].uniform::<f32>(), 0.13312314);
///
/// let a_million_draws_each = Subsequences::<Lcg>::new(1536, 1, 0, Some(1_000_000))?;
/// assert_eq!(States::of(&Device::default(), a_million_draws_each)?.len(), 1536);
/// # Ok::<(), isorand::Error>(())
/// ```
#[derive(Debug)]
pub struct States<E: StateEngine>(Storage<E>);

#[derive(Debug)]
enum Storage<E: StateEngine> {
    Cpu(Cpu, Vec<E>),
    Cuda(Gpu, CudaSlice<E::State>),
}

impl<E: StateEngine> States<E> {
    /// `n` states; state i starts subsequence `subsequence_start + i`. On a GPU the work is queued
    /// on its stream, and not waited for. The LCG needs [`States::of`].
    pub fn new(device: &Device, n: usize, seed: u64, subsequence_start: u64) -> Result<Self> {
        Self::of(device, Subsequences::new(n as u64, seed, subsequence_start, None)?)
    }

    /// The first state of each of these subsequences.
    pub fn of(device: &Device, subsequences: Subsequences<E>) -> Result<Self> {
        // SAFETY: it writes that many.
        unsafe {
            Self::written(device, subsequences.len as usize, |out| {
                subsequences.write_raw(device, out)
            })
        }
    }

    /// The states of a [`Checkpoint`](crate::Checkpoint), on any device.
    pub fn restore(device: &Device, words: &StateWords) -> Result<Self> {
        words.ensure_are(E::NAME)?;
        // SAFETY: it writes that many, and any words make a state.
        unsafe { Self::written(device, words.len(), |out| words.write_raw(device, out)) }
    }

    /// A copy for a [`Checkpoint`](crate::Checkpoint).
    pub fn to_words(&self) -> Result<StateWords> {
        struct Copied<E>(Vec<E>);

        impl<E> AsRef<[u8]> for Copied<E> {
            fn as_ref(&self) -> &[u8] {
                // SAFETY: in memory, a state is just its words.
                unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), size_of_val(&*self.0)) }
            }
        }
        StateWords::new(E::NAME, bytes::Bytes::from_owner(Copied(self.to_vec()?)))
    }

    /// # Safety
    ///
    /// `write` must put `n` states at the address in the device's memory that it is given.
    unsafe fn written(
        device: &Device,
        n: usize,
        write: impl FnOnce(u64) -> Result<()>,
    ) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            match device {
                Device::Cpu(cpu) => {
                    let mut states = try_with_capacity::<E>(n)?;
                    write(states.as_mut_ptr() as u64)?;
                    states.set_len(n);
                    Ok(Self(Storage::Cpu(*cpu, states)))
                }
                Device::Cuda(gpu) => {
                    let mut states = gpu.allocate(n)?;
                    gpu.write_slice(&mut states, |out, _| write(out))?;
                    Ok(Self(Storage::Cuda(gpu.clone(), states)))
                }
            }
        }
    }

    /// Makes these the states that [`States::new`] would, in place.
    pub fn reinit(&mut self, seed: u64, subsequence_start: u64) -> Result<()> {
        self.write(Subsequences::new(self.len() as u64, seed, subsequence_start, None)?)
    }

    fn write(&mut self, subsequences: Subsequences<E>) -> Result<()> {
        // SAFETY: each buffer is ours, and holds as many states as there are subsequences.
        unsafe {
            match &mut self.0 {
                Storage::Cpu(cpu, states) => {
                    subsequences.write_raw(&Device::Cpu(*cpu), states.as_mut_ptr() as u64)
                }
                Storage::Cuda(gpu, states) => gpu.write_slice(states, |out, _| {
                    subsequences.write_raw(&Device::Cuda(gpu.clone()), out)
                }),
            }
        }
    }

    /// How many states there are.
    pub fn len(&self) -> usize {
        match &self.0 {
            Storage::Cpu(_, states) => states.len(),
            Storage::Cuda(_, states) => states.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The states, if they are on the CPU.
    pub fn as_mut_slice(&mut self) -> Option<&mut [E]> {
        match &mut self.0 {
            Storage::Cpu(_, states) => Some(states),
            Storage::Cuda(..) => None,
        }
    }

    /// The states as arrays of words, to pass to a kernel, if they are on a GPU.
    pub fn as_cuda_slice(&mut self) -> Option<&mut CudaSlice<E::State>> {
        match &mut self.0 {
            Storage::Cpu(..) => None,
            Storage::Cuda(_, states) => Some(states),
        }
    }

    /// A copy of the states in host memory.
    pub fn to_vec(&self) -> Result<Vec<E>> {
        match &self.0 {
            Storage::Cpu(_, states) => Ok(states.clone()),
            Storage::Cuda(gpu, states) => {
                Ok(gpu.download(states)?.into_iter().map(E::with_state).collect())
            }
        }
    }
}

impl States<Xoroshiro128p> {
    /// Draws `points` points in the unit square from each state, and counts those in the quarter
    /// circle: about π/4 of them. This is the example in Numba's documentation.
    pub fn count_pi_hits(&mut self, points: u64) -> Result<u128> {
        match &mut self.0 {
            Storage::Cpu(cpu, states) => Ok(cpu.count_hits(states, points)),
            Storage::Cuda(gpu, states) => gpu.count_hits(states, points),
        }
    }

    /// Draws `count` times from each state, and returns each state's digest.
    #[doc(hidden)]
    pub fn digest_draws(&mut self, draw: Draw, count: u32) -> Result<Vec<[u64; 2]>> {
        match &mut self.0 {
            Storage::Cpu(cpu, states) => Ok(cpu.digest_draws(states, draw, count)),
            Storage::Cuda(gpu, states) => gpu.digest_draws(states, draw, count),
        }
    }
}
