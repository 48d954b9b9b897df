//! Arrays of xoroshiro128+ states.

use isorand::engines::{Engine, Xoroshiro128p};
use isorand::{Device, Error};
use proptest::prelude::*;

use crate::devices::seeded_runner;

type States = isorand::States<Xoroshiro128p>;

on_each_device! {
    fn property_each_state_is_one_jump_after_the_last(device) {
        let lens = prop_oneof![1..300usize, 1..150_000usize];
        seeded_runner(16).run(&(lens, any::<u64>(), 0..u64::MAX - 150_000), |(len, seed, start)| {
            let states = States::new(device, len, seed, start).unwrap().to_vec().unwrap();
            for pair in states.windows(2) {
                let mut jumped = pair[0];
                jumped.skip_subsequences(1);
                prop_assert_eq!(jumped, pair[1]);
            }
            let last = States::new(&Device::default(), 1, seed, start + len as u64 - 1).unwrap();
            prop_assert_eq!(last.to_vec().unwrap(), &states[len - 1..]);
            let mut alone = Xoroshiro128p::new(seed);
            alone.skip_subsequences(start);
            prop_assert_eq!(alone, states[0]);
            Ok(())
        }).unwrap();
    }

    fn reinit_equals_new(device) {
        let mut states = States::new(device, 1001, 1, 0).unwrap();
        states.count_pi_hits(3).unwrap();
        states.reinit(9, 4).unwrap();
        assert_eq!(states.to_vec(), States::new(device, 1001, 9, 4).unwrap().to_vec());
    }

    fn drawing_continues_where_it_stopped(device) {
        let (mut in_two, mut by_hand) = (States::new(device, 77, 5, 0).unwrap(), 0);
        let mut copies = in_two.to_vec().unwrap();
        for state in &mut copies {
            for _ in 0..100 {
                let (x, y) = (state.uniform::<f32>(), state.uniform::<f32>());
                by_hand += u128::from(x * x + y * y <= 1.0);
            }
        }
        assert_eq!(in_two.count_pi_hits(33).unwrap() + in_two.count_pi_hits(67).unwrap(), by_hand);
        assert_eq!(in_two.to_vec().unwrap(), copies);
    }

    fn no_states_are_fine_and_too_many_are_refused(device) {
        assert_eq!(States::new(device, 0, 1, u64::MAX).unwrap().to_vec().unwrap(), []);
        let mut states = States::new(device, 2, 1, 0).unwrap();
        let before = states.to_vec();
        assert!(matches!(states.reinit(1, u64::MAX), Err(Error::EndOfSubsequences { .. })));
        assert_eq!(states.to_vec(), before);
        let refusal = States::new(device, 1 << 60, 1, 0).unwrap_err().to_string();
        assert!(refusal.contains("not enough"), "{refusal}");
    }
}

#[test]
fn extreme_words_give_finite_normals_and_uniforms_below_one() {
    // The first output is s0 + s1; these sums include all zeros and all ones.
    let words = [0, 1, 1 << 63, u64::MAX - 1, u64::MAX];
    for (s0, s1) in words.into_iter().flat_map(|s0| words.map(|s1| (s0, s1))) {
        let state = || Xoroshiro128p { s0, s1 };
        assert!((0.0..1.0).contains(&state().uniform::<f32>()));
        assert!((0.0..1.0).contains(&state().uniform::<f64>()));
        assert!(state().normal_pair::<f32>().iter().all(|z| z.abs() < 8.66));
        assert!(state().normal_pair::<f64>().iter().all(|z| z.abs() < 8.66));
    }
}
