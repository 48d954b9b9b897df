//! GPU fills beside cuRAND and memset; state creation; cold start.

use std::env;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use cudarc::driver::sys::CUevent_flags;
use cudarc::driver::{DevicePtr, result};
use isorand::distributions::{Bits, Normal, StandardNormal, StandardUniform, Uniform};
use isorand::engines::Xoroshiro128p;
use isorand::{Address, Device, Element, Generator, Gpu, Layout, Sampler, States};

use crate::curand::{self, Engine, Output};
use crate::table::{self, Peer};

pub const LARGEST: usize = 1 << 28;
/// Queued together, so that a launch's latency hides behind the one before.
const CALLS_A_SAMPLE: usize = 4;
const SAMPLES: usize = 15;

pub struct Bench<'a> {
    pub gpu: &'a Gpu,
    pub engines: Vec<Engine>,
    /// Room for `LARGEST` + 1 values of 8 bytes.
    pub out: u64,
}

/// One call's worth of work on the stream.
pub type Work<'a> = Box<dyn FnMut() -> Result<()> + 'a>;

/// The median seconds a call of each, by CUDA events, after a warm-up. They take turns, so that
/// all meet the same clocks as the GPU warms.
pub fn seconds(gpu: &Gpu, works: &mut [Work]) -> Result<Vec<f64>> {
    let mark = || gpu.stream().record_event(Some(CUevent_flags::CU_EVENT_DEFAULT));
    let mut samples = vec![Vec::new(); works.len()];
    for _ in 0..SAMPLES {
        for (work, samples) in works.iter_mut().zip(&mut samples) {
            work()?;
            let start = mark()?;
            (0..CALLS_A_SAMPLE).try_for_each(|_| work())?;
            samples.push(f64::from(start.elapsed_ms(&mark()?)?) / 1e3 / CALLS_A_SAMPLE as f64);
        }
    }
    Ok(samples.into_iter().map(table::median).collect())
}

impl Bench<'_> {
    /// Billions of elements a second, for work on `len` of them.
    pub fn rates(&self, len: usize, works: &mut [Work]) -> Result<Vec<f64>> {
        Ok(seconds(self.gpu, works)?.iter().map(|seconds| len as f64 / seconds / 1e9).collect())
    }

    /// A fill that starts `skip` elements into the buffer.
    pub fn fill<T: Element>(
        &self,
        distribution: impl Sampler<T> + 'static,
        (position, skip): (u64, usize),
        layout: Layout,
    ) -> Work<'_> {
        let address = Address { seed: 1, subsequence: 2, position };
        let out = self.out + (skip * size_of::<T>()) as u64;
        // SAFETY: every layout here lies within the buffer.
        Box::new(move || Ok(unsafe { self.gpu.fill_raw(address, distribution, out, &layout) }?))
    }

    /// One output beside cuRAND and, for large fills, memset, with the least ratio to each.
    fn compare<T: Element>(
        &self,
        (name, output): (&str, Output),
        distribution: impl Sampler<T> + 'static,
        len: usize,
        [to_curand, to_memset]: [Option<f64>; 2],
    ) -> Result<()> {
        let (bytes, stream) = (len * size_of::<T>(), self.gpu.stream().cu_stream());
        let mut works = vec![
            self.fill(distribution, (0, 0), Layout::contiguous(len as u64, size_of::<T>())),
            // SAFETY: within the buffer.
            Box::new(|| Ok(unsafe { result::memset_d8_async(self.out, 0x5a, bytes, stream) }?)),
        ];
        for engine in &self.engines {
            // SAFETY: within the buffer.
            works.push(Box::new(move || unsafe { engine.fill(output, self.out, len) }));
        }
        let rates = self.rates(len, &mut works)?;
        let engines = self.engines.iter().zip(&rates[2..]);
        let (engine, &best) = engines.max_by(|a, b| a.1.total_cmp(b.1)).context("no engines")?;
        let (curand, large) =
            (Peer::new(format!("cuRAND {}", engine.name), best), len >= LARGEST / 4);
        table::row(name, rates[0], &curand, to_curand.filter(|_| large));
        if large {
            table::row(name, rates[0], &Peer::new("memset", rates[1]), to_memset);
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
        name: &str,
        standard: impl Sampler<T> + 'static,
        with_parameters: impl Sampler<T> + 'static,
    ) -> Result<()> {
        let (size, side) = (size_of::<T>(), LARGEST.isqrt() as u64);
        let run = || Layout::contiguous(LARGEST as u64, size);
        let transposed =
            Layout::new([(side, size as i64), (side, side as i64 * size as i64)], size)?;
        let (forms, mut works): (Vec<_>, Vec<_>) = [
            (("the plain fill", None), self.fill(standard, (0, 0), run())),
            (("odd position", Some(0.9)), self.fill(standard, (1, 0), run())),
            (("unaligned", Some(0.9)), self.fill(standard, (0, 1), run())),
            (("with parameters", None), self.fill(with_parameters, (0, 0), run())),
            (("transposed", None), self.fill(standard, (0, 0), transposed)),
        ]
        .into_iter()
        .unzip();
        let rates = self.rates(LARGEST, &mut works)?;
        let plain = Peer::new(forms[0].0, rates[0]);
        for (&(form, least), &rate) in forms.iter().zip(&rates).skip(1) {
            table::row(&format!("{name}, {form}"), rate, &plain, least);
        }
        Ok(())
    }
}

/// Runs `part` on a stream and a buffer of its own.
pub fn with_bench(gpu: &Gpu, part: impl FnOnce(&Bench) -> Result<()>) -> Result<()> {
    let gpu = &Gpu::on(gpu.stream().context().new_stream()?)?;
    let buffer = gpu.stream().alloc_zeros::<u64>(LARGEST + 1)?;
    part(&Bench { gpu, engines: curand::engines(gpu)?, out: buffer.device_ptr(gpu.stream()).0 })
}

pub fn run(bench: &Bench) -> Result<()> {
    let gpu = bench.gpu;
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
    let mut states = States::<Xoroshiro128p>::new(&device, 1 << 20, 1, 0)?;
    let far = seconds(gpu, &mut [Box::new(|| Ok(states.reinit(1, 1 << 60)?))])?[0];
    row("2^20 xoroshiro states from subsequence 2^60", far, "1");
    let (mut rng, mut small) = (Generator::new(1), gpu.stream().alloc_zeros::<f32>(1024)?);
    let call = || Ok(rng.fill_cuda(gpu, StandardNormal, &mut small)?);
    row("1,024 normals", seconds(gpu, &mut [Box::new(call)])?[0], "");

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
