//! A subsequence's Philox blocks, as a fill reads them.

use crate::distributions::Block;
use crate::engines::philox::{self, RoundKeys};
use crate::noise::Noise;
use crate::unroll::inlined;
use crate::{Distribution, MAX_PLANES, Rng, Tag};

/// The elements of one subsequence, with the keys expanded.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Blocks {
    planes: [RoundKeys; MAX_PLANES],
    retries: RoundKeys,
    subsequence: u64,
}

impl Blocks {
    #[inline]
    pub fn new(tag: Tag, seed: u64, subsequence: u64) -> Self {
        let planes = Block::from_fn(
            #[inline(always)]
            |plane| tag.plane(plane).keys(seed),
        );
        Self { planes, retries: tag.retries().keys(seed), subsequence }
    }

    #[inline(always)]
    pub fn keys(&self, plane: usize) -> &RoundKeys {
        &self.planes[plane]
    }

    #[inline(always)]
    pub fn subsequence(&self) -> u64 {
        self.subsequence
    }

    /// The words that seed an element's retries.
    #[inline(always)]
    pub fn retry_seed(&self, position: u64) -> [u32; 4] {
        self.retries.encrypt(philox::counter(position, self.subsequence))
    }

    /// The noise of block `first + offset`, where the sum carries nothing into the high half. It
    /// is of zeros beyond the first few `planes`.
    #[inline(always)]
    pub fn noise<N: Noise>(&self, first: u64, offset: u32, planes: usize) -> N::Lanes<N> {
        let [low, high, c2, c3] = philox::counter(first, self.subsequence);
        N::lanes(
            0,
            &inlined(
                #[inline(always)]
                |plane: usize| match plane < planes {
                    true => self.planes[plane].encrypt([low + offset, high, c2, c3]),
                    false => [0; 4],
                },
            ),
        )
    }

    /// The value of an element whose first attempt was rejected.
    #[inline(always)]
    pub fn retry<T: Copy, D: Distribution<T>>(&self, distribution: &D, position: u64) -> T {
        distribution.retry(self.noise_at(position), &mut Rng::of_block(self.retry_seed(position)))
    }

    /// The value of any element.
    #[inline(always)]
    pub fn value<T: Copy, D: Distribution<T>>(&self, distribution: &D, position: u64) -> T {
        distribution.finish(
            self.noise_at(position),
            #[inline(always)]
            || Rng::of_block(self.retry_seed(position)),
        )
    }

    #[inline(always)]
    fn noise_at<N: Noise>(&self, position: u64) -> N {
        let len = N::LEN as u64;
        self.noise::<N>(position / len, 0, MAX_PLANES).select((position % len) as u32)
    }
}
