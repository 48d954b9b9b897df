//! Distributions whose value is made of gammas and perhaps other noise.

use super::gamma_attempt::{self, Attempt, GammaNoise, Shape};
use super::{Block, Distribution};
use crate::math::Real;
use crate::stage::{LEN, in_parts};
use crate::unrolled;

/// A distribution that takes `N` gammas, and whose regime is that some shape is small.
pub(super) trait OfGammas<T: Real, const N: usize>: Distribution<T> {
    fn gammas(&self, noise: Self::Noise) -> [(Shape<T>, GammaNoise<T>); N];

    fn value(&self, is_small: bool, noise: Self::Noise, gammas: [Attempt<T>; N]) -> T;

    /// As [`Distribution::attempt`].
    #[inline(always)]
    fn attempt_gammas(&self, is_small: bool, noise: Self::Noise) -> (T, bool) {
        let gammas = self.gammas(noise);
        let attempts = Block::from_fn(
            #[inline(always)]
            |n| gammas[n].0.attempt(is_small, gammas[n].1),
        );
        self.judge(is_small, noise, attempts)
    }

    #[inline(always)]
    fn judge(&self, is_small: bool, noise: Self::Noise, gammas: [Attempt<T>; N]) -> (T, bool) {
        let mut is_accepted = true;
        unrolled::<N>(
            #[inline(always)]
            |n| is_accepted &= gammas[n].is_accepted,
        );
        (self.value(is_small, noise, gammas), is_accepted)
    }

    /// As [`Distribution::attempt_each`]. With no small shape, most gammas can be foreseen.
    #[inline(always)]
    fn attempt_each_gamma(
        len: usize,
        has_small_shape: bool,
        element: impl Fn(usize) -> (Self, Self::Noise),
        mut put: impl FnMut(usize, (T, bool)),
    ) {
        if has_small_shape {
            for index in 0..len {
                let (own, noise) = element(index);
                put(index, own.attempt_gammas(own.regime(), noise));
            }
            return;
        }
        let (mut factors, mut verdicts) = ([[T::from(0.0); LEN]; N], [[false; LEN]; N]);
        in_parts(
            len,
            #[inline(always)]
            |start, len| {
                unrolled::<N>(
                    #[inline(always)]
                    |n| {
                        gamma_attempt::attempt_each(
                            len,
                            true,
                            #[inline(always)]
                            |lane| element(start + lane).0.gammas(element(start + lane).1)[n],
                            #[inline(always)]
                            |lane, attempt| (factors[n][lane], verdicts[n][lane]) = attempt,
                        )
                    },
                );
                for lane in 0..len {
                    let (own, noise) = element(start + lane);
                    let attempts = Block::from_fn(
                        #[inline(always)]
                        |n| Attempt::plain(factors[n][lane], verdicts[n][lane]),
                    );
                    put(start + lane, own.judge(false, noise, attempts));
                }
            },
        );
    }
}

/// The methods of [`Distribution`] that follow from [`OfGammas`].
macro_rules! attempts_of_gammas {
    () => {
        const RETRIES: Retries = Retries::Afresh;

        #[inline(always)]
        fn attempt(&self, is_small: bool, noise: Self::Noise) -> (T, bool) {
            self.attempt_gammas(is_small, noise)
        }

        #[inline(always)]
        fn attempt_each(
            len: usize,
            [_, has_small_shape]: [bool; 2],
            element: impl Fn(usize) -> (Self, Self::Noise),
            put: impl FnMut(usize, (T, bool)),
        ) {
            Self::attempt_each_gamma(len, has_small_shape, element, put);
        }
    };
}
pub(super) use attempts_of_gammas;
