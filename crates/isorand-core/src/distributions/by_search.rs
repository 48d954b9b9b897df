//! What Poisson, binomial and negative binomial counts share: a search, or else another method.

/// Implements [`Distribution`](super::Distribution) and [`Inverted`](super::Inverted) for counts
/// that are searched for unless their method `is_large` says so. They also have the methods
/// `inversion`, `count_of_rank`, `attempt_large`, `attempt_each_large` and `retry_large`.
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
                let [has_small, has_large] = $crate::sides(
                    len,
                    #[inline(always)]
                    |index| element(index).0.is_large(),
                );
                Self::attempt_each_large(
                    if has_large { len } else { 0 },
                    #[inline(always)]
                    |index| element(index),
                    #[inline(always)]
                    |index, attempt| put(index, attempt),
                );
                $crate::distributions::inversion::estimate_each(
                    if has_small && has_outside { len } else { 0 },
                    #[inline(always)]
                    |index| {
                        let (own, noise) = element(index);
                        let inversion =
                            if own.is_large() { Inversion::NONE } else { own.inversion() };
                        (inversion, Self::leading_word(noise))
                    },
                    #[inline(always)]
                    |index, rank, is_sure| {
                        let own = element(index).0;
                        if !own.is_large() {
                            put(index, (own.count_of_rank(rank), is_sure));
                        }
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
