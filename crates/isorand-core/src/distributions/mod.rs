//! Distributions: pure functions from [noise](crate::noise) to a value.
//!
//! A new one takes a file here and a line in [`for_each_sampler!`](crate::for_each_sampler).
//! Parameters are named as in NumPy, and rounded to the type of the values first.

mod bernoulli;
mod beta;
mod binomial;
mod bits;
mod block;
mod by_search;
mod cached;
mod cauchy;
mod counts;
mod distribution;
mod domain;
mod exponential;
mod fisher;
mod gamma;
mod gamma_attempt;
mod geometric;
mod gumbel;
mod halves;
mod hat;
mod integers;
mod inversion;
mod laplace;
mod logistic;
mod lognormal;
mod negative_binomial;
mod normal;
mod of_gammas;
mod parameters;
mod pareto;
mod point;
mod poisson;
mod poisson_fit;
mod poisson_quantile;
#[cfg(test)]
mod probes;
mod rayleigh;
mod student;
mod table;
mod triangular;
mod truncated_normal;
mod uniform;
mod weibull;

pub use bernoulli::Bernoulli;
pub use beta::Beta;
pub use binomial::Binomial;
pub(crate) use binomial::odds_and_rarity;
pub use bits::Bits;
pub use block::Block;
#[doc(hidden)]
pub use cached::{Cached, Inverted};
pub use cauchy::Cauchy;
pub use counts::Count;
pub use distribution::{BlockOf, Distribution, Retries};
pub use domain::ParameterError;
pub use exponential::Exponential;
pub use fisher::FisherF;
#[doc(hidden)]
pub use gamma::LogGamma;
pub use gamma::{ChiSquare, Gamma};
pub use geometric::Geometric;
pub use gumbel::Gumbel;
pub use half::{bf16, f16};
pub use halves::Rounded;
pub(crate) use integers::{Digits, below, integer_between};
pub use integers::{Integer, Integers};
pub use laplace::Laplace;
pub use logistic::Logistic;
pub use lognormal::LogNormal;
pub use negative_binomial::NegativeBinomial;
pub use normal::{Normal, NormalPair, StandardNormal};
pub use parameters::{Argument, Given, Parameter, Parameterized, Sentinel};
pub use pareto::Pareto;
pub use poisson::Poisson;
pub use rayleigh::Rayleigh;
pub use student::StudentT;
#[doc(hidden)]
pub use table::Table;
pub use triangular::Triangular;
pub use truncated_normal::TruncatedNormal;
pub use uniform::{StandardUniform, Uniform, unit_f64};
pub use weibull::Weibull;

/// Calls `$callback!` with every sampler: a distribution and the type of its values.
///
/// Kernels, CPU dispatch, device functions, the command and the bindings all follow from this list.
/// A distribution's lines stand together, with its default type first. One that is for `arrays`
/// has no device functions, and one that is `cached` has a guide table for long fills.
#[macro_export]
macro_rules! for_each_sampler {
    ($($callback:ident)::+ $(, $context:tt)?) => {
        $($callback)::+! {
            $($context;)?
            bits_u32: Bits => u32, everywhere;
            bits_u64: Bits => u64, everywhere;
            bits_u8: Bits => u8, arrays;
            random_f64: StandardUniform => f64, everywhere;
            random_f32: StandardUniform => f32, everywhere;
            random_f16: Rounded<StandardUniform, f16> => f16, arrays;
            random_bf16: Rounded<StandardUniform, bf16> => bf16, arrays;
            uniform_f64: Uniform<f64> => f64, everywhere;
            uniform_f32: Uniform<f32> => f32, everywhere;
            uniform_f16: Rounded<Uniform<f32>, f16> => f16, arrays;
            uniform_bf16: Rounded<Uniform<f32>, bf16> => bf16, arrays;
            standard_normal_f64: StandardNormal => f64, everywhere;
            standard_normal_f32: StandardNormal => f32, everywhere;
            standard_normal_f16: Rounded<StandardNormal, f16> => f16, arrays;
            standard_normal_bf16: Rounded<StandardNormal, bf16> => bf16, arrays;
            normal_f64: Normal<f64> => f64, everywhere;
            normal_f32: Normal<f32> => f32, everywhere;
            normal_f16: Rounded<Normal<f32>, f16> => f16, arrays;
            normal_bf16: Rounded<Normal<f32>, bf16> => bf16, arrays;
            truncated_normal_f64: TruncatedNormal<f64> => f64, everywhere;
            truncated_normal_f32: TruncatedNormal<f32> => f32, everywhere;
            truncated_normal_f16: Rounded<TruncatedNormal<f32>, f16> => f16, arrays;
            truncated_normal_bf16: Rounded<TruncatedNormal<f32>, bf16> => bf16, arrays;
            lognormal_f64: LogNormal<f64> => f64, everywhere;
            lognormal_f32: LogNormal<f32> => f32, everywhere;
            exponential_f64: Exponential<f64> => f64, everywhere;
            exponential_f32: Exponential<f32> => f32, everywhere;
            gamma_f64: Gamma<f64> => f64, everywhere;
            gamma_f32: Gamma<f32> => f32, everywhere;
            chisquare_f64: ChiSquare<f64> => f64, everywhere;
            chisquare_f32: ChiSquare<f32> => f32, everywhere;
            beta_f64: Beta<f64> => f64, everywhere;
            beta_f32: Beta<f32> => f32, everywhere;
            standard_t_f64: StudentT<f64> => f64, everywhere;
            standard_t_f32: StudentT<f32> => f32, everywhere;
            f_f64: FisherF<f64> => f64, everywhere;
            f_f32: FisherF<f32> => f32, everywhere;
            cauchy_f64: Cauchy<f64> => f64, everywhere;
            cauchy_f32: Cauchy<f32> => f32, everywhere;
            laplace_f64: Laplace<f64> => f64, everywhere;
            laplace_f32: Laplace<f32> => f32, everywhere;
            logistic_f64: Logistic<f64> => f64, everywhere;
            logistic_f32: Logistic<f32> => f32, everywhere;
            gumbel_f64: Gumbel<f64> => f64, everywhere;
            gumbel_f32: Gumbel<f32> => f32, everywhere;
            weibull_f64: Weibull<f64> => f64, everywhere;
            weibull_f32: Weibull<f32> => f32, everywhere;
            pareto_f64: Pareto<f64> => f64, everywhere;
            pareto_f32: Pareto<f32> => f32, everywhere;
            rayleigh_f64: Rayleigh<f64> => f64, everywhere;
            rayleigh_f32: Rayleigh<f32> => f32, everywhere;
            triangular_f64: Triangular<f64> => f64, everywhere;
            triangular_f32: Triangular<f32> => f32, everywhere;
            integers_i64: Integers<i64> => i64, everywhere;
            integers_i32: Integers<i32> => i32, arrays;
            integers_i16: Integers<i16> => i16, arrays;
            integers_i8: Integers<i8> => i8, arrays;
            integers_u64: Integers<u64> => u64, arrays;
            integers_u32: Integers<u32> => u32, arrays;
            integers_u16: Integers<u16> => u16, arrays;
            integers_u8: Integers<u8> => u8, arrays;
            integers_bool: Integers<bool> => bool, arrays;
            bernoulli_bool: Bernoulli => bool, arrays;
            bernoulli_u32: Bernoulli => u32, everywhere;
            poisson_i64: Poisson<i64> => i64, everywhere cached;
            poisson_i32: Poisson<i32> => i32, arrays cached;
            binomial_i64: Binomial<i64> => i64, everywhere cached;
            binomial_i32: Binomial<i32> => i32, arrays cached;
            geometric_i64: Geometric<i64> => i64, everywhere cached;
            geometric_i32: Geometric<i32> => i32, arrays cached;
            negative_binomial_i64: NegativeBinomial<i64> => i64, everywhere cached;
            negative_binomial_i32: NegativeBinomial<i32> => i32, arrays cached;
            log_gamma_f64: LogGamma<f64> => f64, arrays;
            log_gamma_f32: LogGamma<f32> => f32, arrays;
        }
    };
}
