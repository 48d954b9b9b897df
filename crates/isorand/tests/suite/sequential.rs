//! `Rng`, the generator for one thread, on the CPU.

use isorand::Rng;
use isorand::engines::Sfc32;
use proptest::prelude::{any, prop_assert, prop_assert_eq};
use rand::{Rng as _, SeedableRng};

use crate::devices::seeded_runner;
use crate::statistics::{LIMIT, flatness, lagged_correlation, through_cdf};

const LEN: usize = 1 << 19;

#[test]
fn property_the_engine_is_sfc32() {
    let run = seeded_runner(64).run(&any::<[u32; 3]>(), |[a, b, c]| {
        let mut theirs = rand_sfc::Sfc32::from_seed(bytemuck::cast([a, b, c].map(u32::to_le)));
        // That crate starts the counter at 1 and discards 15 words.
        let mut ours = Sfc32::from_words([a, b, c, 1]);
        let words: Vec<_> = (0..115).map(|_| ours.bits()).skip(15).collect();
        prop_assert_eq!(words, (0..100).map(|_| theirs.next_u32()).collect::<Vec<_>>());
        Ok(())
    });
    run.unwrap();
}

#[test]
fn property_integers_stay_in_any_range() {
    let run =
        seeded_runner(2000).run(&(any::<u64>(), any::<i64>(), 0..64u32), |(seed, low, bits)| {
            let high = low.saturating_add_unsigned(seed >> bits);
            let value = Rng::new(seed, 0, 0).integers(low, high);
            prop_assert!((low..high).contains(&value) || low == high && value == Rng::NO_INTEGER);
            Ok(())
        });
    run.unwrap();
}

#[test]
fn integers_have_no_modulo_bias() {
    // Without rejection, a third of these values would be twice as likely as the rest.
    for span in [3i64 << 30, 3 << 61] {
        let mut rng = Rng::new(2027, 0, 0);
        let values: Vec<_> = (0..LEN).map(|_| rng.integers(0, span)).collect();
        assert!(flatness(values.iter().map(|&value| value as f64 / span as f64)) < LIMIT);
        for remainder in 0..3 {
            let count = values.iter().filter(|&&value| value % 3 == remainder).count() as f64;
            assert!((count - LEN as f64 / 3.0).abs() < LIMIT * (LEN as f64 * 2.0 / 9.0).sqrt());
        }
    }
}

#[test]
fn no_normal_is_wasted_whatever_comes_between() {
    let (mut singly, mut in_pairs) = (Rng::new(1, 2, 3), Rng::new(1, 2, 3));
    let (singles, doubles) = (in_pairs.normal_pair::<f32>(), in_pairs.normal_pair::<f64>());
    assert_eq!((singly.normal(), singly.normal()), (singles[0], doubles[0]));
    assert_eq!(singly.bits(), in_pairs.bits());
    assert_eq!((singly.normal(), singly.normal()), (doubles[1], singles[1]));
    assert_eq!(singly.bits(), in_pairs.bits());
}

#[test]
fn first_draws_of_neighbouring_addresses_and_of_children_are_independent() {
    let firsts = |rng: fn(u64) -> Rng| {
        through_cdf::<f32>((0..LEN as u64).map(|n| rng(n).normal()).collect())
    };
    let all = [
        firsts(|thread| Rng::new(42, thread, 0)),
        firsts(|thread| Rng::new(43, thread, 0)),
        firsts(|thread| Rng::new(42, thread, 1)),
        firsts(|step| Rng::new(44, 0, step)),
        firsts(|thread| Rng::new(42, thread, 0).spawn()),
    ];
    for (index, values) in all.iter().enumerate() {
        assert!(flatness(values.iter().copied()) < LIMIT);
        assert!(all[..index].iter().all(|other| lagged_correlation(values, other) < LIMIT));
    }
}

#[test]
fn a_stored_generator_keeps_its_spares_and_is_its_memory() {
    let mut rng = Rng::new(1, 2, 3);
    let _: (f32, f64) = (rng.normal(), rng.normal());
    assert_eq!(Rng::from_words(rng.to_words()), rng);
    // SAFETY: an `Rng` is 32 bytes with no padding.
    assert_eq!(unsafe { std::mem::transmute::<Rng, [u64; 4]>(rng) }, rng.to_words());
}
