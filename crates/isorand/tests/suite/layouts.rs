//! Lengths, alignments and strides change no value, and nothing is written outside the array.

use std::num::NonZeroU64;

use isorand::{Address, Device, Dtype, Error, Layout, catalog};
use proptest::prelude::*;

use crate::devices::{bytes, fill_within, seeded_runner};
use crate::samplers::{Case, samplers};

const UNTOUCHED: u8 = 0xa5;
const MARGIN: i64 = 256;

/// Axes are (length, stride in elements). `shift` moves the array by that many bytes.
fn assert_fills(device: &Device, case: &Case, position: u64, axes: &[(u64, i64)], shift: i64) {
    let (sampler, size) = (&**case, case.dtype().size());
    let axes: Vec<_> = axes.iter().map(|&(len, stride)| (len, stride * size as i64)).collect();
    let offsets = axes.iter().fold(vec![0], |offsets, &(len, stride)| {
        offsets.iter().flat_map(|start| (0..len as i64).map(move |i| start + i * stride)).collect()
    });
    let origin = MARGIN + shift - offsets.iter().min().unwrap_or(&0);
    let blank = vec![UNTOUCHED; (origin + offsets.iter().max().unwrap_or(&0) + MARGIN) as usize];

    let address = Address { seed: 11, subsequence: 1, position };
    let mut expected = blank.clone();
    let plain = bytes(&Device::default(), sampler, address, offsets.len());
    for (offset, value) in offsets.iter().zip(plain.chunks(size)) {
        expected[(origin + offset) as usize..][..size].copy_from_slice(value);
    }

    let layout = Layout::new(axes.clone(), size).unwrap();
    let mut whole = blank.clone();
    fill_within(device, sampler, address, (&mut whole, origin as u64), &layout);
    assert!(whole == expected, "{case}: {axes:?} shifted by {shift} from {position}");

    let (mut in_pieces, mut done) = (blank, 0);
    let limit = NonZeroU64::new(layout.len() / 3 + 1).unwrap();
    for (offset, piece) in layout.pieces(limit) {
        assert!(piece.len() <= limit.get());
        let start = (origin + offset) as u64;
        fill_within(device, sampler, address.offset(done), (&mut in_pieces, start), &piece);
        done += piece.len();
    }
    assert!(in_pieces == expected, "{case}: {axes:?} in pieces");
}

/// Slices of a dense array with its axes in any order: each has a length, a step and a margin.
fn strided_axes(count: usize, longest: u64) -> impl Strategy<Value = Vec<(u64, i64)>> {
    let axis = (1..=longest, prop_oneof![4 => Just(1i64), 1 => Just(-1), 1 => Just(2)], 0..2i64);
    prop::collection::vec(axis, count).prop_flat_map(|slices| {
        let mut dense = 1;
        let stride = |(len, step, margin): (u64, i64, i64)| {
            let stride = dense * step;
            dense *= len as i64 * step.abs() + margin * i64::from(len > 2);
            (len, stride)
        };
        Just(slices.into_iter().map(stride).collect::<Vec<_>>()).prop_shuffle()
    })
}

on_each_device! {
    fn any_length_at_any_alignment(device) {
        for sampler in samplers() {
            let size = sampler.dtype().size() as i64;
            for len in [0, 1, 15, 40_961] {
                for (position, shift) in [(0, 0), (1, 0), (0, size), (3, 3 * size), (8, 0), (4095, 1)] {
                    assert_fills(device, &sampler, position, &[(len, 1)], shift);
                }
            }
        }
    }

    fn property_any_strides(device) {
        let axes = prop_oneof![strided_axes(1, 9000), strided_axes(2, 90), strided_axes(4, 7), strided_axes(9, 2)];
        let all = samplers();
        let cases = (axes, 0..all.len(), 0..9u64, prop_oneof![3 => Just(0), 1 => 0..8i64]);
        seeded_runner(1000).run(&cases, |(axes, sampler, position, shift)| {
            assert_fills(device, &all[sampler], position, &axes, shift);
            Ok(())
        }).unwrap();
    }

    // Enough elements that a GPU's threads make several units each, and that slow samplers use tiles.
    fn long_fills_of_every_kind_of_row(device) {
        for (number, sampler) in samplers().iter().enumerate() {
            assert_fills(device, sampler, 3, &[(600_011, 1)], 0);
            let (position, turn) = (number as u64 % 3, number / 3);
            let shapes: [&[(u64, i64)]; 7] = [
                &[(1_200_007, 2)],
                &[(1201, 1), (1000, 1201)],
                &[(1000, 1), (1201, 1000)],
                &[(16, 1), (75_001, 16)],
                &[(20_001, 70), (64, 1)],
                &[(5001, 260), (253, 1)],
                &[(64, 1), (2, 64), (9001, 128)],
            ];
            assert_fills(device, sampler, position, shapes[turn % shapes.len()], 0);
        }
    }

    fn large_and_many_axes_transposed(device) {
        let sampler = &Case::new(catalog::find("random", Some(Dtype::F32)).unwrap(), &[]);
        assert_fills(device, sampler, 1, &[(701, 1), (997, 701)], 0);
        assert_fills(device, sampler, 1, &(0..12).map(|axis| (2, 1 << axis)).collect::<Vec<_>>(), 0);
        assert_fills(device, sampler, 1, &[], 0);
    }
}

#[test]
fn overlapping_and_impossible_arrays_are_refused() {
    let impossible: [&[(u64, i64)]; 5] = [
        &[(3, 0)],
        &[(3, 2)],
        &[(4, 4), (2, 4)],
        &[(1 << 40, 1 << 32), (1 << 30, 4)],
        &[(1 << 62, 0), (1 << 62, 0)],
    ];
    for axes in impossible {
        assert!(matches!(Layout::new(axes.to_vec(), 4), Err(Error::Layout(_))), "{axes:?}");
    }
    assert_eq!(Layout::new([(2, 12), (1, 0), (3, 4)], 4), Ok(Layout::contiguous(6, 4)));
}
