//! Distributions that invert their CDF.

use crate::Rng;
use crate::math::Real;
use crate::noise::{Noise, Tail, Wait};

/// Noise that a CDF is inverted at. In `f32` it may be too coarse for a tail, and is then refined.
pub(super) trait Point<T>: Noise {
    /// What a quantile function takes.
    type Argument;

    /// That, and whether it is fine enough.
    fn argument(self) -> (Self::Argument, bool);

    fn finer(self, rng: &mut Rng) -> Self::Argument;
}

impl<T: Real> Point<T> for Tail<T> {
    type Argument = Self;

    #[inline(always)]
    fn argument(self) -> (Self, bool) {
        (self, !self.is_coarse())
    }

    #[inline(always)]
    fn finer(self, rng: &mut Rng) -> Self {
        self.refined(rng)
    }
}

impl<T: Real> Point<T> for Wait<T> {
    type Argument = T;

    #[inline(always)]
    fn argument(self) -> (T, bool) {
        (self.value(), !self.is_coarse())
    }

    #[inline(always)]
    fn finer(self, rng: &mut Rng) -> T {
        self.refined(rng)
    }
}

/// Implements [`Distribution`](crate::Distribution) for a type whose method `quantile` turns a [`Point`] into a value.
macro_rules! by_inversion {
    ($distribution:ident, $point:ident, $narrow_tag:ident, $wide_tag:ident $(, $extra:item)?) => {
        const _: () = {
            use $crate::distributions::Retries;
            use $crate::distributions::point::Point;
            use $crate::{Distribution, Rng, Tag};

            impl<T: Real> Distribution<T> for $distribution<T> {
                type Noise = $point<T>;
                const TAG: Tag = Tag::of::<T>(Tag::$narrow_tag, Tag::$wide_tag);
                const RETRIES: Retries = if T::IS_F32 { Retries::Seldom } else { Retries::Never };
                $($extra)?

                #[inline(always)]
                fn attempt(&self, _: bool, point: $point<T>) -> (T, bool) {
                    let (argument, is_fine) = point.argument();
                    (self.quantile(argument), is_fine)
                }

                #[inline(always)]
                fn retry(&self, point: $point<T>, rng: &mut Rng) -> T {
                    self.quantile(point.finer(rng))
                }
            }
        };
    };
}
pub(super) use by_inversion;
