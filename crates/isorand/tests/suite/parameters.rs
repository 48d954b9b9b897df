//! Parameters are right or refused, and supports are exact.

use isorand::distributions::{Normal, StandardNormal, StandardUniform, Uniform};
use isorand::{Distribution, Dtype, Generator, catalog};
use proptest::prelude::*;

use crate::devices::{draw, seeded_runner};

const EXTREME_WORDS: [u32; 6] = [0, 1, 0x7fff_ffff, 0x8000_0000, 0xffff_ff00, u32::MAX];

fn extreme_blocks() -> impl Iterator<Item = [u32; 4]> {
    (0..6usize.pow(4))
        .map(|n| [n % 6, n / 6 % 6, n / 36 % 6, n / 216].map(|digit| EXTREME_WORDS[digit]))
}

#[test]
fn extreme_bits_stay_in_the_support() {
    let (mut reach_f32, mut reach_f64) = (0f32, 0f64);
    for words in extreme_blocks() {
        let singles: [f32; 4] = Distribution::<f32>::block(&StandardUniform, words);
        let doubles: [f64; 2] = Distribution::<f64>::block(&StandardUniform, words);
        assert!(singles.iter().all(|u| (0.0..1.0).contains(u)));
        assert!(doubles.iter().all(|u| (0.0..1.0).contains(u)));
        for z in Distribution::<f32>::block(&StandardNormal, words) {
            assert!(z.is_normal());
            reach_f32 = reach_f32.max(z.abs());
        }
        for z in Distribution::<f64>::block(&StandardNormal, words) {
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
                prop_assert!(uniform.block(words).iter().all(|x| (a..b).contains(x)));
            }
            if let Ok(normal) = Normal::new(a, b) {
                prop_assert!(normal.block(words).iter().all(|x| x.is_finite()));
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
    use Dtype::{F32, F64};
    let cases: [(_, _, &[f64], _); 12] = [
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
    ];
    for (name, dtype, parameters, expected) in cases {
        let built = catalog::find(name, Some(dtype)).and_then(|entry| entry.build(parameters));
        let message = built.err().expect(expected).to_string();
        assert!(message.contains(expected), "{message}");
    }
}
