//! What Poisson, binomial and negative binomial counts share: a search, or else another method.

use core::hint::select_unpredictable;

use super::Inverted;
use super::inversion::{Inversion, Ranks};
use crate::{Rng, inlined, sides};

/// Counts that are searched for unless they are large.
pub(super) trait Searched<T: Copy, const HAS_STEP: bool>: Inverted<T> {
    fn is_large(&self) -> bool;

    /// The search, if it is not large.
    fn inversion(&self) -> Inversion<HAS_STEP>;

    /// The fraction of 2^64 that is searched for.
    fn fraction(noise: Self::Noise) -> u64;

    fn attempt_large(&self, noise: Self::Noise) -> (T, bool);

    /// The same for one [part](crate::stage::in_parts). What it puts for a small one is ignored.
    fn attempt_each_large(
        len: usize,
        element: impl Fn(usize) -> (Self, Self::Noise),
        put: impl FnMut(usize, (T, bool)),
    );

    fn retry_large(&self, rejected: Self::Noise, rng: &mut Rng) -> T;
}

/// As [`Distribution::attempt_each`](super::Distribution::attempt_each), for one part.
#[inline(always)]
pub(super) fn attempt_part<T: Copy, const HAS_STEP: bool, D: Searched<T, HAS_STEP>>(
    len: usize,
    may_have_small: bool,
    element: impl Fn(usize) -> (D, D::Noise) + Copy,
    mut put: impl FnMut(usize, (T, bool)),
) {
    let [has_small, has_large] = sides(
        len,
        #[inline(always)]
        |lane| element(lane).0.is_large(),
    );
    let ranks = Ranks::estimate(
        if has_small && may_have_small { len } else { 0 },
        #[inline(always)]
        |lane| {
            let (own, noise) = element(lane);
            (if own.is_large() { Inversion::NONE } else { own.inversion() }, D::leading_word(noise))
        },
    );
    let searched = inlined(
        #[inline(always)]
        |own: D, lane: usize| {
            let (rank, is_sure) = ranks.get(lane);
            (own.of_rank(rank), is_sure)
        },
    );
    if !has_large {
        for lane in 0..len {
            put(lane, searched(element(lane).0, lane));
        }
        return;
    }
    // Both kinds are put in one loop: AVX2 is slow to store only some lanes.
    D::attempt_each_large(
        len,
        element,
        #[inline(always)]
        |lane, (count, is_accepted)| {
            let own = element(lane).0;
            let (other, is_sure) = searched(own, lane);
            let count = select_unpredictable(own.is_large(), count, other);
            put(lane, (count, select_unpredictable(own.is_large(), is_accepted, is_sure)));
        },
    );
}

/// Implements [`Distribution`](super::Distribution) and [`Inverted`] for [`Searched`] counts.
/// Their method `$regime` says whether an attempt reads every plane, which only a large one may.
macro_rules! by_search {
    ($distribution:ident, $noise:ty, $tag:ident, $retries:ident, $regime:ident, $of_rank:item) => {
        impl<T: Count> $crate::Distribution<T> for $distribution<T> {
            type Noise = $noise;
            const TAG: $crate::Tag = $crate::Tag::$tag;
            const RETRIES: Retries = Retries::$retries;
            const LEAST_PLANES: usize = 1;
            const IS_HEAVY: bool = true;

            #[inline(always)]
            fn attempt(&self, regime: bool, noise: $noise) -> (T, bool) {
                if regime || self.is_large() {
                    return self.attempt_large(noise);
                }
                let (rank, is_sure) = self.inversion().estimate(Self::leading_word(noise));
                (self.of_rank(rank), is_sure)
            }

            #[inline(always)]
            fn attempt_each(
                len: usize,
                [has_outside, _]: [bool; 2],
                element: impl Fn(usize) -> (Self, $noise),
                mut put: impl FnMut(usize, (T, bool)),
            ) {
                $crate::stage::in_parts(
                    len,
                    #[inline(always)]
                    |start, len| {
                        $crate::distributions::by_search::attempt_part(
                            len,
                            has_outside,
                            #[inline(always)]
                            |lane| element(start + lane),
                            #[inline(always)]
                            |lane, attempt| put(start + lane, attempt),
                        )
                    },
                );
            }

            #[inline(always)]
            fn regime(&self) -> bool {
                self.$regime()
            }

            #[inline(always)]
            fn is_brief(&self) -> bool {
                self.is_large() && !self.$regime()
            }

            #[inline(always)]
            fn is_afresh(&self) -> bool {
                Self::RETRIES == Retries::Afresh && self.is_large()
            }

            #[inline(always)]
            fn retry(&self, noise: $noise, rng: &mut $crate::Rng) -> T {
                if self.is_large() { self.retry_large(noise, rng) } else { self.search(noise) }
            }
        }

        impl<T: Count> Inverted<T> for $distribution<T> {
            fn is_worth_a_guide(&self) -> bool {
                !self.is_large()
            }

            fn rank(&self, fraction: u64) -> u64 {
                self.inversion().count(fraction).into()
            }

            #[inline(always)]
            $of_rank

            #[inline(always)]
            fn leading_word(noise: $noise) -> u32 {
                (Self::fraction(noise) >> 32) as u32
            }

            #[inline(always)]
            fn search(&self, noise: $noise) -> T {
                self.of_rank(self.inversion().count(Self::fraction(noise)))
            }
        }
    };
}
pub(super) use by_search;
