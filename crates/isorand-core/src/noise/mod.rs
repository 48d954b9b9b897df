//! What a distribution's first attempt at a value is made of, whatever its parameters.
//!
//! One Philox block gives a few neighbouring elements a piece of noise each. A distribution that
//! needs several pieces takes a tuple, and each piece comes from a plane of blocks of its own.

mod gaussian;
mod tail;
mod wait;

pub use gaussian::Gaussian;
pub(crate) use gaussian::{box_muller, pair_f32, pair_f64};
pub use tail::Tail;
pub use wait::Wait;

use crate::Rng;
use crate::distributions::{Block, unit_f64};
use crate::engines::{halves, pairs};
use crate::math::{self, Real};

/// The random input of one element.
pub trait Noise: Copy {
    /// One of anything for each element that shares a block.
    type Lanes<U: Copy>: Block<U>;
    /// How many elements share a block.
    const LEN: usize = <Self::Lanes<()> as Block<()>>::LEN;
    /// How many planes it reads.
    const PLANES: usize = 1;
    /// Whether no long formula is left to be taken when it is used.
    const IS_READY: bool = true;

    /// The noise of the elements that share a block, given that block in each plane from `first` on.
    fn lanes(first: usize, plane: &impl Fn(usize) -> [u32; 4]) -> Self::Lanes<Self>;

    /// That of one of them. Override it where that takes less than all.
    #[inline(always)]
    fn lane(first: usize, plane: &impl Fn(usize) -> [u32; 4], lane: u32) -> Self {
        Self::lanes(first, plane).select(lane)
    }

    /// The next from a sequential generator.
    fn draw(rng: &mut Rng) -> Self;
}

/// Noise that reads one plane.
pub trait Piece: Noise {
    /// Whether each is made of one word of its own size, whichever lane it is in.
    const IS_OF_ONE_WORD: bool = true;

    /// If so, that of this word, for AVX2 with FMA.
    #[inline(always)]
    fn of_word(word: u64) -> Self {
        Self::lane(0, &|_| halves([word, 0]), 0)
    }

    /// Calls `put(b, lanes)` for each block b, whose word w is `words[w][b]`, in a loop that a
    /// compiler can vectorise. Override it where a CPU does better with the work in stages.
    #[inline(always)]
    fn for_each_block<const N: usize>(
        words: &[[u32; N]; 4],
        mut put: impl FnMut(usize, Self::Lanes<Self>),
    ) {
        // An iterator here hides the trip count, and part of the loop then runs unvectorised.
        #[allow(clippy::needless_range_loop)]
        for b in 0..N {
            put(b, Self::lanes(0, &|_| [words[0][b], words[1][b], words[2][b], words[3][b]]));
        }
    }
}

/// Raw words. The narrow ones are a word's parts, lowest first, and each takes a whole word of a
/// sequential generator, from the top.
macro_rules! narrow_words {
    ($($word:ty: $len:literal),*) => {$(
        impl Noise for $word {
            type Lanes<U: Copy> = [U; $len];

            #[inline(always)]
            fn lanes(first: usize, plane: &impl Fn(usize) -> [u32; 4]) -> [Self; $len] {
                let (words, parts) = (plane(first), $len / 4);
                Block::from_fn(
                    #[inline(always)]
                    |lane| (words[lane / parts] >> (lane % parts * 32 / parts)) as $word,
                )
            }

            #[inline(always)]
            fn draw(rng: &mut Rng) -> Self {
                (rng.bits() >> (32 - Self::BITS)) as $word
            }
        }

        impl Piece for $word {}
    )*};
}

narrow_words!(u8: 16, u16: 8, u32: 4);

impl Noise for u64 {
    type Lanes<U: Copy> = [U; 2];

    #[inline(always)]
    fn lanes(first: usize, plane: &impl Fn(usize) -> [u32; 4]) -> [Self; 2] {
        pairs(plane(first))
    }

    #[inline(always)]
    fn draw(rng: &mut Rng) -> Self {
        rng.wide_bits()
    }
}

impl Piece for u64 {}

/// A float of each word of the float's own width.
#[inline(always)]
fn of_each_word<T: Real, N: Copy>(
    words: [u32; 4],
    narrow: impl Fn(u32) -> N,
    wide: impl Fn(u64) -> N,
) -> T::Lanes<N> {
    Block::from_fn(
        #[inline(always)]
        |lane| if T::IS_F32 { narrow(words[lane]) } else { wide(pairs(words)[lane]) },
    )
}

/// A multiple of 2^-24 or 2^-53 in [0, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Unit<T>(pub T);

impl<T: Real> Unit<T> {
    #[inline(always)]
    fn narrow(word: u32) -> Self {
        Self(math::unit_f32(word).into())
    }

    #[inline(always)]
    fn wide(word: u64) -> Self {
        Self(T::nearest(unit_f64(word)))
    }
}

impl<T: Real> Noise for Unit<T> {
    type Lanes<U: Copy> = T::Lanes<U>;

    #[inline(always)]
    fn lanes(first: usize, plane: &impl Fn(usize) -> [u32; 4]) -> T::Lanes<Self> {
        of_each_word::<T, _>(plane(first), Self::narrow, Self::wide)
    }

    #[inline(always)]
    fn draw(rng: &mut Rng) -> Self {
        if T::IS_F32 { Self::narrow(rng.bits()) } else { Self::wide(rng.wide_bits()) }
    }
}

impl<T: Real> Piece for Unit<T> {
    /// AVX2 cannot convert 64-bit integers. Planted across the exponent's last bit, the top 53 give
    /// the fraction itself if that is at least ½, and otherwise ¼ more than half of it.
    #[inline(always)]
    fn of_word(word: u64) -> Self {
        if T::IS_F32 {
            return Self::narrow(word as u32);
        }
        let planted = f64::from_bits((word >> 11) + 0.25f64.to_bits());
        Self(T::nearest(math::at_most(Real::mul_add(planted, 2.0, -0.5), planted)))
    }
}

impl<A: Noise, B: Noise> Noise for (A, B) {
    type Lanes<U: Copy> = A::Lanes<U>;
    const PLANES: usize = A::PLANES + B::PLANES;

    #[inline(always)]
    fn lanes(first: usize, plane: &impl Fn(usize) -> [u32; 4]) -> A::Lanes<Self> {
        const { assert!(A::LEN == B::LEN && Self::PLANES <= crate::MAX_PLANES) };
        let (a, b) = (A::lanes(first, plane), B::lanes(first + A::PLANES, plane));
        Block::from_fn(
            #[inline(always)]
            |lane| (a.as_ref()[lane], b.as_ref()[lane]),
        )
    }

    #[inline(always)]
    fn lane(first: usize, plane: &impl Fn(usize) -> [u32; 4], lane: u32) -> Self {
        (A::lane(first, plane, lane), B::lane(first + A::PLANES, plane, lane))
    }

    #[inline(always)]
    fn draw(rng: &mut Rng) -> Self {
        (A::draw(rng), B::draw(rng))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn property_a_planted_word_is_its_top_53_bits() {
        let mut rng = Rng::new(1, 0, 0);
        let edges = (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit]);
        for word in edges.chain((0..1000).map(|_| rng.wide_bits())).flat_map(|word| [word, !word]) {
            let expected = (word >> 11) as f64 / (1u64 << 53) as f64;
            assert_eq!(Unit::<f64>::of_word(word).0.to_bits(), expected.to_bits(), "{word:#x}");
        }
    }
}
