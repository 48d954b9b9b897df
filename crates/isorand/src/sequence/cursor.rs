//! A classic engine at a known position, whichever engine it is.

use std::fmt::Debug;
use std::mem::MaybeUninit;
use std::slice;

use isorand_core::engines::serial::AnySerial;
use isorand_core::engines::*;

use crate::cpu::CpuEngine;
use crate::cuda::GpuEngine;
use crate::jumps::{self, Stride};
use crate::{Device, EngineName, Result, Start};

pub trait AnyCursor: Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyCursor>;

    /// How many words a value takes.
    fn words(&self, values: AnySerial) -> u64;

    /// Writes the `len` values from `position` on.
    ///
    /// # Safety
    ///
    /// `out` must be aligned room for them, which `device` may write and nothing else uses until
    /// the work is done.
    unsafe fn fill(
        &mut self,
        device: &Device,
        position: u64,
        values: AnySerial,
        out: u64,
        len: u64,
    ) -> Result<()>;
}

impl Clone for Box<dyn AnyCursor> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// A cursor at the start of a subsequence.
pub fn new(engine: EngineName, start: &Start, subsequence: u64) -> Result<Box<dyn AnyCursor>> {
    macro_rules! of_each {
        ($($name:ident: $engine:ident,)*) => {
            match engine {
                $(EngineName::$engine => Box::new(Cursor::<$engine>::new(start, subsequence)?),)*
            }
        };
    }
    Ok(isorand_core::for_each_engine!(of_each))
}

/// It moves only when it must draw, so skipping is free, and a GPU fill is queued before the host
/// works out where it ends.
#[derive(Clone, Debug)]
struct Cursor<E: Engine> {
    first: E,
    engine: E,
    position: u128,
    /// A program's fills tend to be all of one length.
    last_jump: (u64, E::Jump),
}

impl<E: CpuEngine> Cursor<E> {
    fn new(start: &Start, subsequence: u64) -> Result<Self> {
        let first = jumps::subsequence(start.engine::<E>()?, subsequence)?;
        Ok(Self { engine: first.clone(), first, position: 0, last_jump: (0, E::STAY) })
    }

    fn seek(&mut self, position: u64) {
        if u128::from(position) < self.position {
            (self.engine, self.position) = (self.first.clone(), 0);
        }
        let steps = position - self.position as u64;
        if steps < E::STEPS_A_JUMP_COSTS {
            self.engine.step_over(steps as usize);
        } else {
            if self.last_jump.0 != steps {
                self.last_jump = (steps, Stride::Steps(steps).jump::<E>());
            }
            self.engine = jumps::jumped(&self.engine, &self.last_jump.1);
        }
        self.position = position.into();
    }
}

impl<E: CpuEngine + GpuEngine> AnyCursor for Cursor<E> {
    fn boxed_clone(&self) -> Box<dyn AnyCursor> {
        Box::new(self.clone())
    }

    fn words(&self, values: AnySerial) -> u64 {
        values.words::<E::Word>() as u64
    }

    unsafe fn fill(
        &mut self,
        device: &Device,
        position: u64,
        values: AnySerial,
        out: u64,
        len: u64,
    ) -> Result<()> {
        let (size, words) = (values.size() as u64, self.words(values));
        match device {
            Device::Cpu(cpu) => {
                self.seek(position);
                let out = out as *mut MaybeUninit<u32>;
                // SAFETY: the caller's promise.
                let out = unsafe { slice::from_raw_parts_mut(out, (len * size / 4) as usize) };
                cpu.fill_serial(&mut self.engine, values, out);
                self.position += u128::from(len * words);
            }
            Device::Cuda(gpu) => {
                let mut done = 0;
                while done < len {
                    self.seek(position + done * words);
                    let rest = (out + done * size, len - done);
                    // SAFETY: the caller's promise.
                    done += unsafe { gpu.start_serial(&self.engine, values, rest) }?;
                }
            }
        }
        Ok(())
    }
}
