//! Seeded tests of fit and independence. Each passes within 4.5 standard errors.

use isorand::distributions::{Bits, StandardNormal, StandardUniform};
use isorand::engines::{Engine, Xoroshiro128p};
use isorand::{Device, Generator};
use statrs::distribution::{ContinuousCDF, Normal};

use crate::devices::draw;

pub const LIMIT: f64 = 4.5;
const LEN: usize = 1 << 21;

/// How many standard errors χ² is from its mean, for values that should be flat on [0, 1).
pub fn flatness(values: impl Iterator<Item = f64>) -> f64 {
    const BINS: usize = 1024;
    let mut counts = [0f64; BINS];
    values.for_each(|u| counts[((u * BINS as f64) as usize).min(BINS - 1)] += 1.0);
    let expected = counts.iter().sum::<f64>() / BINS as f64;
    let chi_square: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    (chi_square - (BINS - 1) as f64).abs() / (2.0 * (BINS - 1) as f64).sqrt()
}

pub fn through_cdf<T: Into<f64>>(normals: Vec<T>) -> Vec<f64> {
    normals.into_iter().map(|z| Normal::standard().cdf(z.into())).collect()
}

fn widen(values: Vec<f32>) -> Vec<f64> {
    values.into_iter().map(f64::from).collect()
}

/// Each base sampler's values at one address, mapped to [0, 1).
fn base_samplers(device: &Device, rng: &Generator, len: usize) -> [Vec<f64>; 6] {
    let rng = || rng.clone();
    [
        draw::<u32>(device, &mut rng(), Bits, len)
            .iter()
            .map(|&w| w as f64 / 2f64.powi(32))
            .collect(),
        draw::<u64>(device, &mut rng(), Bits, len)
            .iter()
            .map(|&w| w as f64 / 2f64.powi(64))
            .collect(),
        widen(draw(device, &mut rng(), StandardUniform, len)),
        draw(device, &mut rng(), StandardUniform, len),
        through_cdf::<f32>(draw(device, &mut rng(), StandardNormal, len)),
        through_cdf::<f64>(draw(device, &mut rng(), StandardNormal, len)),
    ]
}

/// The worst correlation, in standard errors, of two flat streams and of their distances from the
/// middle, which shows a shared radius.
fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let of = |centred: fn(f64) -> f64| {
        let sum: f64 = a.iter().zip(b).map(|(&x, &y)| centred(x) * centred(y)).sum();
        (12.0 * sum / (a.len().min(b.len()) as f64).sqrt()).abs()
    };
    of(|u| u - 0.5).max(of(|u| (2.0 * u - 1.0).abs() - 0.5))
}

pub fn lagged_correlation(a: &[f64], b: &[f64]) -> f64 {
    (0..5).map(|lag| correlation(&a[lag..], b).max(correlation(a, &b[lag..]))).fold(0.0, f64::max)
}

/// How many standard errors the count beyond ±`edge` is from its mean.
fn tail(count: usize, total: f64, edge: f64) -> f64 {
    let expected = total * 2.0 * Normal::standard().sf(edge);
    (count as f64 - expected).abs() / expected.sqrt()
}

on_each_device! {
    fn each_sampler_fits_alone_and_in_pairs(device) {
        for values in base_samplers(device, &Generator::new(2027), LEN) {
            assert!(flatness(values.iter().copied()) < LIMIT);
            let cells = values.chunks(2).map(|pair| ((pair[0] * 32.0).floor() + pair[1]) / 32.0);
            assert!(flatness(cells) < LIMIT);
            assert!((1..9).all(|lag| correlation(&values, &values[lag..]) < LIMIT));
        }
    }

    fn neighbouring_seeds_and_subsequences_are_uncorrelated(device) {
        let of = |seed, subsequence| base_samplers(device, &Generator::with_subsequence(seed, subsequence), LEN / 8);
        for neighbour in [of(43, 7), of(42, 8)] {
            for (a, b) in of(42, 7).iter().zip(&neighbour) {
                assert!(lagged_correlation(a, b) < LIMIT);
            }
        }
    }

    fn samplers_at_one_address_are_uncorrelated(device) {
        let all = base_samplers(device, &Generator::new(42), LEN / 8);
        for (index, a) in all.iter().enumerate() {
            assert!(all[..index].iter().all(|b| lagged_correlation(a, b) < LIMIT));
        }
    }

    fn normal_tails_have_their_weight(device) {
        let singles = widen(draw(device, &mut Generator::new(6), StandardNormal, 16 * LEN));
        for values in [singles, draw(device, &mut Generator::new(6), StandardNormal, 16 * LEN)] {
            for edge in [3.0, 3.5, 4.0, 4.5] {
                let count = values.iter().filter(|z| z.abs() > edge).count();
                assert!(tail(count, values.len() as f64, edge) < LIMIT);
            }
        }
    }
}

#[test]
#[ignore = "slow: 2^36 draws"]
fn slow_f32_normals_reach_past_six_sigma() {
    use rayon::prelude::*;
    let beyond = |values: &mut Vec<f32>, piece: u32| {
        let mut rng = Generator::new(36);
        rng.advance(u128::from(piece) << 16).unwrap();
        rng.fill(StandardNormal, values).unwrap();
        values.iter().filter(|z| z.abs() > 6.0).count()
    };
    let count = (0..1 << 20).into_par_iter().map_init(|| vec![0.0; 1 << 16], beyond).sum();
    println!("{count} of 2^36 beyond ±6");
    assert!(tail(count, 2f64.powi(36), 6.0) < LIMIT);
}

#[test]
fn xoroshiro_pairs_are_independent_normals() {
    let mut state = Xoroshiro128p::new(2027);
    let (first, second): (Vec<f32>, Vec<f32>) = (0..LEN)
        .map(|_| state.normal_pair::<f32>().into())
        .collect::<Vec<(_, _)>>()
        .into_iter()
        .unzip();
    let (first, second) = (through_cdf(first), through_cdf(second));
    assert!(flatness(first.iter().copied()) < LIMIT && flatness(second.iter().copied()) < LIMIT);
    assert!(correlation(&first, &second) < LIMIT);
}

#[test]
fn planted_errors_are_caught() {
    let normals: Vec<f64> = Generator::new(1).vec(StandardNormal, LEN).unwrap();
    let stretched = through_cdf(normals.iter().map(|z| z * 1.02).collect());
    assert!(flatness(stretched.into_iter()) > LIMIT);
    let same_size =
        normals.iter().enumerate().map(|(i, z)| if i % 2 == 0 { *z } else { -z }).collect();
    assert!(correlation(&through_cdf(same_size), &through_cdf(normals)) > LIMIT);
}
