//! Extreme input bits give finite values inside the support, at the edges of each domain too.

use std::collections::BTreeSet;

use isorand::catalog::{self, Entry};
use isorand::distributions::*;
use isorand::{Element, Rng, Sampler};
use isorand_core::MAX_PLANES;
use isorand_core::noise::Noise;

use crate::parameters::EXTREME_WORDS;
use crate::samplers::{parameter_sets, real};

const INF: f64 = f64::INFINITY;

/// Parameters at the edge of a domain. A dtype may refuse some.
#[rustfmt::skip]
fn edges(name: &str) -> &'static [&'static [f64]] {
    match name {
        "uniform" => &[&[1024.0, 1032.0], &[-65504.0, 65504.0]],
        "normal" => &[&[0.0, 6550.0], &[0.0, 3.3e37], &[0.0, 1.7e307]],
        "truncated_normal" => &[
            &[-INF, INF, 0.0, 1.0], &[-INF, -40.0, 0.0, 1.0], &[1024.0, 1032.0, 0.0, 1.0],
            &[1.0, 2.0, 0.0, 0.0], &[1.0, 2.0, 5.0, 0.0], &[1.0, 2.0, 0.0, 1e-30], &[1.0, 2.0, 0.0, 1e30],
        ],
        "lognormal" => &[&[0.0, 11.5], &[0.0, 74.5], &[87.0, 0.0], &[-708.0, 0.0]],
        "exponential" => &[&[0.0], &[7.5e36], &[3.9e306]],
        "rayleigh" => &[&[0.0], &[3.3e37], &[1.7e307]],
        "cauchy" => &[&[1.0, 0.0], &[0.0, 2.8e19], &[0.0, 1.49e289]],
        "laplace" | "logistic" | "gumbel" => &[&[1.0, 0.0], &[0.0, 7.3e36], &[0.0, 3.8e306]],
        "weibull" => &[&[0.0], &[0.006], &[0.05], &[1e30], &[1e300]],
        "pareto" => &[&[0.064], &[0.52], &[1e30], &[1e300]],
        "gamma" => &[
            &[0.0, 1.0], &[1e-300, 1.0], &[1e-30, 1.0], &[0.01, 1.0], &[1.0, 3.3e36], &[1.0, 1.7e306],
            &[1e30, 1.0], &[1e300, 1.0],
        ],
        "chisquare" | "log_gamma" => &[&[2e-300], &[2e-30], &[2.0], &[1e30], &[1e300]],
        "beta" => &[
            &[1e-300, 1e-300], &[1e-30, 1e-30], &[1e-30, 1e30], &[1e30, 1e-30], &[1.0, 1.0],
            &[1e30, 1e30], &[1e300, 1e300], &[1e-300, 1e300],
        ],
        "standard_t" => &[&[0.08], &[0.4], &[2.0], &[1e30], &[1e300]],
        "f" => &[
            &[1e-6, 0.16], &[1e-6, 0.8], &[2.0, 0.16], &[2.0, 0.8], &[2.0, 2.0], &[1e30, 0.8], &[1e300, 0.16],
            &[1e-6, 1e30], &[1e-6, 1e300], &[1e30, 1e30], &[1e300, 1e300],
        ],
        "triangular" => &[&[0.0, 1.0, 1.0], &[1024.0, 1024.0, 1024.25], &[-1e38, 0.0, 1e38]],
        "integers" => &[&[5.0, 6.0], &[-128.0, 128.0], &[0.0, 256.0], &[0.0, 3e9]],
        "bernoulli" => &[&[0.0], &[1e-10], &[1.0]],
        "poisson" => &[&[0.0], &[1e-300], &[31.999], &[32.0], &[127.9], &[128.0], &[3e7], &[2.1e9], &[1e15]],
        "binomial" => &[
            &[0.0, 0.5], &[1.0, 0.9], &[5.0, 0.0], &[5.0, 1.0], &[63.0, 0.5], &[64.0, 0.5],
            &[2_147_483_647.0, 0.999_999_999], &[1e15, 0.5], &[1e15, 1e-14],
        ],
        "geometric" => &[&[1.0], &[0.999_999_999], &[2e-8], &[1e-12]],
        "negative_binomial" => &[&[1e-300, 0.5], &[3.0, 1.0], &[1.0, 1e-7], &[1.0, 1e-12], &[1e14, 0.5]],
        _ => &[],
    }
}

fn is_in_support(name: &str, parameters: &[f64], x: f64) -> bool {
    x.is_finite()
        && match (name, parameters) {
            ("random", _) => (0.0..1.0).contains(&x),
            ("uniform" | "truncated_normal" | "integers", &[low, high, ..]) => {
                (low..high).contains(&x)
            }
            ("triangular", &[left, _, right]) => (left..=right).contains(&x),
            ("beta", _) => (0.0..=1.0).contains(&x),
            ("bernoulli", &[p]) => x == 0.0 && p < 1.0 || x == 1.0 && p > 0.0,
            ("binomial", &[_, 0.0]) | ("poisson", &[0.0]) | ("negative_binomial", &[_, 1.0]) => {
                x == 0.0
            }
            ("binomial", &[n, 1.0]) => x == n,
            ("binomial", &[n, _]) => (0.0..=n).contains(&x),
            ("geometric", _) => x >= 1.0,
            ("lognormal", _) => x > 0.0,
            (
                "exponential" | "rayleigh" | "weibull" | "pareto" | "gamma" | "chisquare" | "f",
                _,
            ) => x >= 0.0,
            ("poisson" | "negative_binomial", _) => x >= 0.0,
            _ => true,
        }
}

/// Blocks of one extreme word throughout, and then of a mix of them.
fn extreme_planes() -> Vec<[[u32; 4]; MAX_PLANES]> {
    let mut rng = Rng::new(1, 0, 0);
    let mut word = || EXTREME_WORDS[rng.integers(0, EXTREME_WORDS.len() as i64) as usize];
    let mixed = (0..3000).map(|_| std::array::from_fn(|_| std::array::from_fn(|_| word())));
    EXTREME_WORDS.map(|word| [[word; 4]; MAX_PLANES]).into_iter().chain(mixed).collect()
}

/// The distinct values that extreme bits give, if the parameters are accepted.
fn extreme_values<T: Element, D: Sampler<T>>(parameters: &[f64]) -> Option<BTreeSet<u64>> {
    let (arguments, checked) = D::narrow(|index| parameters[index].into());
    checked.ok()?;
    let (distribution, mut values) = (D::prepare(arguments), BTreeSet::new());
    for (round, planes) in (0..).zip(extreme_planes()) {
        for &noise in D::Noise::lanes(0, &|plane| planes[plane]).as_ref() {
            // The first words of a generator whose state is zero are extreme too.
            for rng in [Rng::from_words([0; 4]), Rng::new(round, 0, 0)] {
                let value = distribution.finish(noise, || rng);
                values.insert(real(T::DTYPE, bytemuck::bytes_of(&value)).to_bits());
            }
        }
    }
    Some(values)
}

type ExtremeValues = fn(&[f64]) -> Option<BTreeSet<u64>>;

macro_rules! extreme_values {
    ($($name:ident: $distribution:ty => $value:ident, $reach:ident $($cached:ident)?;)*) => {
        /// In the order of the catalog's entries.
        const EXTREME_VALUES: &[ExtremeValues] = &[$(extreme_values::<$value, $distribution>),*];
    };
}

isorand_core::for_each_sampler!(extreme_values);

#[test]
fn every_transform_keeps_extreme_bits_in_its_support() {
    let mut faults = Vec::new();
    for (entry, values_of) in catalog::ENTRIES.iter().zip(EXTREME_VALUES) {
        let Entry { name, dtype, .. } = entry;
        for parameters in parameter_sets(entry).iter().chain(edges(name)) {
            let mut values = values_of(parameters).into_iter().flatten().map(f64::from_bits);
            // The integer below the widest bound rounds up to it as an `f64`.
            let is_rounded = |x| entry.is_whole && x == parameters[1] && x > 2f64.powi(53);
            if let Some(x) = values.find(|&x| !is_in_support(name, parameters, x) && !is_rounded(x))
            {
                faults.push(format!("{name}{parameters:?} in {dtype} gives {x:e}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_edge_is_in_some_dtypes_domain() {
    for forms in catalog::distributions() {
        for parameters in edges(forms[0].name) {
            let is_taken = forms.iter().any(|entry| entry.build(parameters).is_ok());
            assert!(is_taken, "{}{parameters:?}", forms[0].name);
        }
    }
}
