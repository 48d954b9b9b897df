//! An element follows its own parameters, and gets the value that it would if all shared them.

use isorand::catalog::{self, Entry};
use isorand::{Address, Array, Cpu, Device, Dtype, Error, Simd, Value};

use crate::devices::{bytes, in_device_memory};
use crate::samplers::{Case, cases_of, real};

const ADDRESS: Address = Address { seed: 4, subsequence: 2, position: 7 };
const SHAPE: [u64; 2] = [12, 1001];
const LEN: usize = 12 * 1001;

/// Fills from arrays of this shape on `holder`, whose element i has the parameters of case
/// `pick(i)`.
fn fill_from_arrays(
    (device, holder): (&Device, &Device),
    cases: &[Case],
    [rows, columns]: [u64; 2],
    pick: fn(usize) -> usize,
) -> Vec<u8> {
    let Case { entry, .. } = cases[0];
    let (count, len) = (entry.parameters.len(), rows * columns);
    let mut words: Vec<u64> = (0..count)
        .flat_map(|parameter| (0..len as usize).map(move |i| (parameter, pick(i) % cases.len())))
        .map(|(parameter, case)| cases[case].parameters[parameter])
        .map(|value| if entry.is_whole { value as i64 as u64 } else { value.to_bits() })
        .collect();
    let (dtype, mut filled) = (if entry.is_whole { Dtype::I64 } else { Dtype::F64 }, Vec::new());
    in_device_memory(holder, bytemuck::cast_slice_mut(&mut words), |start| {
        let array = |parameter: u64| {
            let axes = vec![(rows, 8 * columns as i64), (columns, 8)];
            // SAFETY: each array lies within the words.
            unsafe { Array::from_raw(holder.clone(), start + 8 * len * parameter, dtype, axes) }
        };
        let values = (0..count as u64).map(|parameter| array(parameter).unwrap().into()).collect();
        filled = bytes(device, &*entry.broadcast(values, &SHAPE, true).unwrap(), ADDRESS, LEN);
    });
    filled
}

fn assert_arrays_equal_scalars(devices: (&Device, &Device), entry: &'static Entry) {
    let (cases, size) = (cases_of(entry), entry.dtype.size());
    let plain = |case: &Case| bytes(&Device::default(), &**case, ADDRESS, LEN);
    let expected: Vec<_> = cases.iter().map(plain).collect();
    let pick = |index: usize| index * 7 / 3;
    for shape @ [rows, columns] in [SHAPE, [SHAPE[0], 1], [1, SHAPE[1]], [1, 1]] {
        for (index, value) in
            fill_from_arrays(devices, &cases, shape, pick).chunks(size).enumerate()
        {
            let (row, column) = (index as u64 / SHAPE[1] % rows, index as u64 % SHAPE[1] % columns);
            let case = pick((row * columns + column) as usize) % cases.len();
            let expected = &expected[case][index * size..][..size];
            assert_eq!(value, expected, "{} at {index}, from {shape:?}", cases[case]);
        }
    }
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    catalog::ENTRIES.iter().filter(|entry| !entry.parameters.is_empty())
}

on_each_device! {
    fn arrays_on_the_device_equal_scalars(device) {
        entries().for_each(|entry| assert_arrays_equal_scalars((device, device), entry));
    }

    fn arrays_on_the_other_side_equal_scalars(device) {
        let (entry, cpu) = (catalog::find("gamma", Some(Dtype::F32)).unwrap(), Device::default());
        assert_arrays_equal_scalars((device, &cpu), entry);
        assert_arrays_equal_scalars((&cpu, device), entry);
    }

    fn a_bad_element_is_named_or_gets_the_sentinel(device) {
        let mut scales = [1f32; 100];
        scales[37] = -1.0;
        let values = || vec![Value::from(0.0), Array::from(&scales[..]).into()];
        let normal = catalog::find("normal", Some(Dtype::F32)).unwrap();

        let mut out = [7u32; 100];
        let checked = normal.broadcast(values(), &[100], true).unwrap();
        let refused = checked.fill_bytes(device, ADDRESS, bytemuck::cast_slice_mut(&mut out));
        assert!(matches!(refused, Err(Error::ParameterAt { index, .. }) if index == [37]));
        assert_eq!(out, [7; 100]);

        let unchecked = normal.broadcast(values(), &[100], false).unwrap();
        for (index, value) in bytes(device, &*unchecked, ADDRESS, 100).chunks(4).enumerate() {
            assert_eq!(real(Dtype::F32, value).is_nan(), index == 37);
        }
    }
}

#[test]
fn arrays_equal_scalars_at_every_simd_level() {
    for simd in Simd::available().filter(|&simd| simd != Cpu::new().simd()) {
        let cpu = Device::Cpu(Cpu::new().with_simd(simd).unwrap());
        entries().for_each(|entry| assert_arrays_equal_scalars((&cpu, &cpu), entry));
    }
}

/// A GPU foresees verdicts with its own rough functions, which no test on a CPU can reach.
#[test]
#[ignore = "needs a GPU"]
fn gpu_shortcuts_change_no_value_anywhere_in_a_domain() {
    const LEN: usize = 1 << 24;
    let mut rng = isorand::Rng::new(1, 0, 0);
    for (name, dtype, ranges) in [
        ("gamma", Dtype::F32, &[[0.9, 1e4], [1.0, 1.0]][..]),
        ("gamma", Dtype::F32, &[[1.0, 1e29], [1.0, 1.0]]),
        ("gamma", Dtype::F64, &[[0.9, 1e4], [1.0, 1.0]]),
        ("beta", Dtype::F64, &[[1.0, 1e299], [1.0, 10.0]]),
        ("poisson", Dtype::I64, &[[1e-3, 100.0]]),
        ("poisson", Dtype::I64, &[[20.0, 9e14]]),
        ("poisson", Dtype::I64, &[[1e3, 1e10]]),
        ("binomial", Dtype::I64, &[[1.0, 1e3], [0.01, 0.99]]),
        ("binomial", Dtype::I64, &[[1e3, 9e14], [1e-12, 0.99]]),
        ("negative_binomial", Dtype::I64, &[[0.01, 1e3], [0.1, 0.99]]),
        ("geometric", Dtype::I64, &[[1e-5, 0.999]]),
    ] {
        let mut column = |index: usize, [low, high]: [f64; 2]| -> Vec<f64> {
            let round = |x: f64| if (name, index) == ("binomial", 0) { x.round() } else { x };
            (0..LEN).map(|_| round(low * (high / low).powf(rng.uniform()))).collect()
        };
        let columns: Vec<_> =
            ranges.iter().enumerate().map(|(index, &range)| column(index, range)).collect();
        let values = columns.iter().map(|column| Array::from(&column[..]).into()).collect();
        let sampler = catalog::find(name, Some(dtype))
            .unwrap()
            .broadcast(values, &[LEN as u64], true)
            .unwrap();
        let [on_cpu, on_gpu] = [Device::default(), Device::Cuda(crate::devices::gpu())]
            .map(|device| bytes(&device, &*sampler, ADDRESS, LEN));
        assert!(on_cpu == on_gpu, "{name} in {dtype} over {ranges:?}");
    }
}
