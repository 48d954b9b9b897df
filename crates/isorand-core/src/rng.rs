//! A sequential generator for one thread of a kernel.

use rand_core::{Infallible, SeedableRng, TryRng, utils};

use crate::distributions::{Digits, NormalPair, StandardNormal, StandardUniform, integer_between};
use crate::engines::{Sfc32, halves, join, pairs, split};
use crate::exports::{Reader, Slots, Writer};
use crate::{Distribution, Tag};

/// Draws one value after another, from 32 bytes that stay in a thread's registers.
///
/// It needs no state array and no set-up pass: each thread makes its own from the seed and its
/// index. Give each launch another `position`, such as the step number. The same calls give the
/// same bits on a CPU and in every kernel language.
///
/// ```
/// use isorand_core::Rng;
///
/// let (seed, thread, step) = (42, 7, 0);
/// let mut rng = Rng::new(seed, thread, step);
/// let kick: f32 = rng.normal();
/// let die = rng.integers(1, 7);
/// assert!(kick.is_finite() && (1..7).contains(&die));
/// ```
///
/// To carry on in a later launch, store it: it is the same four `u64` in every language.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Rng {
    engine: Sfc32,
    spare_f32: f32,
    /// Which spares are there. As flags, they fold away at compile time in straight-line code.
    spares: u32,
    spare_f64: f64,
}

const HAS_F32: u32 = 1;
const HAS_F64: u32 = 2;

impl Rng {
    /// What [`Self::integers`] returns for an empty range.
    pub const NO_INTEGER: i64 = i64::MIN;

    /// The generator at this address, for the price of one Philox block. Each address starts an
    /// independent sequence: `position` is not a count of draws.
    #[inline(always)]
    pub fn new(seed: u64, subsequence: u64, position: u64) -> Self {
        Self::of_block(Tag::RNG.words(seed, subsequence, position))
    }

    /// The generator that a Philox block seeds.
    #[doc(hidden)]
    #[inline(always)]
    pub fn of_block(words: [u32; 4]) -> Self {
        Self { engine: Sfc32::from_words(words), spare_f32: 0.0, spares: 0, spare_f64: 0.0 }
    }

    /// The generator as it lies in memory, to store between launches.
    #[inline(always)]
    pub fn to_words(self) -> [u64; 4] {
        let [first, second] = pairs(self.engine.to_words());
        [first, second, join(self.spare_f32.to_bits(), self.spares), self.spare_f64.to_bits()]
    }

    /// The generator that [`Self::to_words`] stored.
    #[inline(always)]
    pub fn from_words([first, second, third, fourth]: [u64; 4]) -> Self {
        let (engine, [spare, spares]) = (Sfc32::from_words(halves([first, second])), split(third));
        Self { engine, spare_f32: f32::from_bits(spare), spares, spare_f64: f64::from_bits(fourth) }
    }

    /// An independent child. Its seed and subsequence are this generator's next two wide words.
    #[inline(always)]
    pub fn spawn(&mut self) -> Self {
        Self::new(self.wide_bits(), self.wide_bits(), 0)
    }

    /// The next raw word.
    #[inline(always)]
    pub fn bits(&mut self) -> u32 {
        self.engine.bits()
    }

    /// The next two raw words, the low half first.
    #[inline(always)]
    pub fn wide_bits(&mut self) -> u64 {
        join(self.bits(), self.bits())
    }

    /// A value of any distribution.
    #[inline(always)]
    pub fn sample<T: Copy>(&mut self, distribution: impl Distribution<T>) -> T {
        distribution.draw(self)
    }

    /// A uniform in [0, 1).
    #[inline(always)]
    pub fn uniform<T: Copy>(&mut self) -> T
    where
        StandardUniform: Distribution<T>,
    {
        self.sample(StandardUniform)
    }

    /// A standard normal. They are made in pairs, and the second waits for the next call.
    #[inline(always)]
    pub fn normal<T: Copy>(&mut self) -> T
    where
        StandardNormal: Distribution<T>,
    {
        self.sample(StandardNormal)
    }

    /// Two fresh standard normals, with no branch. A waiting normal goes on waiting.
    #[inline(always)]
    pub fn normal_pair<T: NormalPair>(&mut self) -> [T; 2] {
        T::draw_pair(self)
    }

    /// An integer in [low, high), with no bias; [`Self::NO_INTEGER`] if that range is empty.
    #[inline(always)]
    pub fn integers(&mut self, low: i64, high: i64) -> i64 {
        integer_between(low, high, self)
    }

    #[inline(always)]
    pub(crate) fn normal_f32(&mut self) -> f32 {
        self.spare_or_pair(HAS_F32, |rng| &mut rng.spare_f32)
    }

    #[inline(always)]
    pub(crate) fn normal_f64(&mut self) -> f64 {
        self.spare_or_pair(HAS_F64, |rng| &mut rng.spare_f64)
    }

    #[inline(always)]
    fn spare_or_pair<T: NormalPair>(&mut self, flag: u32, spare: fn(&mut Self) -> &mut T) -> T {
        let mut value = *spare(self);
        if self.spares & flag == 0 {
            [value, *spare(self)] = self.normal_pair();
        }
        self.spares ^= flag;
        value
    }
}

impl Digits for Rng {
    const RADIX: u64 = 1 << 32;

    #[inline(always)]
    fn next_digit(&mut self) -> u32 {
        self.bits()
    }

    #[inline(always)]
    fn next_wide(&mut self) -> u64 {
        self.wide_bits()
    }
}

impl Slots for Rng {
    #[inline(always)]
    fn read(from: &mut impl Reader) -> Self {
        let (words, (spare_f32, spares, spare_f64)) = Slots::read(from);
        Self { engine: Sfc32::from_words(words), spare_f32, spares, spare_f64 }
    }

    #[inline(always)]
    fn write(self, to: &mut impl Writer) {
        (self.engine.to_words(), (self.spare_f32, self.spares, self.spare_f64)).write(to);
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.bits())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.wide_bits())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for Rng {
    /// The seed, the subsequence and the position, little-endian.
    type Seed = [u8; 24];

    fn from_seed(bytes: Self::Seed) -> Self {
        let [seed, subsequence, position] = utils::read_words(&bytes);
        Self::new(seed, subsequence, position)
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed, 0, 0)
    }
}
