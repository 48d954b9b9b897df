//! Arrays of per-thread states.

use std::sync::LazyLock;

use cudarc::driver::{CudaSlice, DevicePtrMut};
use isorand_core::engines::Xoroshiro128p;
use isorand_core::gf2::SubsequenceJumps;
use isorand_core::probe::Draw;

use crate::error::try_with_capacity;
use crate::{Cpu, Device, Error, Gpu, Result};

pub(crate) static JUMPS: LazyLock<SubsequenceJumps<4>> =
    LazyLock::new(SubsequenceJumps::of::<Xoroshiro128p>);

/// A run of one seed's xoroshiro128+ subsequences, which lie 2^64 steps apart.
#[derive(Clone, Copy, Debug)]
pub struct Subsequences {
    pub(crate) first: Xoroshiro128p,
    pub(crate) len: u64,
}

impl Subsequences {
    /// `len` subsequences from number `start` on. The cost barely depends on `start`.
    pub fn new(len: u64, seed: u64, start: u64) -> Result<Self> {
        // Subsequence 2^64 would be subsequence 0, one step late.
        if start.checked_add(len.saturating_sub(1)).is_none() {
            return Err(Error::EndOfSubsequences { start, count: len });
        }
        Ok(Self { first: JUMPS.over(start).apply(Xoroshiro128p::new(seed)), len })
    }

    /// Writes the first state of each to the device's own memory, in parallel.
    ///
    /// # Safety
    ///
    /// `out` must be aligned room for that many [`Xoroshiro128p`], which `device` may write and
    /// nothing else uses until the work is done.
    pub unsafe fn write_raw(self, device: &Device, out: u64) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match device {
                _ if self.len == 0 => {}
                Device::Cpu(cpu) => cpu.init_states(
                    self.first,
                    std::slice::from_raw_parts_mut(out as *mut _, self.len as usize),
                ),
                Device::Cuda(gpu) => gpu.init_states(self, out)?,
            }
        }
        Ok(())
    }
}

/// One xoroshiro128+ state for each thread of a kernel: the states of Numba's
/// `create_xoroshiro128p_states`, made in parallel on the device that will use them.
///
/// ```
/// use isorand::{Device, States};
///
/// let mut states = States::new(&Device::default(), 1536, 1, 0)?;
/// let on_cpu = states.as_mut_slice().unwrap();
/// assert_eq!(on_cpu[0].uniform_f32(), 0.13312314);
/// # Ok::<(), isorand::Error>(())
/// ```
#[derive(Debug)]
pub struct States(Storage);

#[derive(Debug)]
enum Storage {
    Cpu(Cpu, Vec<Xoroshiro128p>),
    Cuda(Gpu, CudaSlice<[u64; 2]>),
}

impl States {
    /// `n` states; state i starts subsequence `subsequence_start + i`. On a GPU the work is queued
    /// on its stream, and not waited for.
    pub fn new(device: &Device, n: usize, seed: u64, subsequence_start: u64) -> Result<Self> {
        let subsequences = Subsequences::new(n as u64, seed, subsequence_start)?;
        match device {
            Device::Cpu(cpu) => {
                let mut states = try_with_capacity(n)?;
                cpu.init_states(subsequences.first, &mut states.spare_capacity_mut()[..n]);
                // SAFETY: the first `n` have just been written.
                unsafe { states.set_len(n) };
                Ok(Self(Storage::Cpu(*cpu, states)))
            }
            Device::Cuda(gpu) => {
                // SAFETY: `write` fills the whole slice.
                let mut states = Self(Storage::Cuda(gpu.clone(), unsafe { gpu.allocate(n) }?));
                states.write(subsequences)?;
                Ok(states)
            }
        }
    }

    /// Makes these the states that [`States::new`] would, in place.
    pub fn reinit(&mut self, seed: u64, subsequence_start: u64) -> Result<()> {
        self.write(Subsequences::new(self.len() as u64, seed, subsequence_start)?)
    }

    fn write(&mut self, subsequences: Subsequences) -> Result<()> {
        // SAFETY: each buffer is ours, and holds as many states as there are subsequences.
        unsafe {
            match &mut self.0 {
                Storage::Cpu(cpu, states) => {
                    subsequences.write_raw(&Device::Cpu(*cpu), states.as_mut_ptr() as u64)
                }
                Storage::Cuda(gpu, states) => {
                    let (out, _in_use) = states.device_ptr_mut(gpu.stream());
                    subsequences.write_raw(&Device::Cuda(gpu.clone()), out)
                }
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
    pub fn as_mut_slice(&mut self) -> Option<&mut [Xoroshiro128p]> {
        match &mut self.0 {
            Storage::Cpu(_, states) => Some(states),
            Storage::Cuda(..) => None,
        }
    }

    /// The states as `[s0, s1]`, to pass to a kernel, if they are on a GPU.
    pub fn as_cuda_slice(&mut self) -> Option<&mut CudaSlice<[u64; 2]>> {
        match &mut self.0 {
            Storage::Cpu(..) => None,
            Storage::Cuda(_, states) => Some(states),
        }
    }

    /// A copy of the states in host memory.
    pub fn to_vec(&self) -> Result<Vec<Xoroshiro128p>> {
        match &self.0 {
            Storage::Cpu(_, states) => Ok(states.clone()),
            Storage::Cuda(gpu, states) => {
                let words = gpu.download(states)?;
                Ok(words.into_iter().map(|[s0, s1]| Xoroshiro128p { s0, s1 }).collect())
            }
        }
    }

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
