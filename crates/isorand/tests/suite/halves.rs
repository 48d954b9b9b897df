//! A value in `f16` or `bf16` is the `f32` one, rounded as the half crate does and kept in range.

use isorand::distributions::{bf16, f16};
use isorand::{Address, Dtype, catalog};

use crate::devices::bytes;
use crate::samplers::{Case, real};

on_each_device! {
    fn halves_are_rounded_singles(device) {
        const LEN: usize = 200_000;
        const ALL: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
        // With the least and the greatest value, in `f16` and in `bf16`.
        let cases: [(_, &[f64], _); 6] = [
            ("random", &[], [[0.0, 1.0 - 1.0 / 2048.0], [0.0, 1.0 - 1.0 / 256.0]]),
            ("uniform", &[1025.5, 1056.0], [[1026.0, 1055.0], [1032.0, 1048.0]]),
            ("standard_normal", &[], [ALL; 2]),
            ("normal", &[0.0, 1e-5], [ALL; 2]),
            ("normal", &[100.0, 6000.0], [ALL; 2]),
            ("truncated_normal", &[-2.0, 2.0, 0.0, 1.5], [[-2.0, 2.0 - 1.0 / 1024.0], [-2.0, 2.0 - 1.0 / 128.0]]),
        ];
        for (name, parameters, ends) in cases {
            let values = |dtype: Dtype| {
                let case = Case::new(catalog::find(name, Some(dtype)).unwrap(), parameters);
                let bytes = bytes(device, &*case, Address::default(), LEN);
                bytes.chunks(dtype.size()).map(|value| real(dtype, value)).collect::<Vec<_>>()
            };
            for (dtype, [least, greatest]) in [Dtype::F16, Dtype::Bf16].into_iter().zip(ends) {
                for (single, half) in values(Dtype::F32).into_iter().zip(values(dtype)) {
                    let rounded: f64 = match dtype {
                        Dtype::F16 => f16::from_f32(single as f32).into(),
                        _ => bf16::from_f32(single as f32).into(),
                    };
                    assert_eq!(half, rounded.clamp(least, greatest), "{name} in {dtype} of {single}");
                }
            }
        }
    }
}
