//! Every sampler, with parameters that reach each of its methods.

use std::fmt;
use std::ops::Deref;

use isorand::Dtype;
use isorand::catalog::{self, AnySampler, Entry};
use isorand::distributions::{bf16, f16};

/// A sampler that can say which it is.
pub struct Case {
    pub entry: &'static Entry,
    pub parameters: Vec<f64>,
    sampler: Box<dyn AnySampler>,
}

impl Case {
    pub fn new(entry: &'static Entry, parameters: &[f64]) -> Self {
        let sampler = entry.build(parameters).unwrap_or_else(|error| {
            panic!("{}{parameters:?} in {}: {error}", entry.name, entry.dtype)
        });
        Self { entry, parameters: parameters.into(), sampler }
    }
}

impl Deref for Case {
    type Target = dyn AnySampler;

    fn deref(&self) -> &Self::Target {
        &*self.sampler
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?} in {}", self.entry.name, self.parameters, self.entry.dtype)
    }
}

/// Parameters that are not the defaults: a set for each method, and two at least.
pub fn parameter_sets(entry: &Entry) -> &'static [&'static [f64]] {
    match entry.name {
        "bits" | "random" | "standard_normal" => &[&[]],
        "uniform" | "normal" | "lognormal" | "cauchy" | "laplace" | "logistic" | "gumbel" => {
            &[&[-1.5, 2.25], &[0.25, 0.5]]
        }
        "truncated_normal" => &[
            &[-1.5, 2.25, 0.5, 1.25],
            &[-0.25, 0.5, 0.0, 1.0],
            &[6.0, f64::INFINITY, 0.0, 1.0],
            &[-4.125, -4.0, 0.0, 1.0],
        ],
        "exponential" | "rayleigh" | "weibull" | "pareto" | "chisquare" | "standard_t"
        | "log_gamma" => &[&[0.75], &[5.5]],
        "gamma" | "beta" | "f" => &[&[0.25, 0.875], &[3.5, 2.25]],
        "triangular" => &[&[-1.5, 0.0, 2.25], &[1.0, 1.0, 3.0]],
        "integers" if entry.dtype == isorand::Dtype::Bool => &[&[0.0, 2.0], &[1.0, 2.0]],
        "integers" => match entry.dtype.size() {
            1 | 2 => &[&[1.0, 7.0], &[3.0, 120.0]],
            4 => &[&[1.0, 7.0], &[0.0, 1.2e7], &[5.0, 2e9]],
            _ => &[&[1.0, 7.0], &[0.0, 1.2e7], &[5.0, 7e18]],
        },
        "bernoulli" => &[&[0.3], &[0.999]],
        "poisson" => &[&[4.5], &[1000.5]],
        "binomial" => &[&[20.0, 0.7], &[1000.0, 0.3]],
        "geometric" => &[&[0.3], &[0.001]],
        "negative_binomial" => &[&[2.5, 0.4], &[0.5, 0.01], &[100.0, 0.2]],
        name => panic!("give {name} some parameters here"),
    }
}

pub fn cases_of(entry: &'static Entry) -> Vec<Case> {
    parameter_sets(entry).iter().map(|parameters| Case::new(entry, parameters)).collect()
}

pub fn samplers() -> Vec<Case> {
    catalog::ENTRIES.iter().flat_map(cases_of).collect()
}

/// The nearest `f64` to the value with these bytes.
pub fn real(dtype: Dtype, bytes: &[u8]) -> f64 {
    use bytemuck::pod_read_unaligned as read;
    match dtype {
        Dtype::Bool | Dtype::U8 => read::<u8>(bytes).into(),
        Dtype::U16 => read::<u16>(bytes).into(),
        Dtype::U32 => read::<u32>(bytes).into(),
        Dtype::U64 => read::<u64>(bytes) as f64,
        Dtype::I8 => read::<i8>(bytes).into(),
        Dtype::I16 => read::<i16>(bytes).into(),
        Dtype::I32 => read::<i32>(bytes).into(),
        Dtype::I64 => read::<i64>(bytes) as f64,
        Dtype::F16 => read::<f16>(bytes).into(),
        Dtype::Bf16 => read::<bf16>(bytes).into(),
        Dtype::F32 => read::<f32>(bytes).into(),
        Dtype::F64 => read(bytes),
    }
}
