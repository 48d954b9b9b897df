//! The error of log, sine and cosine against higher precision: for every `f32`, and for millions
//! of `f64`. `--nocapture` shows the figures.

use std::f64::consts::PI;

use fearless_simd::{Level, dispatch};
use isorand_core::distributions::StandardNormal;
use isorand_core::math::{fold_turns, ln, minus_two_ln_abs, sin_cos_pi};
use isorand_core::{Distribution, Tag};
use rayon::prelude::*;
use twofloat::TwoFloat;

const MOST_ULPS: f64 = 2.0;
const F64_SAMPLES: u32 = 1 << 22;

/// The greatest of each error over the indices, with hardware FMA where there is one.
fn worst<const N: usize>(
    name: &str,
    indices: std::ops::RangeInclusive<u32>,
    errors: impl Fn(u32) -> [f64; N] + Sync,
) -> [f64; N] {
    // Unlike `f64::max`, this lets no NaN through.
    let greater = |a: [f64; N], b: [f64; N]| {
        std::array::from_fn(|n| if b[n] > a[n] || b[n].is_nan() { b[n] } else { a[n] })
    };
    let (first, last) = indices.into_inner();
    let of_chunk = |start: u32| {
        dispatch!(Level::new(), _simd => {
            let mut worst = [0.0; N];
            for index in start..last.min(start + 0xffff) + 1 {
                worst = greater(worst, errors(index));
            }
            worst
        })
    };
    let starts: Vec<_> = (first..=last).step_by(1 << 16).collect();
    let worst = starts.into_par_iter().map(of_chunk).reduce(|| [0.0; N], greater);
    println!("{name}: {worst:.3?} ulp");
    worst
}

/// The spacing, at `x`, of floats whose spacing at 1 is `epsilon`.
fn ulp(x: f64, epsilon: f64) -> f64 {
    f64::from_bits(x.to_bits() & 0x7ff << 52).max(1e-200) * epsilon
}

#[test]
fn exhaustive_f32_log() {
    let [error] = worst(
        "ln f32",
        f32::MIN_POSITIVE.to_bits()..=f32::MAX.to_bits(),
        #[inline(always)]
        |bits| {
            let x = f32::from_bits(bits);
            let exact = f64::from(x).ln();
            assert!(x > 1.0 || [x, -x].map(minus_two_ln_abs) == [-2.0 * ln(x); 2]);
            [(f64::from(ln(x)) - exact).abs() / ulp(exact, f32::EPSILON.into())]
        },
    );
    assert!(error <= MOST_ULPS);
}

fn f32_errors((sin, cos): (f32, f32), half_turns: f64) -> [f64; 2] {
    let exact = (PI * half_turns).sin_cos();
    [f64::from(sin) - exact.0, f64::from(cos) - exact.1].map(|e| e.abs() / f64::from(f32::EPSILON))
}

#[test]
fn exhaustive_f32_sine_and_cosine() {
    let errors = worst(
        "sin, cos f32",
        0..=0.5f32.to_bits(),
        #[inline(always)]
        |bits| {
            let x = f32::from_bits(bits);
            let (sin, cos) = sin_cos_pi(x);
            assert_eq!(sin_cos_pi(-x), (-sin, cos));
            f32_errors((sin, cos), x.into())
        },
    );
    assert!(errors.iter().all(|&error| error <= MOST_ULPS));
}

#[test]
fn exhaustive_folding_of_whole_turns_is_exact() {
    let [wrong] = worst(
        "folding",
        0..=1f32.to_bits(),
        #[inline(always)]
        |bits| {
            let turns = f32::from_bits(bits);
            let (x, opposite) = fold_turns(turns);
            let removed = 2.0 * f64::from(turns) - f64::from(x);
            let whole =
                if opposite >> 31 == 1 { removed == 1.0 } else { removed == 0.0 || removed == 2.0 };
            [f64::from(!whole || x.abs() > 0.5)]
        },
    );
    assert_eq!(wrong, 0.0);
}

#[test]
fn exhaustive_f32_angles_give_no_zero_normal() {
    for angle in 0..1 << 23 {
        let values =
            Distribution::<f32>::block(&StandardNormal, [1 << 31, angle << 9, 0, angle << 9]);
        assert!(values.iter().all(|z| z.is_normal() && z.abs() < 7.54), "{values:?}");
    }
}

fn random_fraction(index: u32) -> f64 {
    let [low, high, ..] = Tag::BITS_U32.words(1, 0, index.into());
    f64::from_bits(1f64.to_bits() | (u64::from(high) << 32 | u64::from(low)) >> 12) - 1.0
}

/// The sum of a series in double-double arithmetic, from its first term and each term's ratio to
/// the one before.
fn series(first: TwoFloat, ratio: impl Fn(f64) -> TwoFloat) -> TwoFloat {
    let (mut sum, mut term) = (first, first);
    for k in 1.. {
        term *= ratio(f64::from(k));
        sum += term;
        if term.hi().abs() <= sum.hi().abs() * 1e-24 {
            break;
        }
    }
    sum
}

#[test]
fn sampled_f64_log() {
    let [error] = worst("ln f64", 0..=F64_SAMPLES, |index| {
        // In turn: the binades next to 1, ever nearer to 1, and every binade.
        let (fraction, turn) = (random_fraction(index), index as i32 / 4);
        let (mantissa, exponent) = match index % 4 {
            0 | 1 => (0.75 + 0.75 * fraction + 1e-16 * f64::from(turn % 7), turn % 3 - 1),
            2 => (1.0 + (fraction - 0.5) * 0.5f64.powi(turn % 53), 0),
            _ => (1.0 + fraction, turn % 2046 - 1022),
        };
        // One Newton step makes up for twofloat's short division.
        let (above, below) = (TwoFloat::new_sub(mantissa, 1.0), TwoFloat::new_add(mantissa, 1.0));
        let s = above / below + (above - above / below * below) / below;
        let exact = series(2.0 * s, |k| s * s * (2.0 * k - 1.0) / (2.0 * k + 1.0))
            + twofloat::consts::LN_2 * f64::from(exponent);
        let error = (exact - ln(mantissa * 2f64.powi(exponent))).hi();
        [error.abs() / ulp(exact.hi(), f64::EPSILON)]
    });
    assert!(error <= MOST_ULPS);
}

#[test]
fn sampled_f64_sine_and_cosine() {
    let errors = worst("sin, cos f64", 0..=F64_SAMPLES, |index| {
        let x =
            [0.0, 0.5, -0.5].get(index as usize).copied().unwrap_or(random_fraction(index) - 0.5);
        let (angle, (sin, cos)) = (twofloat::consts::PI * x, sin_cos_pi(x));
        let exact_sin = series(angle, |k| -angle * angle / (2.0 * k * (2.0 * k + 1.0)));
        let exact_cos = series(1.0.into(), |k| -angle * angle / (2.0 * k * (2.0 * k - 1.0)));
        [exact_sin - sin, exact_cos - cos].map(|error| error.hi().abs() / f64::EPSILON)
    });
    assert!(errors.iter().all(|&error| error <= MOST_ULPS));
}
