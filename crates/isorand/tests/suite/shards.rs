//! A shard holds what the whole array would, at the cost of the box.

use std::ops::Range;

use isorand::arrays::{Permutation, Weighted};
use isorand::catalog::{self, AnySampler};
use isorand::distributions::{Bits, StandardNormal};
use isorand::{Address, Array, Device, Error, Generator, Shard};
use proptest::prelude::*;

use crate::devices::{bytes, seeded_runner};
use crate::samplers::samplers;

const ADDRESS: Address = Address { seed: 9, subsequence: 4, position: 3 };

/// The whole array's length on an axis, a range of it, and a step.
type Cut = (u64, Range<u64>, u64);

fn shard_of(cuts: &[Cut]) -> Shard {
    let (whole, (ranges, steps)): (Vec<_>, (Vec<_>, Vec<_>)) =
        cuts.iter().map(|(whole, range, step)| (*whole, (range.clone(), *step))).unzip();
    Shard::with_steps(&whole, &ranges, &steps).unwrap()
}

/// The place in the whole array of each element of the box.
fn places(cuts: &[Cut]) -> Vec<usize> {
    cuts.iter().fold(vec![0], |outer, (whole, range, step)| {
        let along = |before: usize| {
            range
                .clone()
                .step_by(*step as usize)
                .map(move |index| before * *whole as usize + index as usize)
        };
        outer.into_iter().flat_map(along).collect()
    })
}

/// `whole` fills the array on the CPU, and `part` the box on the device.
fn is_part_of_whole(device: &Device, [whole, part]: [&dyn AnySampler; 2], cuts: &[Cut]) -> bool {
    let (size, places) = (whole.dtype().size(), places(cuts));
    let all =
        bytes(&Device::default(), whole, ADDRESS, cuts.iter().map(|cut| cut.0 as usize).product());
    let expected: Vec<_> =
        places.iter().flat_map(|place| &all[place * size..][..size]).copied().collect();
    bytes(device, &shard_of(cuts).of_any(part), ADDRESS, places.len()) == expected
}

fn any_cuts() -> impl Strategy<Value = Vec<Cut>> {
    let cut = (1..12u64, any::<[u8; 2]>(), 1..4u64, any::<bool>()).prop_map(
        |(whole, ends, step, is_whole)| {
            let [a, b] = ends.map(|end| u64::from(end) % (whole + 1));
            if is_whole { (whole, 0..whole, 1) } else { (whole, a.min(b)..a.max(b), step) }
        },
    );
    prop::collection::vec(cut, 0..7)
        .prop_filter("small", |cuts| cuts.iter().map(|cut| cut.0).product::<u64>() < 50_000)
}

on_each_device! {
    fn every_sampler_fills_boxes(device) {
        for sampler in samplers() {
            for cuts in [
                [(9, 2..7, 1), (1501, 0..1501, 1)],
                [(9, 1..9, 2), (1501, 3..1400, 1)],
                [(7, 1..7, 2), (20_011, 5..16_400, 1)],
[(40, 0..40, 1), (64, 8..11, 1)],
                [(300, 0..300, 1), (67, 8..29, 1)],
                [(3, 0..3, 1), (301, 1..301, 7)],
            ] {
                assert!(is_part_of_whole(device, [&*sampler; 2], &cuts), "{sampler} in {cuts:?}");
            }
        }
    }

    fn property_any_box_is_that_of_the_whole(device) {
        let gamma = catalog::find("gamma", None).unwrap();
        let run = seeded_runner(300).run(&any_cuts(), |cuts| {
            prop_assert!(is_part_of_whole(device, [&*gamma.build(&[1.5, 1.0]).unwrap(); 2], &cuts));

            let (shard, whole): (_, Vec<_>) = (shard_of(&cuts), cuts.iter().map(|cut| cut.0).collect());
            let shapes: Vec<_> = (1..=whole.iter().product::<u64>()).map(|n| (n % 17) as f64 / 4.0).collect();
            let shapes = Array::from(&shapes[..]).reshaped(&whole).unwrap();
            let part = gamma.broadcast(vec![shard.cut(shapes.clone()).into(), 1.0.into()], &shard.shape(), true).unwrap();
            let whole = gamma.broadcast(vec![shapes.into(), 1.0.into()], &whole, true).unwrap();
            prop_assert!(is_part_of_whole(device, [&*whole, &*part], &cuts));
            Ok(())
        });
        run.unwrap();
    }

    fn a_box_of_a_vast_array_costs_little(device) {
        let side = 3_000_000_000;
        let shard = Shard::new(&[side, side], &[side - 2..side, 7..10]).unwrap();
        let at = |position: u64| bytes(&Device::default(), &*catalog::find("bits", None).unwrap().build(&[]).unwrap(), ADDRESS.offset(position), 3);
        let expected = [at((side - 2) * side + 7), at((side - 1) * side + 7)].concat();
        assert_eq!(bytes(device, &shard.of::<u32>(Bits), ADDRESS, 6), expected);
    }
}

#[test]
fn the_generator_moves_past_the_whole_even_for_an_empty_box() {
    let (mut rng, mut six) = (Generator::new(1), [0f32; 6]);
    rng.fill_of(&Shard::new(&[5, 7], &[1..3, 2..5]).unwrap().of::<f32>(StandardNormal), &mut six)
        .unwrap();
    let empty = Shard::new(&[5, 7], &[5..5, 0..7]).unwrap();
    assert_eq!(rng.vec_of::<f32>(&empty.of::<f32>(StandardNormal), 0), Ok(vec![]));
    assert_eq!(rng.position(), 70);
}

#[test]
fn a_refusal_moves_nothing() {
    assert!(Shard::new(&[5, 7], &[0..6, 0..7]).is_err());
    assert!(Shard::new(&[5, 7, 1], &[0..5, 0..7]).is_err());
    assert!(Shard::with_steps(&[5, 7], &[0..5, 0..7], &[1, 0]).is_err());
    assert!(Shard::new(&[1 << 32, 1 << 31], &[0..1, 0..1]).is_err());

    let (mut rng, shard) = (Generator::new(1), Shard::new(&[5, 7], &[0..2, 0..3]).unwrap());
    assert!(rng.vec_of::<u32>(&shard.of::<u32>(Bits), 5).is_err());
    let (order, table) =
        (Permutation::<i64>::new(35).unwrap(), Weighted::<i64>::poisson(4.0).unwrap());
    for sampler in [&order as &dyn AnySampler, &table] {
        assert_eq!(rng.vec_of::<i64>(&shard.of_any(sampler), 6), Err(Error::NotElementwise));
    }
    assert_eq!(rng.position(), 0);
    rng.set_position((1 << 64) - 34).unwrap();
    assert!(matches!(rng.vec_of::<u32>(&shard.of::<u32>(Bits), 6), Err(Error::EndOfStream { .. })));
}
