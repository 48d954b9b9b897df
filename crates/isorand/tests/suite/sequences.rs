//! The classic engines: jumps, arrays in serial order, and arrays of states.

use isorand::catalog::AnySampler;
use isorand::distributions::{Bits, StandardNormal, StandardUniform, Uniform};
use isorand::engines::*;
use isorand::{
    Cpu, Device, Dtype, EngineName, Error, Layout, Sequence, Simd, Start, StateEngine, States,
    Subsequences, catalog,
};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xorshift::XorShiftRng;

use crate::devices::{in_device_memory, seeded_runner};
use crate::statistics::{LIMIT, flatness, through_cdf};

/// Runs `$test::<E>(name, arguments)` for every engine.
macro_rules! each_engine {
    ($test:ident($($argument:expr),*)) => {
        each_thread_engine!($test($($argument),*));
        $test::<Mt19937>(EngineName::Mt19937, $($argument),*);
    };
}

macro_rules! each_thread_engine {
    ($test:ident($($argument:expr),*)) => {
        $test::<Xoroshiro128p>(EngineName::Xoroshiro128p, $($argument),*);
        $test::<Xorshift128>(EngineName::Xorshift128, $($argument),*);
        $test::<Lcg>(EngineName::Lcg, $($argument),*);
        $test::<Xorwow>(EngineName::Xorwow, $($argument),*);
        $test::<Mrg32k3a>(EngineName::Mrg32k3a, $($argument),*);
        $test::<Philox>(EngineName::Philox, $($argument),*);
    };
}

const DRAWS: [(&str, Dtype); 6] = [
    ("bits", Dtype::U32),
    ("bits", Dtype::U64),
    ("random", Dtype::F32),
    ("random", Dtype::F64),
    ("standard_normal", Dtype::F32),
    ("standard_normal", Dtype::F64),
];

fn sampler(draw: usize) -> Box<dyn AnySampler> {
    catalog::find(DRAWS[draw].0, Some(DRAWS[draw].1)).unwrap().build(&[]).unwrap()
}

/// What a loop over the engine's own methods draws.
fn in_a_loop<E: Engine>(engine: &mut E, draw: usize, len: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..len {
        let bits = match (draw, E::Word::BITS) {
            (0, bits) => engine.bits().into() >> (bits - 32),
            (1, 32) => engine.bits().into() | engine.bits().into() << 32,
            (1, _) => engine.bits().into(),
            (2, _) => engine.uniform::<f32>().to_bits().into(),
            (3, _) => engine.uniform::<f64>().to_bits(),
            (4, _) => engine.normal::<f32>().to_bits().into(),
            _ => engine.normal::<f64>().to_bits(),
        };
        bytes.extend(&bits.to_le_bytes()[..DRAWS[draw].1.size()]);
    }
    bytes
}

fn filled(device: &Device, sequence: &mut Sequence, draw: usize, len: usize) -> Vec<u8> {
    let mut aligned = vec![0u64; len];
    let bytes = &mut bytemuck::cast_slice_mut(&mut aligned)[..len * DRAWS[draw].1.size()];
    sequence.fill_bytes(device, &*sampler(draw), bytes).unwrap();
    bytes.to_vec()
}

#[test]
fn property_jumping_equals_stepping() {
    fn test<E: Engine>(_: EngineName) {
        let steps = prop_oneof![0..9u64, 0..700u64, 0..200_000u64];
        let run =
            seeded_runner(24).run(&(any::<u32>(), 0..5usize, steps), |(seed, before, steps)| {
                let mut stepped = E::seeded(seed.into()).unwrap();
                (0..before).for_each(|_| _ = stepped.bits());
                let mut jumped = stepped.clone();
                jumped.advance(steps);
                (0..steps).for_each(|_| _ = stepped.bits());
                prop_assert_eq!(jumped, stepped);
                Ok(())
            });
        run.unwrap();
    }
    each_engine!(test());
}

#[test]
fn property_far_jumps_add_up() {
    fn test<E: Engine>(_: EngineName) {
        let run = seeded_runner(4).run(&(0..1u64 << 63, 0..1u64 << 63), |(a, b)| {
            let (mut in_two, mut in_one) = (E::seeded(9).unwrap(), E::seeded(9).unwrap());
            in_two.advance(a);
            in_two.advance(b);
            in_one.jump_by(&E::compose(&E::repeat(&E::STEP, b), &E::repeat(&E::STEP, a)));
            let mut at_once = E::seeded(9).unwrap();
            at_once.advance(a + b);
            prop_assert!(in_two == in_one && in_two == at_once);
            Ok(())
        });
        run.unwrap();
    }
    each_engine!(test());
}

#[test]
fn a_subsequence_is_as_many_steps_as_stated() {
    fn test<E: Engine>() {
        let mut jump = E::repeat(&E::STEP, 1 << 63);
        (63..E::SUBSEQUENCE_LOG2.unwrap()).for_each(|_| jump = E::compose(&jump, &jump));
        for count in [1, 6, 1 << 40, u64::MAX] {
            let (mut stepped, mut skipped) = (E::seeded(3).unwrap(), E::seeded(3).unwrap());
            stepped.jump_by(&E::repeat(&jump, count));
            skipped.skip_subsequences(count);
            assert_eq!(stepped, skipped);
        }
    }
    test::<Xoroshiro128p>();
    test::<Xorshift128>();
    test::<Xorwow>();
    test::<Mrg32k3a>();
}

#[test]
fn xorshift128_is_the_rand_xorshift_crates() {
    let same = |mut ours: Xorshift128, mut theirs: XorShiftRng| {
        assert_eq!(ours.random::<[u32; 9]>(), theirs.random::<[u32; 9]>());
        assert_eq!(ours.next_u64(), theirs.next_u64());
    };
    for bytes in [[0; 16], [0xff; 16], std::array::from_fn(|n| n as u8)] {
        same(Xorshift128::from_seed(bytes), XorShiftRng::from_seed(bytes));
    }
    for seed in [0, 1, 42, 1 << 63, u64::MAX] {
        same(Xorshift128::seed_from_u64(seed), XorShiftRng::seed_from_u64(seed));
        let mut sequence = Sequence::new(EngineName::Xorshift128, seed).unwrap();
        sequence.advance(70_001).unwrap();
        let theirs = XorShiftRng::seed_from_u64(seed).random_iter::<u32>().skip(70_001);
        assert!(sequence.vec::<u32>(Bits, 300_000).unwrap().into_iter().eq(theirs.take(300_000)));
    }
}

fn fills_continue_one_another<E: Engine>(name: EngineName, device: &Device, cases: u32) {
    let lens = prop_oneof![0..40usize, 0..5000usize, 0..1_500_000usize];
    let calls = prop::collection::vec((0..DRAWS.len(), lens, prop_oneof![Just(0), 0..9999u64]), 4);
    let run = seeded_runner(cases).run(&(any::<u32>(), calls), |(seed, calls)| {
        let mut engine = E::seeded(seed.into()).unwrap();
        let mut sequence = Sequence::new(name, u64::from(seed)).unwrap();
        for (draw, len, skipped) in calls {
            sequence.advance(skipped.into()).unwrap();
            (0..skipped).for_each(|_| _ = engine.bits());
            let expected = in_a_loop(&mut engine, draw, len);
            prop_assert!(
                filled(device, &mut sequence, draw, len) == expected,
                "{name} {draw} {len}"
            );
        }
        Ok(())
    });
    run.unwrap();
}

#[test]
fn every_simd_level_fills_alike() {
    for simd in Simd::available() {
        let device = Device::Cpu(Cpu::new().with_simd(simd).unwrap().single_threaded());
        each_engine!(fills_continue_one_another(&device, 2));
    }
}

fn long_fills<E: Engine>(name: EngineName, device: &Device) {
    // Long enough for every thread, and for every thread block, to get a part.
    for (draw, len) in [(0, 70_000_003), (5, 2_100_001)] {
        let (mut engine, mut sequence) = (E::seeded(5).unwrap(), Sequence::new(name, 5).unwrap());
        let (size, expected) = (DRAWS[draw].1.size(), in_a_loop(&mut engine, draw, len));
        let mut memory = vec![0; size + expected.len()];
        in_device_memory(device, &mut memory, |start| {
            let (out, layout) = (start + size as u64, Layout::contiguous(len as u64, size));
            // SAFETY: the array is the memory after its first value.
            unsafe { sequence.fill_raw(device, &*sampler(draw), out, &layout) }.unwrap();
        });
        assert!(memory[size..] == expected, "{name} {draw}");
        assert_eq!(filled(device, &mut sequence, 0, 9), in_a_loop(&mut engine, 0, 9));
    }
}

fn any_layout<E: Engine>(name: EngineName, device: &Device) {
    const UNTOUCHED: u8 = 0xa5;
    for (draw, len) in [(0, 0), (2, 1), (3, 15), (4, 40_961), (1, 40_961), (0, 600_001)] {
        let size = DRAWS[draw].1.size();
        // A step of one or minus two elements, from an odd byte or an odd element.
        for (step, shift) in [(1, 0), (1, size), (1, 1), (-2, 0)] {
            let stride = step * size as isize;
            let first = 256 + shift + if step < 0 { 2 * len * size } else { 0 };
            let mut expected = vec![UNTOUCHED; 2 * len * size + 600];
            let mut memory = expected.clone();
            let values = in_a_loop(&mut E::seeded(8).unwrap(), draw, len);
            for (index, value) in (0..).zip(values.chunks(size)) {
                expected[first.wrapping_add_signed(index * stride)..][..size]
                    .copy_from_slice(value);
            }
            let layout = Layout::new([(len as u64, stride as i64)], size).unwrap();
            in_device_memory(device, &mut memory, |start| {
                let (mut sequence, out) = (Sequence::new(name, 8).unwrap(), start + first as u64);
                // SAFETY: the layout lies within the memory.
                unsafe { sequence.fill_raw(device, &*sampler(draw), out, &layout) }.unwrap();
            });
            assert!(memory == expected, "{name} {draw} {len} {step} {shift}");
        }
    }
}

fn states_start_their_subsequences<E: StateEngine>(_: EngineName, device: &Device) {
    let lens = prop_oneof![1..300u64, 1..200_000u64];
    let run = seeded_runner(6).run(&(lens, any::<u32>(), any::<u64>()), |(len, seed, far)| {
        let (draws, first, jump) = match E::subsequence_jump() {
            Some(jump) => (None, far / 2, jump),
            None => (Some(far % 9999 + 1), far % 1000, E::repeat(&E::STEP, far % 9999 + 1)),
        };
        let subsequences = Subsequences::<E>::new(len, u64::from(seed), first, draws).unwrap();
        let mut expected = E::seeded(seed.into()).unwrap();
        expected.jump_by(&E::repeat(&jump, first));
        for state in States::of(device, subsequences).unwrap().to_vec().unwrap() {
            prop_assert_eq!(state, expected);
            expected.jump_by(&jump);
        }
        Ok(())
    });
    run.unwrap();
}

on_each_device! {
    fn property_fills_equal_a_loop_and_continue_one_another(device) {
        each_engine!(fills_continue_one_another(device, 8));
    }

    fn long_fills_equal_a_loop(device) {
        each_engine!(long_fills(device));
    }

    fn any_layout_gets_the_same_values_and_nothing_else_is_written(device) {
        each_engine!(any_layout(device));
    }

    fn property_each_state_starts_its_subsequence(device) {
        each_thread_engine!(states_start_their_subsequences(device));
    }

    fn a_saved_sequence_continues_on_another_device(device) {
        for &name in EngineName::ALL {
            let subsequence = u64::from(name != EngineName::Lcg);
            let mut sequence = Sequence::with_subsequence(name, 77, subsequence).unwrap();
            filled(&Device::default(), &mut sequence, 4, 1001);
            let mut restored: Sequence = serde_json::from_str(&serde_json::to_string(&sequence).unwrap()).unwrap();
            assert_eq!(restored, sequence);
            let next = filled(&Device::default(), &mut sequence, 3, 99);
            assert_eq!(filled(device, &mut restored, 3, 99), next);
            restored.set_position(2002).unwrap();
            assert_eq!(filled(device, &mut restored, 3, 99), next);
        }
    }

    fn the_last_words_can_be_drawn_and_no_more(device) {
        for &name in EngineName::ALL {
            let mut sequence = Sequence::new(name, 1).unwrap();
            sequence.set_position(sequence.end() - 4).unwrap();
            let (before, mut out) = (sequence.clone(), [7u32; 5]);
            let refused = sequence.fill_bytes(device, &*sampler(0), bytemuck::cast_slice_mut(&mut out));
            assert!(matches!(refused, Err(Error::EndOfStream { .. } | Error::LcgOverlap { .. })));
            assert!(sequence == before && out == [7; 5]);
            let last = filled(device, &mut sequence, 0, 4);
            assert_eq!(last, filled(&Device::default(), &mut before.clone(), 0, 4));
            assert_eq!(sequence.position(), sequence.end());
            assert!(filled(device, &mut sequence, 0, 0).is_empty() && sequence.advance(1).is_err());
        }
    }
}

#[test]
fn what_cannot_be_right_is_refused_with_the_reason() {
    use EngineName as Name;
    let state = |name, words: &[u64]| Sequence::new(name, Start::State(words.into())).err();
    let lcg_states = |len, first, draws| Subsequences::<Lcg>::new(len, 1, first, draws).err();
    let dead_twister = [&[u64::from(u32::MAX >> 1)][..], &[0; 623]].concat();
    for (error, reason) in [
        (Sequence::new(Name::Lcg, 1 << 32).err(), "lcg takes a seed of at most 32 bits"),
        (Sequence::new(Name::Mt19937, 1 << 32).err(), "mt19937 takes a seed of at most 32 bits"),
        (Sequence::with_subsequence(Name::Lcg, 1, 1).err(), "no room for subsequences"),
        (Sequence::new(Name::Lcg, 1).unwrap().advance((1 << 31) + 1).err(), "would overlap"),
        (lcg_states(1025, 0, Some(1 << 21)), "would overlap"),
        (lcg_states(1024, 1, Some(1 << 21)), "would overlap"),
        (lcg_states(u64::MAX, u64::MAX, Some(u64::MAX)), "would overlap"),
        (lcg_states(4, 0, None), "how many draws"),
        (lcg_states(4, 0, Some(0)), "how many draws"),
        (Subsequences::<Xorwow>::new(4, 1, 0, Some(9)).err(), "only the LCG"),
        (state(Name::Xoroshiro128p, &[0, 0]), "all zero"),
        (state(Name::Xorshift128, &[0; 4]), "all zero"),
        (state(Name::Xorwow, &[9, 0, 0, 0, 0, 0]), "all zero"),
        (state(Name::Mrg32k3a, &[0, 0, 0, 1, 1, 1]), "first three words are all zero"),
        (state(Name::Mrg32k3a, &[1, 1, 1, 0, 0, 0]), "last three words are all zero"),
        (state(Name::Mt19937, &dead_twister), "all zero"),
        (state(Name::Mrg32k3a, &[1, 1, 1, 1, 4_294_944_443, 1]), "word 4"),
        (state(Name::Xorshift128, &[1, 2, 3, 1 << 32]), "word 3"),
        (state(Name::Lcg, &[1 << 31]), "at most 2147483647"),
        (state(Name::Xorshift128, &[1, 2, 3]), "is 4 word(s), not 3"),
        (state(Name::Philox, &[1]), "give those"),
        ("xorshift".parse::<Name>().err(), "choose from xoroshiro128p, xorshift128"),
    ] {
        let message = error.expect(reason).to_string();
        assert!(message.contains(reason), "{message}");
    }
    assert_eq!(lcg_states(1024, 0, Some(1 << 21)), None);
    assert_eq!("Xoroshiro128+".parse(), Ok(Name::Xoroshiro128p));
}

#[test]
fn draws_fit_their_distributions() {
    fn test<E: Engine>(name: EngineName) {
        const LEN: usize = 1 << 19;
        let (mut sequence, mut engine) =
            (Sequence::new(name, 2027).unwrap(), E::seeded(7).unwrap());
        let singles: Vec<f32> = sequence.vec(StandardUniform, LEN).unwrap();
        let range = Uniform::new(-3.0, 5.0).unwrap();
        let pairs: Vec<_> = (0..LEN).map(|_| engine.normal_pair::<f64>()[1]).collect();
        let mut all = vec![
            singles.into_iter().map(f64::from).collect(),
            sequence.vec(range, LEN).unwrap().iter().map(|x| (x + 3.0) / 8.0).collect(),
            through_cdf::<f32>(sequence.vec(StandardNormal, LEN).unwrap()),
            through_cdf::<f64>(sequence.vec(StandardNormal, LEN).unwrap()),
            through_cdf(pairs),
        ];
        // A remainder would favour the low part of these ranges by a half or more.
        for span in [3 << 29, 3 << 30, 3 << 61] {
            let mut fraction = || (engine.integers(-5, span - 5) + 5) as f64 / span as f64;
            all.push((0..LEN).map(|_| fraction()).collect());
        }
        for (index, values) in all.into_iter().enumerate() {
            assert!(flatness(values.into_iter()) < LIMIT, "{name} {index}");
        }
    }
    each_engine!(test());
}

#[test]
fn extreme_words_stay_in_the_support() {
    // The next word is w ^ w >> 19 if x is zero, and the one after can be set through y.
    for w in [0, 1, 1 << 31, 0xffff_e000, u32::MAX] {
        for y in [0, 1, 0xffff_e000, u32::MAX] {
            let engine = || Xorshift128::with_state([0, y, 0, w]);
            assert!((0.0..1.0).contains(&engine().uniform::<f32>()));
            assert!((0.0..1.0).contains(&engine().uniform::<f64>()));
            assert!(engine().uniform_in(Uniform::new(1e6f32, 1e6 + 0.25).unwrap()) < 1e6 + 0.25);
            assert!(engine().normal_pair::<f32>().iter().all(|z| z.abs() < 7.55));
            assert!(engine().normal_pair::<f64>().iter().all(|z| z.abs() < 8.66));
        }
    }
    // Here cuRAND's product passes 2^32.
    assert_eq!(Mrg32k3a::new(0x1_52cf_ff18, 0, 0).bits(), u32::MAX);
}
