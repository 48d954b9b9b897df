//! The error of the elementary functions against higher precision: for every `f32` or an even
//! sample of them, and for millions of `f64`. `--nocapture` shows the figures.

use std::f64::consts::{PI, SQRT_2};

use fearless_simd::{Level, dispatch};
use isorand_core::Tag;
use isorand_core::distributions::{bf16, f16};
use isorand_core::math::{
    HalfFloat, exp, exp_in_range, exp_m1, fold_turns, ln, ln_1p, minus_ln_fraction,
    minus_two_ln_abs, normal_quantile, sin_cos_pi,
};
use isorand_core::noise::{Gaussian, Noise};
use rayon::prelude::*;
use twofloat::TwoFloat;

const MOST_ULPS: f64 = 2.0;
/// For a function that is one of those and a few more operations.
const MOST_COMPOUND_ULPS: f64 = 4.0;
/// The quantile is a polynomial of a logarithm, and its oracle is good to a few ulp only.
const MOST_QUANTILE_ULPS: f64 = 8.0;
/// Odd, so that a sample of every so many `f32` has all patterns of low bits.
const STRIDE: u32 = 61;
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

#[test]
fn log_of_a_word() {
    let [error] = worst(
        "-ln of a word",
        0..=u32::MAX / STRIDE,
        #[inline(always)]
        |index| {
            // Both ends in full, where values change fastest, and an even sample.
            let errors = [index + 1, !index, (index * STRIDE).max(1)].map(|word| {
                let exact = -(f64::from(word) / 2f64.powi(32)).ln();
                (f64::from(minus_ln_fraction(word)) - exact).abs() / ulp(exact, f32::EPSILON.into())
            });
            [errors[0].max(errors[1]).max(errors[2])]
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
            Gaussian::<f32>::lanes(0, &|_| [1 << 31, angle << 9, 0, angle << 9]).map(|z| z.0);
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

fn f32_ulps(value: f32, exact: f64) -> f64 {
    (f64::from(value) - exact).abs()
        / ulp(exact.abs().max(f32::MIN_POSITIVE.into()), f32::EPSILON.into())
}

fn f64_ulps(value: f64, exact: f64) -> f64 {
    (value - exact).abs() / (exact.abs().next_up() - exact.abs())
}

#[test]
fn sampled_f32_exponentials() {
    let [in_range, any, less_one] = worst(
        "exp_in_range, exp, exp_m1 f32",
        0..=2 * (120f32.to_bits() / STRIDE),
        #[inline(always)]
        |index| {
            let x = f32::from_bits((index / 2 * STRIDE) | (index << 31)).min(87.0);
            let within = x.max(-87.0);
            [
                f32_ulps(exp_in_range(within), f64::from(within).exp()),
                f32_ulps(exp(x), f64::from(x).exp()),
                f32_ulps(exp_m1(within), f64::from(within).exp_m1()),
            ]
        },
    );
    assert!(in_range <= MOST_ULPS && any <= MOST_ULPS && less_one <= MOST_COMPOUND_ULPS);
    assert_eq!([0.0, -1e30, f32::NEG_INFINITY].map(exp), [1.0, 0.0, 0.0]);
}

#[test]
fn sampled_f64_exponentials() {
    let [in_range, any, less_one] =
        worst("exp_in_range, exp, exp_m1 f64", 0..=F64_SAMPLES / 4, |index| {
            let fraction = random_fraction(index);
            let x =
                (2.0 * fraction - 1.0) * 708.0 * 0.5f64.powi((index % 2 * (index / 2 % 64)) as i32);
            let doublings = (x / std::f64::consts::LN_2).round();
            let (rest, scale) =
                (x - twofloat::consts::LN_2 * doublings, 2f64.powi(doublings as i32));
            let exact = series(1.0.into(), |k| rest / k);
            assert_eq!(exp(x), exp_in_range(x));
            // Past the normal numbers, and for e^x - 1, the platform's functions are precise enough.
            let low = -708.0 - 50.0 * fraction;
            [
                (exact - exp_in_range(x) / scale).hi().abs() / ulp(exact.hi(), f64::EPSILON),
                f64_ulps(exp(low), low.exp()),
                f64_ulps(exp_m1(x), x.exp_m1()),
            ]
        });
    assert!(in_range <= MOST_ULPS && any <= MOST_ULPS && less_one <= MOST_COMPOUND_ULPS);
    assert_eq!([0.0, -1e300, f64::NEG_INFINITY].map(exp), [1.0, 0.0, 0.0]);
}

#[test]
fn sampled_log_of_one_more() {
    let [narrow] = worst(
        "ln_1p f32",
        0..=2 * (f32::MAX.to_bits() / STRIDE),
        #[inline(always)]
        |index| {
            let x = f32::from_bits((index / 2 * STRIDE) | (index << 31)).max((-1f32).next_up());
            [f32_ulps(ln_1p(x), f64::from(x).ln_1p())]
        },
    );
    let wide = worst("ln_1p f64", 0..=F64_SAMPLES, |index| {
        let size = (1.0 + random_fraction(index)) * 0.5f64.powi(1 + index as i32 / 4 % 52);
        let x = [size, -size, size - 1.0, 1.0 / size][index as usize % 4];
        [x, x * 1e-9].map(|x| f64_ulps(ln_1p(x), x.ln_1p()))
    });
    assert!([narrow, wide[0], wide[1]].iter().all(|&error| error <= MOST_COMPOUND_ULPS));
}

/// How far `z` is from the quantile of `tail`: one Newton step on libm's error functions.
fn quantile_error(z: f64, tail: f64) -> f64 {
    let excess = match tail < 0.25 {
        true => 0.5 * libm::erfc(z / SQRT_2) - tail,
        false => (0.5 - tail) - 0.5 * libm::erf(z / SQRT_2),
    };
    (excess * (2.0 * PI).sqrt() * (0.5 * z * z).exp()).abs()
}

#[test]
fn sampled_normal_quantile() {
    let least = 0.5f32.powi(33).to_bits();
    let [narrow] = worst("quantile f32", 0..=(0.5f32.to_bits() - least) / STRIDE, |index| {
        let tail = f32::from_bits(least + index * STRIDE);
        let z = f64::from(normal_quantile(tail));
        [quantile_error(z, tail.into()) / ulp(z, f32::EPSILON.into())]
    });
    let [wide] = worst("quantile f64", 0..=F64_SAMPLES, |index| {
        // In turn: every binade, and ever nearer to ½.
        let size = (1.0 + random_fraction(index)) * 0.5f64.powi(2 + index as i32 / 2 % 64);
        let tail = if index % 2 == 0 { size } else { 0.5 - size };
        let z = normal_quantile(tail);
        [quantile_error(z, tail) / ulp(z, f64::EPSILON)]
    });
    assert!(narrow <= MOST_QUANTILE_ULPS && wide <= MOST_QUANTILE_ULPS);
    assert_eq!((normal_quantile(0.5f32), normal_quantile(0.5f64)), (0.0, 0.0));
}

/// Tries each finite value, each tie, and the `f32` on either side of them.
fn assert_rounds<H: HalfFloat + Into<f32>>(of_bits: fn(u16) -> H, oracle: fn(f32) -> H) {
    let pairs = (0..).map(|bits| [bits, bits + 1].map(|bits| of_bits(bits).into()));
    for [low, high] in pairs.take_while(|[_, high]| high.is_finite()) {
        let tie = low + (high - low) / 2.0;
        for x in [low, low.next_up(), tie.next_down(), tie, tie.next_up(), high.next_down(), high] {
            for x in [x, -x] {
                let (ours, theirs): (f32, f32) = (H::nearest(x).into(), oracle(x).into());
                assert_eq!(ours.to_bits(), theirs.to_bits(), "{x:e} in {}", H::NAME);
            }
            assert_eq!(H::floor(x), if x == high { high } else { low }, "{x:e} in {}", H::NAME);
            assert_eq!(H::floor(-x), if x == low { -low } else { -high }, "-{x:e} in {}", H::NAME);
        }
    }
}

#[test]
fn halves_round_as_the_half_crate_does() {
    assert_rounds(f16::from_bits, f16::from_f32);
    assert_rounds(bf16::from_bits, bf16::from_f32);
}
