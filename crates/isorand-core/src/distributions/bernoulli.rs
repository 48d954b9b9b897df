//! The Bernoulli distribution.

use super::domain::{Checked, ordinary, require};
use super::parameters::required;
use super::{Distribution, Parameter, ParameterError, Parameterized, Retries};
use crate::math::{round, to_integer};
use crate::{Rng, Tag};

/// True, or 1, with probability `p`, which counts to within 2^-69.
///
/// Sixteen random bits settle all but one draw in 65,536.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Bernoulli {
    /// The whole and the fractional part of 2^16 p.
    fraction: f64,
    whole: u32,
    /// In place of padding, so that it can pass as words.
    unused: u32,
}

impl Bernoulli {
    /// Takes a probability from 0 to 1.
    #[inline(always)]
    pub fn new(p: f64) -> Result<Self, ParameterError> {
        Self::from_arguments([p])
    }
}

macro_rules! values {
    ($($value:ty),*) => {$(
        impl Distribution<$value> for Bernoulli {
            type Noise = u16;
            const TAG: Tag = Tag::BERNOULLI;
            const RETRIES: Retries = Retries::Seldom;

            #[inline(always)]
            fn attempt(&self, _: bool, lane: u16) -> ($value, bool) {
                ((u32::from(lane) < self.whole).into(), u32::from(lane) != self.whole)
            }

            #[inline(always)]
            fn retry(&self, _: u16, rng: &mut Rng) -> $value {
                (rng.uniform::<f64>() < self.fraction).into()
            }
        }
    )*};
}

values!(bool, u32);

/// Accepts a probability.
#[inline(always)]
pub(super) fn probability(p: f64) -> Checked {
    require((0.0..=1.0).contains(&p), "p", "from 0 to 1")?;
    ordinary("p", p)
}

impl Parameterized for Bernoulli {
    const NAME: &str = "bernoulli";
    const ABOUT: &str = "Bernoulli: true, or 1, with probability p";
    const PARAMETERS: &[Parameter] = &[required("p", "The probability")];

    type Argument = f64;
    type Arguments = [f64; 1];

    #[inline(always)]
    fn check([p]: [f64; 1]) -> Checked {
        probability(p)
    }

    #[inline(always)]
    fn prepare([p]: [f64; 1]) -> Self {
        let scaled = p * 65536.0;
        let whole = round(scaled) - if round(scaled) > scaled { 1.0 } else { 0.0 };
        Self { fraction: scaled - whole, whole: to_integer(whole) as u32, unused: 0 }
    }
}
