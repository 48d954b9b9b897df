//! A value depends on its address alone, and the position counts elements.

use std::collections::HashSet;
use std::sync::Mutex;

use isorand::distributions::{Bits, Normal, StandardNormal, StandardUniform};
use isorand::{Address, Cpu, Device, Distribution, Dtype, Error, Generator, Layout, Simd, catalog};
use proptest::prelude::*;

use crate::devices::{bytes, draw, fill_within, seeded_runner};
use crate::samplers::{Case, samplers};

/// Anywhere, or just before the counter's low word carries or the stream ends.
fn addresses() -> impl Strategy<Value = Address> {
    const ROOM: u64 = 20_000;
    let near = |boundary: u64| boundary - ROOM..boundary;
    let positions = prop_oneof![
        0..ROOM,
        0..u64::MAX - ROOM,
        near(1 << 33),
        near(1 << 34),
        near(u64::MAX - ROOM)
    ];
    (any::<u64>(), any::<u64>(), positions).prop_map(|(seed, subsequence, position)| Address {
        seed,
        subsequence,
        position,
    })
}

on_each_device! {
    fn property_any_cut_gives_the_same_values(device) {
        let cases = (addresses(), 0..10_000usize, 0..10_000usize);
        seeded_runner(32).run(&cases, |(address, first, second)| {
            for sampler in samplers() {
                let mut joined = bytes(device, &*sampler, address, first);
                joined.extend(bytes(device, &*sampler, address.offset(first as u64), second));
                let whole = bytes(&Device::default(), &*sampler, address, first + second);
                prop_assert!(joined == whole, "{}", sampler);
            }
            Ok(())
        }).unwrap();
    }

    fn property_bulk_equals_one_at_a_time(device) {
        let normal = Normal::new(3.0f32, 0.5).unwrap();
        seeded_runner(32).run(&addresses(), |address| {
            let (mut singles, mut doubles) = ([0f32; 300], [0f64; 300]);
            device.fill(address, normal, &mut singles).unwrap();
            device.fill(address, StandardNormal, &mut doubles).unwrap();
            for index in 0..300 {
                let here = address.offset(index as u64);
                prop_assert_eq!(singles[index], normal.at(here));
                prop_assert_eq!(doubles[index], Cpu::new().sample::<f64>(here, StandardNormal));
            }
            Ok(())
        }).unwrap();
    }

    fn every_sampler_equals_one_at_a_time(device) {
        let address = Address { seed: 5, subsequence: 6, position: (1 << 34) - 1001 };
        for sampler in samplers() {
            let size = sampler.dtype().size();
            for (index, value) in (0..).zip(bytes(device, &*sampler, address, 2000).chunks(size)) {
                let alone = sampler.sample_bits(address.offset(index)).unwrap().to_le_bytes();
                assert_eq!(value, &alone[..size], "{sampler} at {index}");
            }
        }
    }

    fn a_guide_table_changes_no_value(device) {
        // A fill has a guide from 2^12 elements on a CPU, and from 2^22 on a GPU.
        const SHORT: usize = 4000;
        let parts = if matches!(device, Device::Cpu(_)) { 64 } else { 1100 };
        let address = Address { seed: 9, subsequence: 1, position: 3 };
        let cases: [(_, &[f64]); 14] = [
            ("poisson", &[0.0]),
            ("poisson", &[1e-5]),
            ("poisson", &[4.0]),
            ("poisson", &[31.99]),
            ("binomial", &[1.0, 0.9]),
            ("binomial", &[63.0, 0.5]),
            ("binomial", &[1e9, 3e-8]),
            ("binomial", &[7.0, 1.0]),
            ("geometric", &[1.0]),
            ("geometric", &[0.5]),
            ("geometric", &[0.05]),
            ("negative_binomial", &[3.0, 1.0]),
            ("negative_binomial", &[0.1, 0.3]),
            ("negative_binomial", &[20.0, 0.5]),
        ];
        for (name, parameters) in cases {
            for dtype in [Dtype::I64, Dtype::I32] {
                let sampler = Case::new(catalog::find(name, Some(dtype)).unwrap(), parameters);
                let mut long = vec![0; parts * SHORT * dtype.size()];
                let layout = Layout::contiguous((parts * SHORT) as u64, dtype.size());
                fill_within(device, &*sampler, address, (&mut long, 0), &layout);
                for (part, values) in long.chunks(SHORT * dtype.size()).enumerate() {
                    let start = address.offset((part * SHORT) as u64);
                    assert!(values == bytes(&Device::default(), &*sampler, start, SHORT), "{sampler}");
                }
            }
        }
    }

    fn twenty_values_begin_two_hundred(device) {
        let few: Vec<f64> = draw(device, &mut Generator::new(3), StandardNormal, 20);
        assert_eq!(few, draw::<f64>(device, &mut Generator::new(3), StandardNormal, 200)[..20]);
    }

    fn serde_continues_on_another_device(device) {
        let mut rng = Generator::with_subsequence(u64::MAX, 5);
        draw::<f32>(device, &mut rng, StandardNormal, 13);
        rng.spawn(2).unwrap();
        let mut restored: Generator = serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
        let rest: Vec<f64> = draw(device, &mut rng, StandardUniform, 99);
        assert_eq!(restored.vec::<f64>(StandardUniform, 99).unwrap(), rest);
        assert_eq!(restored.spawn(1), rng.spawn(1));
    }

    fn the_last_element_can_be_drawn_and_then_no_more(device) {
        let mut rng = Generator::new(1);
        rng.set_position(u64::MAX.into()).unwrap();
        let mut two = [7u32; 2];
        let refused = rng.draw(2, |address| device.fill(address, Bits, &mut two));
        assert!(matches!(refused, Err(Error::EndOfStream { count: 2, .. })));
        let last = Address { seed: 1, subsequence: 0, position: u64::MAX };
        assert!(matches!(device.fill(last, Bits, &mut two), Err(Error::EndOfStream { .. })));
        assert_eq!((two, rng.position()), ([7; 2], u64::MAX.into()));

        assert_eq!(draw::<u32>(device, &mut rng, Bits, 1), [Distribution::<u32>::at(&Bits, last)]);
        assert_eq!(rng.position(), 1 << 64);
        assert_eq!(draw::<u32>(device, &mut rng, Bits, 0), [0u32; 0]);
        assert!(rng.sample::<u32>(Bits).is_err() && rng.advance(1).is_err());
        assert_eq!(serde_json::from_value::<Generator>(serde_json::json!(rng)).unwrap(), rng);
    }

    fn threads_sharing_a_generator_split_its_stream(device) {
        let rng = Mutex::new(Generator::new(8));
        let take = || (0..20).flat_map(|_| draw::<u64>(device, &mut rng.lock().unwrap(), Bits, 501)).collect();
        let parts: [Vec<u64>; 2] =
            std::thread::scope(|scope| [scope.spawn(take), scope.spawn(take)].map(|t| t.join().unwrap()));
        let seen: HashSet<_> = parts.concat().into_iter().collect();
        assert_eq!(seen.len(), 2 * 20 * 501);
        assert_eq!(seen, Generator::new(8).vec(Bits, seen.len()).unwrap().into_iter().collect());
    }
}

#[test]
fn threads_change_no_bit() {
    let address = Address { seed: 2, subsequence: 3, position: 5 };
    let alone = Device::Cpu(Cpu::new().single_threaded());
    for sampler in samplers() {
        let threaded = bytes(&Device::default(), &*sampler, address, 1_000_003);
        assert!(threaded == bytes(&alone, &*sampler, address, 1_000_003), "{sampler}");
    }
}

#[test]
fn simd_levels_change_no_bit() {
    let address = Address { seed: 2, subsequence: 3, position: 5 };
    for sampler in samplers() {
        for len in [4001, 40_001] {
            let expected = bytes(&Device::default(), &*sampler, address, len);
            for simd in Simd::available() {
                let device = Device::Cpu(Cpu::new().with_simd(simd).unwrap());
                assert!(bytes(&device, &*sampler, address, len) == expected, "{sampler}, {simd:?}");
            }
        }
    }
}

#[test]
#[ignore = "slow: needs 17 GB"]
fn slow_fill_of_more_than_2_to_the_32() {
    let values: Vec<u32> = Generator::new(5).vec(Bits, (1 << 32) + 3).unwrap();
    assert_past_2_to_the_32(&values[..3], &values[(1 << 32) - 3..]);
}

/// Takes seed 5's first three words and the six around 2^32.
pub fn assert_past_2_to_the_32(first: &[u32], around: &[u32]) {
    let mut rng = Generator::new(5);
    assert_eq!(first, rng.vec::<u32>(Bits, 3).unwrap());
    rng.set_position((1 << 32) - 3).unwrap();
    assert_eq!(around, rng.vec::<u32>(Bits, 6).unwrap());
    assert_ne!(first, &around[3..]);
}

#[test]
fn children_are_distinct_however_they_are_asked_for() {
    let (mut at_once, mut in_two) = (Generator::new(4), Generator::new(4));
    let mut family = at_once.spawn(1000).unwrap();
    let first = in_two.spawn(1).unwrap();
    in_two.advance(77).unwrap();
    assert_eq!([first, in_two.spawn(999).unwrap()].concat(), family);

    let grandchildren: Vec<_> =
        family.iter_mut().flat_map(|child| child.spawn(10).unwrap()).collect();
    let all = || family.iter().chain(&grandchildren).chain([&at_once]);
    assert_eq!(all().map(Generator::seed).collect::<HashSet<_>>().len(), 11_001);
    assert_eq!(all().map(Generator::subsequence).collect::<HashSet<_>>().len(), 11_001);
}

#[test]
fn the_saved_form_is_versioned_and_complete() {
    let saved = r#"{"version":1,"seed":7,"subsequence":2,"position":10,"children":3}"#;
    let rng: Generator = serde_json::from_str(saved).unwrap();
    assert_eq!((rng.seed(), rng.subsequence(), rng.position()), (7, 2, 10));
    assert_eq!(serde_json::to_string(&rng).unwrap(), saved);

    let refusal = |text: String| serde_json::from_str::<Generator>(&text).unwrap_err().to_string();
    assert!(refusal(saved.replace(r#""version":1"#, r#""version":2"#)).contains("format 2"));
    assert!(refusal(saved.replace(r#""position":10,"#, "")).contains("position"));
}

#[test]
fn an_absurd_count_is_an_error_and_moves_nothing() {
    let mut rng = Generator::new(1);
    assert!(matches!(rng.vec::<f64>(StandardNormal, 1 << 62), Err(Error::OutOfMemory { .. })));
    assert!(matches!(rng.spawn(1 << 62), Err(Error::OutOfMemory { .. })));
    assert!(rng.set_position((1 << 64) + 1).is_err() && rng.advance(u128::MAX).is_err());
    assert_eq!(rng, Generator::new(1));
}
