//! Parameters are right or refused, and supports are exact.

use isorand::distributions::{BlockOf, Normal, StandardNormal, StandardUniform, Uniform};
use isorand::{Distribution, Dtype, Generator, catalog};
use isorand_core::noise::Noise;
use proptest::prelude::*;

use crate::devices::{draw, seeded_runner};

pub const EXTREME_WORDS: [u32; 6] = [0, 1, 0x7fff_ffff, 0x8000_0000, 0xffff_ff00, u32::MAX];

fn extreme_blocks() -> impl Iterator<Item = [u32; 4]> {
    (0..6usize.pow(4))
        .map(|n| [n % 6, n / 6 % 6, n / 36 % 6, n / 216].map(|digit| EXTREME_WORDS[digit]))
}

fn block<T: Copy, D: Distribution<T>>(distribution: D, words: [u32; 4]) -> BlockOf<T, D> {
    distribution.attempts(D::Noise::lanes(0, &|_| words)).0
}

#[test]
fn extreme_bits_stay_in_the_support() {
    let (mut reach_f32, mut reach_f64) = (0f32, 0f64);
    for words in extreme_blocks() {
        let singles: [f32; 4] = block::<f32, _>(StandardUniform, words);
        let doubles: [f64; 2] = block::<f64, _>(StandardUniform, words);
        assert!(singles.iter().all(|u| (0.0..1.0).contains(u)));
        assert!(doubles.iter().all(|u| (0.0..1.0).contains(u)));
        for z in block::<f32, _>(StandardNormal, words) {
            assert!(z.is_normal());
            reach_f32 = reach_f32.max(z.abs());
        }
        for z in block::<f64, _>(StandardNormal, words) {
            assert!(z.is_normal());
            reach_f64 = reach_f64.max(z.abs());
        }
    }
    // √(2 × 41 ln 2) and √(2 × 65 ln 2), as documented.
    assert!((reach_f32 - 7.539_103).abs() < 1e-5, "{reach_f32}");
    assert!((reach_f64 - 9.492_583).abs() < 1e-5, "{reach_f64}");
}

#[test]
fn property_whatever_is_accepted_stays_in_its_support() {
    let (any_float, few_ulps) = (prop::num::f32::NORMAL | prop::num::f32::ZERO, 1..9u32);
    let near =
        (any_float, few_ulps).prop_map(|(x, ulps)| (x, (0..ulps).fold(x, |x, _| x.next_up())));
    let run = seeded_runner(300).run(&prop_oneof![(any_float, any_float), near], |(a, b)| {
        for words in extreme_blocks() {
            if let (Ok(uniform), true) = (Uniform::new(a, b), a != b) {
                prop_assert!(block(uniform, words).iter().all(|x| (a..b).contains(x)));
            }
            if let Ok(normal) = Normal::new(a, b) {
                prop_assert!(block(normal, words).iter().all(|x| x.is_finite()));
            }
        }
        Ok(())
    });
    run.unwrap();
}

on_each_device! {
    fn a_narrow_range_far_from_zero_never_gives_high(device) {
        let range = Uniform::new(16_777_216f32, 16_777_220.0).unwrap();
        let values = draw(device, &mut Generator::new(1), range, 10_000);
        assert!(values.iter().all(|x| [16_777_216.0, 16_777_218.0].contains(x)));
        assert!(values.iter().any(|&x| x != values[0]));
    }

    fn a_zero_width_gives_the_location(device) {
        let mut rng = Generator::new(1);
        assert_eq!(draw(device, &mut rng, Uniform::new(2.5f64, 2.5).unwrap(), 9), [2.5; 9]);
        assert_eq!(draw(device, &mut rng, Normal::new(2.5f32, 0.0).unwrap(), 9), [2.5; 9]);
    }
}

#[test]
fn a_bad_parameter_is_named() {
    use Dtype::{Bf16, F16, F32, F64, I32, I64, U8, U32};
    let cases: [(_, _, &[f64], _); 24] = [
        ("normal", F64, &[f64::NAN, 1.0], "loc must be finite"),
        ("normal", F64, &[0.0, f64::INFINITY], "scale must be finite"),
        ("normal", F64, &[0.0, -1.0], "scale must not be negative"),
        ("normal", F32, &[1e39, 1.0], "loc must be finite in f32"),
        ("normal", F32, &[-3e38, 1e37], "would overflow f32"),
        ("normal", F32, &[0.0, 1e-40], "scale is not zero"),
        ("normal", F32, &[0.0, 1e-60], "scale is not zero"),
        ("uniform", F64, &[1.0, 0.0], "high must not be less than low"),
        ("uniform", F64, &[-1e308, 1e308], "high - low would overflow"),
        ("uniform", F32, &[1.0, 1.0 + 1e-12], "is empty"),
        ("uniform", F32, &[1.0], "takes 2 parameters"),
        ("bits", F32, &[], "choose from u32, u64"),
        ("normal", F16, &[0.0, 1e4], "would overflow f16"),
        ("uniform", Bf16, &[1.001, 1.002], "is empty in bf16"),
        ("truncated_normal", F64, &[1.0, 0.0, 0.0, 1.0], "high must not be less than low"),
        ("gamma", F64, &[-1.0, 1.0], "shape must be"),
        ("beta", F32, &[1.0, 0.0], "b must be"),
        ("integers", U8, &[0.0, 257.0], "high must be"),
        ("integers", I64, &[0.5, 2.0], "low must be"),
        ("bernoulli", U32, &[1.5], "p must be"),
        ("poisson", I64, &[f64::NAN], "lam must be"),
        ("poisson", I64, &[f64::INFINITY], "lam must be"),
        ("poisson", I32, &[1e10], "would overflow i32"),
        ("binomial", I64, &[2.5, 0.5], "n must be"),
    ];
    for (name, dtype, parameters, expected) in cases {
        let built = catalog::find(name, Some(dtype)).and_then(|entry| entry.build(parameters));
        let message = built.err().expect(expected).to_string();
        assert!(message.contains(expected), "{message}");
    }
}
