//! `Sequence` on the CPU, beside a serial loop.

use std::hint::black_box;

use anyhow::Result;
use isorand::{Cpu, Device, Dtype, EngineName, Sequence, Simd, catalog};
use rand::{Rng, SeedableRng};
use rand_xorshift::XorShiftRng;

use crate::cpu::{BRIEFLY, rate, row_by_turns, turn_on};
use crate::table;

const LEN: usize = 1 << 22;

fn ours(cpu: Cpu, engine: EngineName, (name, dtype): (&str, Dtype), len: usize) -> f64 {
    let (mut sequence, mut aligned) = (Sequence::new(engine, 1).unwrap(), vec![0u64; len]);
    let out = &mut bytemuck::cast_slice_mut(&mut aligned)[..len * dtype.size()];
    let sampler = catalog::find(name, Some(dtype)).and_then(|entry| entry.build(&[])).unwrap();
    let device = Device::Cpu(cpu);
    rate(len, turn_on(cpu), || {
        if sequence.position() + 4 * len as u128 > sequence.end() {
            sequence.set_position(0).unwrap();
        }
        sequence.fill_bytes(&device, &*sampler, black_box(out)).unwrap();
    })
}

fn serial(mut next: impl FnMut() -> u32) -> f64 {
    let mut out = vec![0; LEN];
    rate(LEN, BRIEFLY, || black_box(&mut out[..]).fill_with(&mut next))
}

/// glibc's LCG, without the lock that `random` takes.
#[cfg(target_env = "gnu")]
fn glibc() -> f64 {
    unsafe extern "C" {
        fn initstate_r(seed: u32, state: *mut u64, bytes: usize, data: *mut [u64; 8]) -> i32;
        fn random_r(data: *mut [u64; 8], word: *mut u32) -> i32;
    }
    let (mut state, mut data, mut word) = (0, [0; 8], 0);
    // SAFETY: `data` is larger than a `struct random_data`, and the state outlives it.
    unsafe {
        initstate_r(1, &raw mut state, 8, &raw mut data);
        serial(|| (random_r(&raw mut data, &raw mut word), word).1)
    }
}

fn xorshift() -> f64 {
    let mut rng = XorShiftRng::seed_from_u64(1);
    serial(move || rng.next_u32())
}

pub fn run() -> Result<()> {
    let oracles = [
        (EngineName::Xorshift128, ("`rand_xorshift`", xorshift as fn() -> f64)),
        #[cfg(target_env = "gnu")]
        (EngineName::Lcg, ("glibc", glibc)),
    ];
    let draws = [
        ("bits", Dtype::U32),
        ("random", Dtype::F32),
        ("random", Dtype::F64),
        ("standard_normal", Dtype::F32),
    ];
    for simd in Simd::available().filter(|&simd| simd != Simd::Baseline) {
        let cpu = Cpu::new().with_simd(simd)?.single_threaded();
        table::heading(&format!("`Sequence`, one core, {simd}, 2^22 words"), "M/s");
        for (engine, oracle) in oracles {
            row_by_turns(
                &engine.to_string(),
                || ours(cpu, engine, draws[0], LEN),
                oracle,
                Some(2.0),
            );
        }
        println!(
            "\n| M/s | u32 | uniform f32 | uniform f64 | normal f32 | u32, 10^4 |\n|---|--:|--:|--:|--:|--:|"
        );
        for &engine in EngineName::ALL {
            print!("| {engine} |");
            for draw in draws {
                print!(" {:.0} |", ours(cpu, engine, draw, LEN));
            }
            println!(" {:.0} |", ours(cpu, engine, draws[0], 10_000));
        }
    }
    let (all, one) = (Cpu::new(), Cpu::new().single_threaded());
    table::heading(&format!("`Sequence`, 2^27 words: {all}"), "M/s");
    for engine in [EngineName::Xorshift128, EngineName::Mt19937] {
        let words = |cpu| ours(cpu, engine, draws[0], 32 * LEN);
        row_by_turns(&engine.to_string(), || words(all), ("one thread", || words(one)), None);
    }
    Ok(())
}
