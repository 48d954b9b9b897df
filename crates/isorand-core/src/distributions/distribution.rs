//! The one trait behind fills, addressed draws and sequential ones.

use super::Block;
use crate::engines::serial::AnySerial;
use crate::math::rolled;
use crate::noise::Noise;
use crate::unroll::inlined;
use crate::{Address, Rng, Tag};

/// An attempt is rejected about half the time at most, so this many all fail once in 2^120 draws.
pub(super) const MOST_TRIES: u32 = 128;

/// What follows a rejected first attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retries {
    /// None is rejected.
    Never,
    /// The same attempt on fresh noise, until one is accepted.
    Afresh,
    /// The distribution's own [`Distribution::retry`].
    Own,
    /// The same, but so rarely that a GPU's threads gain nothing by sharing them out.
    Seldom,
}

/// The values of the elements that share a block.
pub type BlockOf<T, D> = <<D as Distribution<T>>::Noise as Noise>::Lanes<T>;

/// A way to turn random words into values of type `T`.
///
/// An element's first attempt takes the noise at its address, and has no loop if it can be helped,
/// so that SIMD lanes and warps stay together. The few that it rejects go on with a sequential
/// generator of their own.
pub trait Distribution<T: Copy>: Copy {
    /// What an attempt takes.
    type Noise: Noise;

    /// The base sampler's tag. A location and scale form shares its standard form's.
    const TAG: Tag;
    /// What follows a rejected attempt.
    const RETRIES: Retries = Retries::Never;
    /// Whether a block is so little work that a fill should have no loop or stage to spare. Such a
    /// distribution retries seldom or never.
    #[doc(hidden)]
    const IS_LIGHT: bool = false;
    /// Whether an attempt is so much code that a block's should stay a loop.
    #[doc(hidden)]
    const IS_HEAVY: bool = false;
    /// How many of the noise's planes an attempt outside the regime reads.
    const LEAST_PLANES: usize = Self::Noise::PLANES;

    /// A value, and whether it is accepted. `regime` is [`Self::regime`].
    fn attempt(&self, regime: bool, noise: Self::Noise) -> (T, bool);

    /// Gives `put` the first attempts of `len` elements, each with a distribution of its own, in
    /// loops that a CPU can vectorise. `regimes` says whether any is outside the regime, and
    /// whether any is in it. An element may be put twice, and then the second counts.
    #[doc(hidden)]
    #[inline(always)]
    fn attempt_each(
        len: usize,
        regimes: [bool; 2],
        element: impl Fn(usize) -> (Self, Self::Noise),
        mut put: impl FnMut(usize, (T, bool)),
    ) {
        if regimes[1] {
            for index in 0..len {
                let (own, noise) = element(index);
                put(index, own.attempt(own.regime(), noise));
            }
        } else {
            for index in 0..len {
                let (own, noise) = element(index);
                put(index, own.attempt(false, noise));
            }
        }
    }

    /// Which of two methods the parameters call for. A fill has a loop for each.
    #[inline(always)]
    fn regime(&self) -> bool {
        false
    }

    /// Whether these parameters take a short way through a heavy attempt.
    #[doc(hidden)]
    #[inline(always)]
    fn is_brief(&self) -> bool {
        false
    }

    /// How many of the noise's planes an attempt reads. A fill gives it zeros for the others.
    #[inline(always)]
    fn planes(&self) -> usize {
        if self.regime() { Self::Noise::PLANES } else { Self::LEAST_PLANES }
    }

    /// Whether, with these parameters, a retry is the same attempt on fresh noise.
    #[inline(always)]
    fn is_afresh(&self) -> bool {
        Self::RETRIES == Retries::Afresh
    }

    /// The tag, for the few that learn it only at run time.
    #[doc(hidden)]
    #[inline(always)]
    fn tag(&self) -> Tag {
        Self::TAG
    }

    /// The value of an element whose attempt on `noise` was rejected.
    #[inline(always)]
    fn retry(&self, _rejected: Self::Noise, rng: &mut Rng) -> T {
        until_accepted(self, rng)
    }

    /// The value of an element with this noise. `rng` is asked for only if that is not enough.
    #[inline(always)]
    fn finish(&self, noise: Self::Noise, rng: impl FnOnce() -> Rng) -> T {
        match self.attempt(self.regime(), noise) {
            (_, false) if Self::RETRIES != Retries::Never => self.retry(noise, &mut rng()),
            (value, _) => value,
        }
    }

    /// The next value from a sequential generator.
    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> T {
        if self.is_afresh() {
            return until_accepted(self, rng);
        }
        let noise = Noise::draw(rng);
        match self.attempt(self.regime(), noise) {
            (_, false) if Self::RETRIES != Retries::Never => self.retry(noise, rng),
            (value, _) => value,
        }
    }

    /// The one value at `address`; a bulk fill puts the same value there.
    #[inline(always)]
    fn at(&self, address: Address) -> T {
        let (Address { seed, subsequence, position }, tag) = (address, self.tag());
        let len = Self::Noise::LEN as u64;
        let noise = Noise::lane(
            0,
            &planes_at(tag, seed, subsequence, position / len),
            (position % len) as u32,
        );
        self.finish(
            noise,
            #[inline(always)]
            || Rng::of_block(tag.retries().words(seed, subsequence, position)),
        )
    }

    /// The values from position `block * Self::Noise::LEN` on, for little more than one costs.
    #[inline(always)]
    fn block_at(&self, seed: u64, subsequence: u64, block: u64) -> BlockOf<T, Self> {
        let noise = Self::Noise::lanes(0, &planes_at(self.tag(), seed, subsequence, block));
        let (mut values, mut rejected) = self.attempts(noise);
        while rejected != 0 {
            let lane = rejected.trailing_zeros();
            let position = block.wrapping_mul(Self::Noise::LEN as u64) + u64::from(lane);
            let mut rng = Rng::of_block(self.tag().retries().words(seed, subsequence, position));
            values = values.with(lane, self.retry(noise.select(lane), &mut rng));
            rejected &= rejected - 1;
        }
        values
    }

    /// The first attempts of a block's elements, and a bit for each that is rejected.
    #[inline(always)]
    fn attempts(
        &self,
        noise: <Self::Noise as Noise>::Lanes<Self::Noise>,
    ) -> (BlockOf<T, Self>, u32) {
        let mut rejected = 0;
        let mut attempt = inlined(
            #[inline(always)]
            |lane: u32| {
                let (value, is_accepted) = self.attempt(self.regime(), noise.select(lane));
                rejected |= u32::from(!is_accepted && Self::RETRIES != Retries::Never) << lane;
                value
            },
        );
        let values = match Self::IS_HEAVY && !self.is_brief() {
            true => Block::from_loop(attempt),
            false => Block::from_fn(
                #[inline(always)]
                |lane| attempt(lane as u32),
            ),
        };
        (values, rejected)
    }

    /// The same distribution, if a classic engine can fill an array with it.
    #[doc(hidden)]
    fn serial(&self) -> Option<AnySerial> {
        None
    }
}

/// The words of one block in each plane.
#[inline(always)]
fn planes_at(tag: Tag, seed: u64, subsequence: u64, block: u64) -> impl Fn(usize) -> [u32; 4] {
    inlined(
        #[inline(always)]
        move |plane| tag.plane(plane).words(seed, subsequence, block),
    )
}

#[inline(always)]
pub(super) fn until_accepted<T: Copy, D: Distribution<T>>(distribution: &D, rng: &mut Rng) -> T {
    let mut tries_left = rolled(MOST_TRIES);
    loop {
        let (value, is_accepted) = distribution.attempt(distribution.regime(), Noise::draw(rng));
        tries_left -= 1;
        if is_accepted || tries_left == 0 {
            return value;
        }
    }
}
