//! GPU fills beside cuRAND and memset; state creation; cold start.

use std::env;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use cudarc::driver::sys::CUevent_flags;
use cudarc::driver::{DevicePtr, result};
use isorand::distributions::{Bits, Normal, StandardNormal, StandardUniform, Uniform};
use isorand::{Address, Device, Element, Generator, Gpu, Layout, Sampler, States};

use crate::curand::{self, Engine, Output};
use crate::table::{self, Peer};

const LARGEST: usize = 1 << 28;
/// Queued together, so that a launch's latency hides behind the one before.
const CALLS_A_SAMPLE: usize = 4;
const SAMPLES: usize = 15;

struct Bench<'a> {
    gpu: &'a Gpu,
    engines: Vec<Engine>,
    /// Room for `LARGEST` + 1 values of 8 bytes.
    out: u64,
}

/// The median seconds a call, by CUDA events, after a warm-up.
fn seconds(gpu: &Gpu, mut call: impl FnMut() -> Result<()>) -> Result<f64> {
    let mark = || gpu.stream().record_event(Some(CUevent_flags::CU_EVENT_DEFAULT));
    let mut sample = || {
        call()?;
        let start = mark()?;
        (0..CALLS_A_SAMPLE).try_for_each(|_| call())?;
        Ok(f64::from(start.elapsed_ms(&mark()?)?) / 1e3 / CALLS_A_SAMPLE as f64)
    };
    sample()?;
    Ok(table::median((0..SAMPLES).map(|_| sample()).collect::<Result<_>>()?))
}

impl Bench<'_> {
    fn rate(&self, len: usize, call: impl FnMut() -> Result<()>) -> Result<f64> {
        Ok(len as f64 / seconds(self.gpu, call)? / 1e9)
    }

    fn ours_at<T: Element>(
        &self,
        distribution: impl Sampler<T>,
        position: u64,
        skip: usize,
        layout: &Layout,
    ) -> Result<f64> {
        let address = Address { seed: 1, subsequence: 2, position };
        let out = self.out + (skip * size_of::<T>()) as u64;
        // SAFETY: every layout here lies within the buffer.
        let fill = || Ok(unsafe { self.gpu.fill_raw(address, distribution, out, layout) }?);
        self.rate(layout.len() as usize, fill)
    }

    fn ours<T: Element>(&self, distribution: impl Sampler<T>, len: usize) -> Result<f64> {
        self.ours_at(distribution, 0, 0, &Layout::contiguous(len as u64, size_of::<T>()))
    }

    fn memset<T>(&self, len: usize) -> Result<Peer> {
        let (bytes, stream) = (len * size_of::<T>(), self.gpu.stream().cu_stream());
        // SAFETY: within the buffer.
        let set = || Ok(unsafe { result::memset_d8_async(self.out, 0x5a, bytes, stream) }?);
        Ok(Peer::new("memset", self.rate(len, set)?))
    }

    fn best_curand(&self, output: Output, len: usize) -> Result<Peer> {
        let peers = self.engines.iter().map(|engine| {
            // SAFETY: within the buffer.
            let rate = self.rate(len, || unsafe { engine.fill(output, self.out, len) })?;
            Ok(Peer::new(format!("cuRAND {}", engine.name), rate))
        });
        let peers = peers.collect::<Result<Vec<_>>>()?;
        peers.into_iter().max_by(|a, b| a.rate.total_cmp(&b.rate)).context("no engines")
    }

    /// One output beside cuRAND and, for large fills, memset, with the least ratio to each.
    fn compare<T: Element>(
        &self,
        (work, output): (&str, Output),
        distribution: impl Sampler<T>,
        len: usize,
        [to_curand, to_memset]: [Option<f64>; 2],
    ) -> Result<()> {
        let (ours, large) = (self.ours(distribution, len)?, len >= LARGEST / 4);
        table::row(work, ours, &self.best_curand(output, len)?, to_curand.filter(|_| large));
        if large {
            table::row(work, ours, &self.memset::<T>(len)?, to_memset);
        }
        Ok(())
    }

    fn bulk(&self, len: usize) -> Result<()> {
        let (as_memset, past_curand) = ([None, Some(0.97)], [Some(1.3), None]);
        self.compare::<u32>(("u32", Output::Bits), Bits, len, as_memset)?;
        self.compare::<f32>(("uniform f32", Output::UniformF32), StandardUniform, len, as_memset)?;
        self.compare::<f64>(("uniform f64", Output::UniformF64), StandardUniform, len, as_memset)?;
        self.compare::<f32>(("normal f32", Output::NormalF32), StandardNormal, len, past_curand)?;
        self.compare::<f64>(("normal f64", Output::NormalF64), StandardNormal, len, past_curand)
    }

    /// The awkward forms of one output, beside its plain form.
    fn awkward<T: Element>(
        &self,
        work: &str,
        standard: impl Sampler<T>,
        with_parameters: impl Sampler<T>,
    ) -> Result<()> {
        let (len, size) = (LARGEST as u64, size_of::<T>() as i64);
        let plain = Peer::new("the plain fill", self.ours(standard, LARGEST)?);
        let run = Layout::contiguous(len, size_of::<T>());
        let side = len.isqrt();
        let transposed = Layout::new([(side, size), (side, side as i64 * size)], size_of::<T>())?;
        let row = |form, rate, least| table::row(&format!("{work}, {form}"), rate, &plain, least);
        row("odd position", self.ours_at(standard, 1, 0, &run)?, Some(0.9));
        row("position 8", self.ours_at(standard, 8, 0, &run)?, Some(0.9));
        row("unaligned", self.ours_at(standard, 0, 1, &run)?, Some(0.9));
        row("with parameters", self.ours(with_parameters, LARGEST)?, None);
        row("transposed", self.ours_at(standard, 0, 0, &transposed)?, None);
        Ok(())
    }
}

pub fn run(gpu: &Gpu) -> Result<()> {
    let gpu = &Gpu::on(gpu.stream().context().new_stream()?)?;
    let buffer = gpu.stream().alloc_zeros::<u64>(LARGEST + 1)?;
    let bench =
        Bench { gpu, engines: curand::engines(gpu)?, out: buffer.device_ptr(gpu.stream()).0 };
    for (name, len) in [("2^28", LARGEST), ("2^26", LARGEST / 4), ("3,000,000", 3_000_000)] {
        table::heading(&format!("{}, {name} elements", gpu.info().name), "G/s");
        bench.bulk(len)?;
    }
    table::heading("Other forms, 2^28 elements", "G/s");
    bench.awkward::<f32>("uniform f32", StandardUniform, Uniform::new(-1.0, 3.0)?)?;
    bench.awkward::<f64>("uniform f64", StandardUniform, Uniform::new(-1.0, 3.0)?)?;
    bench.awkward::<f32>("normal f32", StandardNormal, Normal::new(-1.0, 3.0)?)?;
    bench.awkward::<f64>("normal f64", StandardNormal, Normal::new(-1.0, 3.0)?)?;
    set_up(gpu)
}

fn set_up(gpu: &Gpu) -> Result<()> {
    println!("\n### Set-up\n\n| Work | ms | Most |\n|---|--:|---|");
    let row = |work: &str, seconds: f64, most: &str| {
        println!("| {work} | {:.3} | {most} |", seconds * 1e3)
    };
    let device = Device::Cuda(gpu.clone());
    for (work, len, start, most) in [
        ("1,536 xoroshiro states", 1536, 0, ""),
        ("2^20 states from subsequence 2^60", 1 << 20, 1 << 60, "1"),
        ("2^24 states", 1 << 24, 0, ""),
    ] {
        let mut states = States::new(&device, len, 1, 0)?;
        row(work, seconds(gpu, || Ok(states.reinit(1, start)?))?, most);
    }
    let (mut rng, mut small) = (Generator::new(1), gpu.stream().alloc_zeros::<f32>(1024)?);
    let call = || Ok(rng.fill_cuda(gpu, StandardNormal, &mut small)?);
    row("1,024 normals", seconds(gpu, call)?, "");

    let child = Command::new(env::current_exe()?)
        .arg("cold-start")
        .env("CUDA_CACHE_DISABLE", "1")
        .output()?;
    ensure!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));
    row("first array, empty driver cache", String::from_utf8(child.stdout)?.trim().parse()?, "500");
    Ok(())
}

pub fn print_cold_start() -> Result<()> {
    let gpu = Gpu::new(0)?;
    let start = Instant::now();
    let _array = Generator::new(1).cuda_slice::<f32>(&gpu, StandardNormal, 1 << 20)?;
    gpu.stream().synchronize()?;
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
