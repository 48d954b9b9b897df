//! Distributions that invert their CDF.

use crate::Rng;
use crate::math::{Real, begin_ln};
use crate::noise::{Noise, Tail, Wait};
use crate::stage::{in_parts, stages};

/// Noise that a CDF is inverted at. In `f32` it may be too coarse for a tail, and is then refined.
pub(super) trait Point<T>: Noise {
    /// What a quantile function takes.
    type Argument;

    /// That, and whether it is fine enough.
    fn argument(self) -> (Self::Argument, bool);

    fn finer(self, rng: &mut Rng) -> Self::Argument;

    /// Gives `put` the argument of each of `len` points, in loops that a CPU can vectorise.
    /// A light distribution adds too little to be worth a loop of its own.
    #[inline(always)]
    fn each(
        len: usize,
        _is_light: bool,
        point: impl Fn(usize) -> Self,
        mut put: impl FnMut(usize, Self::Argument),
    ) {
        for index in 0..len {
            put(index, point(index).argument().0);
        }
    }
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

    #[inline(always)]
    fn each(
        len: usize,
        is_light: bool,
        point: impl Fn(usize) -> Self,
        mut put: impl FnMut(usize, T),
    ) {
        stages!(fractions, begun, values);
        in_parts(
            len,
            #[inline(always)]
            |start, len| {
                if T::IS_F32 {
                    values.fill(
                        len,
                        #[inline(always)]
                        |lane| [point(start + lane).value()],
                    );
                } else {
                    fractions.fill(
                        len,
                        #[inline(always)]
                        |lane| [point(start + lane).wide_fraction()],
                    );
                    begun.fill(
                        len,
                        #[inline(always)]
                        |lane| begin_ln(fractions.get(lane)[0]),
                    );
                    if is_light {
                        for lane in 0..len {
                            put(start + lane, Self::finish(begun.get(lane)));
                        }
                        return;
                    }
                    values.fill(
                        len,
                        #[inline(always)]
                        |lane| [Self::finish(begun.get(lane))],
                    );
                }
                for lane in 0..len {
                    put(start + lane, values.get(lane)[0]);
                }
            },
        );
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
                fn attempt_each(
                    len: usize,
                    _: [bool; 2],
                    element: impl Fn(usize) -> (Self, $point<T>),
                    mut put: impl FnMut(usize, (T, bool)),
                ) {
                    $point::<T>::each(
                        len,
                        Self::IS_LIGHT,
                        #[inline(always)]
                        |index| element(index).1,
                        #[inline(always)]
                        |index, argument| {
                            let (own, point) = element(index);
                            put(index, (own.quantile(argument), point.argument().1));
                        },
                    );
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
