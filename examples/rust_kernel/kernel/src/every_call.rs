//! Every way to draw in a kernel, so that the host can hold the GPU's bits to the CPU's.

use isorand_core::distributions::*;
use isorand_core::engines::{Engine, Lcg, Mrg32k3a, Philox, Xoroshiro128p, Xorshift128, Xorwow};
use isorand_core::{Address, Distribution, Rng};

/// A hash of the results of each kind of sampler, by address and in sequence, and of every
/// method of `Rng` and of the classic engines.
pub fn digest_of_every_call(seed: u64, thread: u32) -> u64 {
    // Spreads the threads over all 64 bits of an address, and over the lanes of a block.
    let spread = u64::from(thread).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let address = Address { seed, subsequence: !spread, position: spread };
    let mut tour = Tour { address, rng: Rng::new(seed, !spread, spread), digest: 0 };
    let single = |value: f32| u64::from(value.to_bits());

    tour.sampler::<u32>(Bits, u64::from);
    tour.sampler::<u64>(Bits, u64::from);
    tour.sampler(StandardUniform, single);
    tour.sampler(StandardUniform, f64::to_bits);
    tour.sampler(StandardNormal, single);
    tour.sampler(StandardNormal, f64::to_bits);
    tour.sampler(Uniform::new(-0.3, 7.1).unwrap(), single);
    tour.sampler(Uniform::new(-0.3, 7.1).unwrap(), f64::to_bits);
    tour.sampler(Normal::new(170.0, 8.25).unwrap(), single);
    tour.sampler(Normal::new(170.0, 8.25).unwrap(), f64::to_bits);
    tour.sampler(TruncatedNormal::new(9.0, 12.0, 1.0, 0.5).unwrap(), single);
    tour.sampler(LogNormal::new(-1.5, 0.3).unwrap(), f64::to_bits);
    tour.sampler(Exponential::new(0.3).unwrap(), single);
    tour.sampler(Gamma::new(0.3, 2.0).unwrap(), single);
    tour.sampler::<bool>(Bernoulli::new(0.3).unwrap(), u64::from);
    tour.sampler(Integers::new(0, 3_000_000_000).unwrap(), i64::cast_unsigned);
    // The threads' rates span both of its methods.
    tour.sampler(Poisson::new(f64::from(thread % 256)).unwrap(), i64::cast_unsigned);

    tour.engine(Xoroshiro128p::new(spread));
    tour.engine(Xorshift128::new(spread));
    tour.engine(Lcg::new(thread));
    tour.engine(Xorwow::new(seed, spread, 1));
    tour.engine(Mrg32k3a::new(seed, spread, 1));
    tour.engine(Philox::new(seed, spread, 1));

    let Tour { mut rng, digest, .. } = tour;
    // The second and third reject a third and a half of their tries; the last is empty.
    let ranges = [(1, 7), (0, 3_000_000_000), (-1, i64::MAX), (3, 3)];
    let results = [
        [rng.bits().into(), rng.wide_bits()],
        [single(rng.uniform()), rng.uniform::<f64>().to_bits()],
        [single(rng.normal()), rng.normal::<f64>().to_bits()],
        rng.normal_pair().map(single),
        rng.normal_pair().map(f64::to_bits),
    ];
    let integers = ranges.map(|(low, high)| rng.integers(low, high).cast_unsigned());
    let child = Rng::from_words(rng.to_words()).spawn().to_words();
    results.into_iter().flatten().chain(integers).chain(child).fold(digest, stir)
}

struct Tour {
    address: Address,
    rng: Rng,
    digest: u64,
}

impl Tour {
    fn sampler<T: Copy>(&mut self, distribution: impl Distribution<T>, bits: impl Fn(T) -> u64) {
        let Address { seed, subsequence, position } = self.address;
        let block = distribution.block_at(seed, subsequence, position);
        let singles = [distribution.at(self.address), self.rng.sample(distribution)];
        let values = singles.iter().chain(block.as_ref());
        self.digest = values.map(|&value| bits(value)).fold(self.digest, stir);
    }

    fn engine(&mut self, mut engine: impl Engine) {
        engine.advance(self.address.position);
        let results = [
            engine.bits().into(),
            engine.integers(1, 7).cast_unsigned(),
            engine.integers(-1, i64::MAX).cast_unsigned(),
            engine.uniform_in(Uniform::new(-0.3f32, 7.1).unwrap()).to_bits().into(),
            engine.uniform::<f64>().to_bits(),
            engine.normal::<f32>().to_bits().into(),
            engine.normal_pair::<f64>()[1].to_bits(),
        ];
        self.digest = results.into_iter().fold(self.digest, stir);
    }
}

/// A bijection of the digest so far, so no single wrong value can hide.
fn stir(digest: u64, bits: u64) -> u64 {
    digest.wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(29) ^ bits
}
