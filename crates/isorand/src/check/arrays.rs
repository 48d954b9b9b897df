//! The known answers of draws that are whole arrays, and of Sobol's points.

use serde::Deserialize;

use super::{Digest, Failure};
use crate::arrays::*;
use crate::catalog::AnySampler;
use crate::{Address, Device, Dtype, Result, Sobol};

/// The values of one fill with a sampler of [`crate::arrays`].
#[derive(Deserialize)]
pub struct ArrayCase {
    #[serde(flatten)]
    draw: Draw,
    dtype: String,
    seed: u64,
    subsequence: u64,
    position: u64,
    #[serde(flatten)]
    digest: Digest,
}

#[derive(Deserialize)]
#[serde(tag = "draw", content = "parameters", rename_all = "snake_case")]
enum Draw {
    Permutation { n: u64 },
    Weighted { weights: Vec<f64> },
    WeightedSubset { weights: Vec<f64> },
    PoissonTable { lam: f64 },
    Multinomial { n: f64, pvals: Vec<f64> },
    Dirichlet { alpha: Vec<f64> },
    MultivariateNormal { mean: Vec<f64>, cov: Vec<Vec<f64>> },
}

/// The coordinates of the points from `position` on.
#[derive(Deserialize)]
pub struct SobolCase {
    dimensions: usize,
    seed: Option<u64>,
    position: u64,
    dtype: String,
    is_normal: bool,
    #[serde(flatten)]
    digest: Digest,
}

impl Draw {
    /// The sampler, with values of `I` if they are integers and of `F` if not.
    fn build<I: Index, F: Float>(&self) -> Result<Box<dyn AnySampler + '_>> {
        Ok(match self {
            Self::Permutation { n } => Box::new(Permutation::<I>::new(*n)?),
            Self::Weighted { weights } => Box::new(Weighted::<I>::new(weights)?),
            Self::WeightedSubset { weights } => Box::new(WeightedSubset::<I>::new(weights)?),
            Self::PoissonTable { lam } => Box::new(Weighted::<I>::poisson(*lam)?),
            Self::Multinomial { n, pvals } => Box::new(Multinomial::<I>::new(*n, pvals)?),
            Self::Dirichlet { alpha } => Box::new(Dirichlet::<F>::new(alpha)?),
            Self::MultivariateNormal { mean, cov } => {
                Box::new(MultivariateNormal::<F>::new(mean, &cov.concat(), 1e-8)?)
            }
        })
    }
}

impl ArrayCase {
    pub fn check(self, device: &Device) -> Result<(), Failure> {
        let Self { seed, subsequence, position, .. } = self;
        let size = self.dtype.parse::<Dtype>()?.size();
        let sampler = match size {
            4 => self.draw.build::<i32, f32>()?,
            _ => self.draw.build::<i64, f64>()?,
        };
        let address = Address { seed, subsequence, position };
        self.digest.check(size, |out| sampler.fill_bytes(device, address, out))
    }
}

impl SobolCase {
    pub fn check(self, device: &Device) -> Result<(), Failure> {
        let dtype: Dtype = self.dtype.parse()?;
        let points = (self.digest.count / self.dimensions) as u64;
        let mut sobol = Sobol::new(self.dimensions, self.seed)?;
        sobol.set_position(self.position.into())?;
        self.digest.check(dtype.size(), |out| {
            sobol.draw(points, dtype, self.is_normal, |sampler| {
                sampler.fill_bytes(device, Address::default(), out)
            })
        })
    }
}
