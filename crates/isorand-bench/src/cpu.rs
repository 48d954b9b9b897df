//! CPU fills beside rand's fastest generator.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use isorand::distributions::{Bits, StandardNormal, StandardUniform};
use isorand::{Address, Cpu, Device, Element, Generator, Sampler, Simd, States};
use rand::SeedableRng;
use rand::distr::{Distribution, StandardUniform as RandUniform};
use rand::rngs::SmallRng;

use crate::table::{self, Peer};

const LEN: usize = 1 << 22;

/// Millions of `items` a second, from the median of a quarter second of calls.
fn rate(items: usize, mut work: impl FnMut()) -> f64 {
    let repeats = (1 << 16) / items + 1;
    let (began, mut seconds) = (Instant::now(), Vec::new());
    while seconds.len() < 7 || began.elapsed() < Duration::from_millis(250) {
        let start = Instant::now();
        (0..repeats).for_each(|_| work());
        seconds.push(start.elapsed().as_secs_f64());
    }
    (items * repeats) as f64 / table::median(seconds) / 1e6
}

fn ours<T: Element>(cpu: Cpu, distribution: impl Sampler<T>, len: usize) -> f64 {
    let mut out = vec![T::zeroed(); len];
    let address = Address { seed: 1, subsequence: 2, position: 3 };
    rate(len, || cpu.fill(black_box(address), distribution, black_box(&mut out)).unwrap())
}

fn theirs<T: Element>(distribution: impl Distribution<T>, len: usize) -> Peer {
    let (mut out, mut rng) = (vec![T::zeroed(); len], SmallRng::seed_from_u64(1));
    Peer::new(
        "rand `SmallRng`",
        rate(len, || rand_fill(&mut rng, &distribution, black_box(&mut out))),
    )
}

/// A function of its own, in which the generator stays in registers.
#[inline(never)]
fn rand_fill<T>(rng: &mut SmallRng, distribution: &impl Distribution<T>, out: &mut [T]) {
    let mut local = rng.clone();
    out.fill_with(|| distribution.sample(&mut local));
    *rng = local;
}

fn fills(cpu: Cpu, len: usize, targets: bool) {
    let row = |work, ours, peer, least: Option<f64>| {
        table::row(work, ours, &peer, least.filter(|_| targets));
    };
    let (uniform, normal) = (StandardUniform, StandardNormal);
    let rand_normal = rand_distr::StandardNormal;
    row("u32", ours::<u32>(cpu, Bits, len), theirs::<u32>(RandUniform, len), None);
    row("uniform f32", ours::<f32>(cpu, uniform, len), theirs::<f32>(RandUniform, len), Some(1.5));
    row("uniform f64", ours::<f64>(cpu, uniform, len), theirs::<f64>(RandUniform, len), None);
    row("normal f32", ours::<f32>(cpu, normal, len), theirs::<f32>(rand_normal, len), Some(2.0));
    row("normal f64", ours::<f64>(cpu, normal, len), theirs::<f64>(rand_normal, len), Some(1.0));
}

pub fn run() -> Result<()> {
    for simd in Simd::available().filter(|&simd| simd != Simd::Baseline) {
        table::heading(&format!("One core, {simd}, 2^22 elements"), "M/s");
        fills(Cpu::new().with_simd(simd)?.single_threaded(), LEN, true);
    }
    let (all, one) = (Cpu::new(), Cpu::new().single_threaded());
    table::heading(&format!("One core, {}, 1,000 elements", one.simd()), "M/s");
    fills(one, 1000, false);

    table::heading(&format!("Threads: {all}"), "M/s");
    let single = |rate| Peer::new("one thread", rate);
    let normals = |cpu| ours::<f32>(cpu, StandardNormal, 4 * LEN);
    table::row("normal f32, 2^24", normals(all), &single(normals(one)), Some(1.7));
    let states = |cpu| -> Result<_> {
        let mut states = States::new(&Device::Cpu(cpu), LEN, 1, 0)?;
        let init = rate(LEN, || states.reinit(1, 0).unwrap());
        Ok((init, rate(2 * 16 * LEN, || _ = black_box(states.count_pi_hits(16).unwrap()))))
    };
    let (threaded, alone) = (states(all)?, states(one)?);
    table::row("2^22 xoroshiro states", threaded.0, &single(alone.0), None);
    table::row("π, draws", threaded.1, &single(alone.1), None);

    let mut rng = Generator::new(1);
    let scalar = rate(1, || _ = black_box(rng.sample::<f64>(StandardNormal)));
    println!("\nOne `sample` of a normal f64: {:.0} ns.", 1e3 / scalar);
    Ok(())
}
