//! CPU fills beside rand's fastest generator.

use std::hint::black_box;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use isorand::distributions::{Bits, StandardNormal, StandardUniform};
use isorand::engines::Xoroshiro128p;
use isorand::{Address, Cpu, Device, Element, Generator, Sampler, Simd, States};
use rand::SeedableRng;
use rand::distr::{Distribution, StandardUniform as RandUniform};
use rand::rngs::SmallRng;

use crate::table::{self, Peer};

const LEN: usize = 1 << 22;
pub const BRIEFLY: Duration = Duration::from_millis(50);

/// Some schedulers take most of a second to spread newly busy threads over the cores.
pub fn turn_on(cpu: Cpu) -> Duration {
    if cpu.threads() > 1 { Duration::from_secs(2) } else { BRIEFLY }
}

/// Millions of `items` a second, from the median call.
pub fn rate(items: usize, duration: Duration, mut work: impl FnMut()) -> f64 {
    let repeats = (1 << 16) / items + 1;
    let (began, mut seconds) = (Instant::now(), Vec::new());
    while seconds.len() < 7 || began.elapsed() < duration {
        let start = Instant::now();
        (0..repeats).for_each(|_| work());
        seconds.push(start.elapsed().as_secs_f64());
    }
    (items * repeats) as f64 / table::median(seconds) / 1e6
}

/// Prints a row of median rates. The two take turns, so that both meet the same load from other tenants.
pub fn row_by_turns(
    work: &str,
    ours: impl Fn() -> f64,
    (peer, theirs): (&str, impl Fn() -> f64),
    least: Option<f64>,
) {
    let (ours, theirs) = (0..9).map(|_| (ours(), theirs())).unzip();
    table::row(work, table::median(ours), &Peer::new(peer, table::median(theirs)), least);
}

pub fn ours<T: Element>(cpu: Cpu, distribution: impl Sampler<T>, len: usize) -> f64 {
    ours_for(turn_on(cpu), cpu, distribution, len)
}

fn ours_for<T: Element>(
    turn: Duration,
    cpu: Cpu,
    distribution: impl Sampler<T>,
    len: usize,
) -> f64 {
    let mut out = vec![T::zeroed(); len];
    let address = Address { seed: 1, subsequence: 2, position: 3 };
    rate(len, turn, || cpu.fill(black_box(address), distribution, black_box(&mut out)).unwrap())
}

/// rand, in a loop unrolled `UNROLL` times.
pub fn theirs<T: Element, const UNROLL: usize>(
    distribution: impl Distribution<T>,
    len: usize,
) -> f64 {
    let (mut out, mut rng) =
        (vec![[T::zeroed(); UNROLL]; len / UNROLL], SmallRng::seed_from_u64(1));
    rate(len, BRIEFLY, || rand_fill(&mut rng, &distribution, black_box(&mut out)))
}

/// A function of its own, in which the generator stays in registers.
#[inline(never)]
fn rand_fill<T, const UNROLL: usize>(
    rng: &mut SmallRng,
    distribution: &impl Distribution<T>,
    out: &mut [[T; UNROLL]],
) {
    let mut local = rng.clone();
    for group in out {
        group.fill_with(|| distribution.sample(&mut local));
    }
    *rng = local;
}

/// So short a loop varies by a third with where it lands in memory; the best form stands for rand.
fn their_uniform<T: Element>(len: usize) -> f64
where
    RandUniform: Distribution<T>,
{
    let forms = [theirs::<T, 1>, theirs::<T, 2>, theirs::<T, 4>];
    forms.map(|form| form(RandUniform, len)).into_iter().fold(0.0, f64::max)
}

fn fills(cpu: Cpu, len: usize) {
    let row = |work, ours: &dyn Fn() -> f64, theirs: &dyn Fn() -> f64, least: Option<f64>| {
        row_by_turns(work, ours, ("rand `SmallRng`", theirs), least.filter(|_| len == LEN));
    };
    let (uniform, normal, ziggurat) = (StandardUniform, StandardNormal, rand_distr::StandardNormal);
    row("u32", &|| ours::<u32>(cpu, Bits, len), &|| their_uniform::<u32>(len), None);
    row(
        "uniform f32",
        &|| ours::<f32>(cpu, uniform, len),
        &|| their_uniform::<f32>(len),
        Some(1.5),
    );
    row(
        "uniform f64",
        &|| ours::<f64>(cpu, uniform, len),
        &|| their_uniform::<f64>(len),
        Some(1.3),
    );
    row(
        "normal f32",
        &|| ours::<f32>(cpu, normal, len),
        &|| theirs::<f32, 1>(ziggurat, len),
        Some(2.0),
    );
    row(
        "normal f64",
        &|| ours::<f64>(cpu, normal, len),
        &|| theirs::<f64, 1>(ziggurat, len),
        Some(1.0),
    );
}

fn states(cpu: Cpu) -> States<Xoroshiro128p> {
    States::new(&Device::Cpu(cpu), LEN, 1, 0).unwrap()
}

fn making_states(cpu: Cpu) -> f64 {
    let mut states = states(cpu);
    rate(LEN, turn_on(cpu), || states.reinit(1, 0).unwrap())
}

fn counting_hits(cpu: Cpu) -> f64 {
    const POINTS: u64 = 16;
    let (mut states, draws) = (states(cpu), 2 * POINTS as usize * LEN);
    rate(draws, turn_on(cpu), || _ = black_box(states.count_pi_hits(POINTS).unwrap()))
}

pub fn run() -> Result<()> {
    for simd in Simd::available().filter(|&simd| simd != Simd::Baseline) {
        table::heading(&format!("One core, {simd}, 2^22 elements"), "M/s");
        fills(Cpu::new().with_simd(simd)?.single_threaded(), LEN);
    }
    let (all, one) = (Cpu::new(), Cpu::new().single_threaded());
    table::heading(&format!("One core, {}, 1,000 elements", one.simd()), "M/s");
    fills(one, 1000);

    table::heading(&format!("Threads: {all}"), "M/s");
    let normals = |cpu| ours::<f32>(cpu, StandardNormal, LEN);
    row_by_turns("normal f32, 2^22", || normals(all), ("one thread", || normals(one)), Some(1.7));
    let alone = || ours_for::<f32>(turn_on(all), one, StandardNormal, LEN);
    // A virtual machine's cores may be two threads of one real core. Then this is all that there is.
    let apart = || {
        thread::scope(|scope| {
            let each: Vec<_> = (0..all.threads()).map(|_| scope.spawn(alone)).collect();
            each.into_iter().map(|thread| thread.join().unwrap()).sum()
        })
    };
    row_by_turns("the same", || normals(all), ("a fill of its own on each core", apart), None);
    let works =
        [("2^22 xoroshiro states", making_states as fn(Cpu) -> f64), ("π, draws", counting_hits)];
    for (work, rate) in works {
        row_by_turns(work, || rate(all), ("one thread", || rate(one)), None);
    }

    let mut rng = Generator::new(1);
    let scalar = rate(1, BRIEFLY, || _ = black_box(rng.sample::<f64>(StandardNormal)));
    println!("\nOne `sample` of a normal f64: {:.0} ns.", 1e3 / scalar);
    Ok(())
}
