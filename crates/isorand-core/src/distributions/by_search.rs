//! What Poisson, binomial and negative binomial counts share: a search, or else another method.

/// Implements [`Distribution`](super::Distribution) and [`Inverted`](super::Inverted) for counts
/// that are searched for unless their method `is_large` says so. They also have the methods
/// `inversion`, `count_of_rank`, `attempt_large`, `attempt_each_large` and `retry_large`.
/// `attempt_each_large` is given one [part](crate::stage::in_parts) at a time.
/// Their method `$regime` says whether an attempt reads every plane, which only a large one may.
macro_rules! by_search {
    (
        $distribution:ident, $tag:ident, $retries:ident, $regime:ident,
        |$noise:tt: $noise_type:ty| $fraction:expr
    ) => {
        impl<T: Count> $crate::Distribution<T> for $distribution<T> {
            type Noise = $noise_type;
            const TAG: $crate::Tag = $crate::Tag::$tag;
            const RETRIES: Retries = Retries::$retries;
            const LEAST_PLANES: usize = 1;
            const IS_HEAVY: bool = true;

            #[inline(always)]
            fn attempt(&self, regime: bool, noise: $noise_type) -> (T, bool) {
                if regime || self.is_large() {
                    return self.attempt_large(noise);
                }
                let (rank, is_sure) = self.inversion().estimate(Self::leading_word(noise));
                (self.count_of_rank(rank), is_sure)
            }

            #[inline(always)]
            fn attempt_each(
                len: usize,
                [has_outside, _]: [bool; 2],
                element: impl Fn(usize) -> (Self, $noise_type),
                mut put: impl FnMut(usize, (T, bool)),
            ) {
                use core::hint::select_unpredictable;

                let part = $crate::inlined(
                    #[inline(always)]
                    |start: usize, len: usize| {
                        let element = $crate::inlined(
                            #[inline(always)]
                            |lane: usize| element(start + lane),
                        );
                        let [has_small, has_large] = $crate::sides(
                            len,
                            #[inline(always)]
                            |lane| element(lane).0.is_large(),
                        );
                        let ranks = $crate::distributions::inversion::Ranks::estimate(
                            if has_small && has_outside { len } else { 0 },
                            #[inline(always)]
                            |lane| {
                                let (own, noise) = element(lane);
                                let inversion =
                                    if own.is_large() { Inversion::NONE } else { own.inversion() };
                                (inversion, Self::leading_word(noise))
                            },
                        );
                        let searched = $crate::inlined(
                            #[inline(always)]
                            |own: Self, lane: usize| {
                                let (rank, is_sure) = ranks.get(lane);
                                (own.count_of_rank(rank), is_sure)
                            },
                        );
                        if !has_large {
                            for lane in 0..len {
                                put(start + lane, searched(element(lane).0, lane));
                            }
                            return;
                        }
                        // Each element is put once: AVX2 is slow to store only some lanes.
                        Self::attempt_each_large(
                            len,
                            element,
                            #[inline(always)]
                            |lane, (count, is_accepted)| {
                                let own = element(lane).0;
                                let (other, is_sure) = searched(own, lane);
                                let count = select_unpredictable(own.is_large(), count, other);
                                let is_settled =
                                    select_unpredictable(own.is_large(), is_accepted, is_sure);
                                put(start + lane, (count, is_settled));
                            },
                        );
                    },
                );
                $crate::stage::in_parts(len, part);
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
            fn retry(&self, noise: $noise_type, rng: &mut $crate::Rng) -> T {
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
            fn of_rank(&self, rank: u32) -> T {
                self.count_of_rank(rank)
            }

            #[inline(always)]
            fn leading_word($noise: $noise_type) -> u32 {
                ($fraction >> 32) as u32
            }

            #[inline(always)]
            fn search(&self, $noise: $noise_type) -> T {
                self.count_of_rank(self.inversion().count($fraction))
            }
        }
    };
}
pub(super) use by_search;
