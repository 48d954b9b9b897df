//! The subcommands whose parameters are lists, or whose values depend on each other.

use std::num::NonZeroU64;

use anyhow::{Result, bail, ensure};
use isorand::Dtype;
use isorand::arrays::{
    Dirichlet, Multinomial, MultivariateNormal, Permutation, Weighted, WeightedSubset,
};
use isorand::catalog::{self, AnySampler};

use crate::numbers;

/// How far a covariance may be from symmetric and positive semidefinite: NumPy's default.
const TOLERANCE: f64 = 1e-8;

#[derive(clap::Subcommand)]
pub enum ArrayDraw {
    /// 0, 1, ..., n - 1 in a random order; a smaller count gives its start
    Permutation {
        /// How many integers
        #[arg(long, value_name = "INTEGER", value_parser = numbers::count)]
        n: NonZeroU64,
    },
    /// Indices, equally likely or weighted, with or without replacement
    #[command(group = clap::ArgGroup::new("population").required(true))]
    Choice {
        /// How many equally likely indices
        #[arg(long, group = "population", value_name = "INTEGER", value_parser = numbers::count)]
        a: Option<NonZeroU64>,
        /// A weight for each index, on any scale
        #[arg(long, group = "population", value_name = LIST, allow_hyphen_values = true, value_parser = numbers::reals)]
        p: Option<Reals>,
        /// Draw no index twice
        #[arg(long)]
        no_replace: bool,
    },
    /// Rows of counts: how many of n trials fall in each category
    Multinomial {
        /// The number of trials
        #[arg(long, value_name = "INTEGER", value_parser = numbers::whole)]
        n: u64,
        /// Each category's probability; the last gets what the others leave
        #[arg(long, value_name = LIST, allow_hyphen_values = true, value_parser = numbers::reals)]
        pvals: Reals,
    },
    /// Rows that sum to 1
    Dirichlet {
        /// The shapes
        #[arg(long, value_name = LIST, allow_hyphen_values = true, value_parser = numbers::reals)]
        alpha: Reals,
    },
    /// Rows of correlated normals
    #[command(name = "multivariate_normal", alias = "multivariate-normal")]
    MultivariateNormal {
        /// The means
        #[arg(long, value_name = LIST, allow_hyphen_values = true, value_parser = numbers::reals)]
        mean: Reals,
        /// The covariance's rows, one after another
        #[arg(long, value_name = LIST, allow_hyphen_values = true, value_parser = numbers::reals)]
        cov: Reals,
    },
}

const LIST: &str = "NUMBER,...";

/// Under a name of its own, clap takes a list for one value.
type Reals = Vec<f64>;

/// Builds a sampler whose type `$T` is the one that `$dtype` names, or else the wide one.
macro_rules! in_dtype {
    ($dtype:expr, $T:ident = $wide:ty | $narrow:ty, $build:expr) => {{
        let choices = [<$wide as isorand::Element>::DTYPE, <$narrow as isorand::Element>::DTYPE];
        match $dtype.unwrap_or(choices[0]) {
            dtype if dtype == choices[0] => {
                type $T = $wide;
                Box::new($build?)
            }
            dtype if dtype == choices[1] => {
                type $T = $narrow;
                Box::new($build?)
            }
            dtype => bail!("this has no {dtype} form; choose from {}, {}", choices[0], choices[1]),
        }
    }};
}

impl ArrayDraw {
    /// The sampler, if it can make `count` draws.
    pub fn sampler(&self, dtype: Option<Dtype>, count: u64) -> Result<Box<dyn AnySampler>> {
        let ensure_among = |population: u64| {
            ensure!(count <= population, "cannot take {count} of {population} without replacement");
            Ok(())
        };
        Ok(match self {
            Self::Permutation { n } | Self::Choice { a: Some(n), no_replace: true, .. } => {
                ensure_among(n.get())?;
                in_dtype!(dtype, T = i64 | i32, Permutation::<T>::new(n.get()))
            }
            Self::Choice { a: Some(a), .. } => {
                let bounds = [0, i128::from(a.get())];
                catalog::find("integers", dtype)?.build_exactly(&bounds.map(Into::into))?
            }
            Self::Choice { p, no_replace, .. } => {
                let weights = p.as_deref().unwrap_or_default();
                if !no_replace {
                    return Ok(in_dtype!(dtype, T = i64 | i32, Weighted::<T>::new(weights)));
                }
                // The sampler borrows them until the command ends.
                let weights = &*weights.to_vec().leak();
                let subset: Box<dyn AnySampler> =
                    in_dtype!(dtype, T = i64 | i32, WeightedSubset::<T>::new(weights));
                ensure_among(weights.iter().filter(|&&weight| weight > 0.0).count() as u64)?;
                subset
            }
            Self::Multinomial { n, pvals } => {
                in_dtype!(dtype, T = i64 | i32, Multinomial::<T>::new(*n as f64, pvals))
            }
            Self::Dirichlet { alpha } => {
                in_dtype!(dtype, T = f64 | f32, Dirichlet::<T>::new(alpha))
            }
            Self::MultivariateNormal { mean, cov } => {
                in_dtype!(dtype, T = f64 | f32, MultivariateNormal::<T>::new(mean, cov, TOLERANCE))
            }
        })
    }
}
