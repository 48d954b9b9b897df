//! Permutations, draws of whole rows, and Sobol points.

use isorand::arrays::*;
use isorand::catalog::AnySampler;
use isorand::{Address, Array, Cpu, Device, Dtype, Generator, Layout, Simd, Sobol};

use crate::devices::{bytes, fill_within, in_device_memory};
use crate::samplers::real;

const ADDRESS: Address = Address { seed: 3, subsequence: 1, position: 11 };

/// Each with its name and a number of draws.
fn draws<I: Index + 'static, F: Float>() -> Vec<(&'static str, Box<dyn AnySampler>, usize)> {
    fn boxed(sampler: isorand::Result<impl AnySampler + 'static>) -> Box<dyn AnySampler> {
        Box::new(sampler.unwrap())
    }
    let ramp = (0..1000).map(f64::from).collect::<Vec<_>>().leak();
    let steep = (0..70_001).map(|n| 0.99f64.powi(n)).collect::<Vec<_>>().leak();
    let covariance = [4.0, 1.0, 0.5, 1.0, 2.0, -0.3, 0.5, -0.3, 1.0];
    // Variables that are `period` apart are the same.
    let wide = |width: i32, period: i32| {
        let entry = |n: i32| 0.9f64.powi((n / width % period - n % width % period).abs());
        let covariance: Vec<_> = (0..width * width).map(entry).collect();
        boxed(MultivariateNormal::<F>::new(&ramp[..width as usize], &covariance, 1e-8))
    };
    let shares = [[1.0 / 37.0; 37], [1.0 / 50.0; 37]].concat();
    vec![
        ("short permutation", boxed(Permutation::<I>::new(1024)), 1024),
        ("long permutation", boxed(Permutation::<I>::new(300_001)), 300_001),
        ("sample", boxed(Permutation::<I>::new(2_000_000_000)), 1001),
        ("weighted", boxed(Weighted::<I>::new(ramp)), 300_001),
        ("Poisson table", boxed(Weighted::<I>::poisson(1e4)), 100_001),
        ("weighted subset", boxed(WeightedSubset::<I>::new(ramp)), 500),
        ("steep subset", boxed(WeightedSubset::<I>::new(steep)), 3000),
        ("multinomial", boxed(Multinomial::<I>::new(200.0, &[0.1, 0.0, 0.5, 0.4])), 20_001),
        ("wide multinomial", boxed(Multinomial::<I>::varying(&[0.0, 9.0, 3e3], &shares, 37)), 2001),
        ("Dirichlet of 7", boxed(Dirichlet::<F>::new(&ramp[..7])), 2001),
        ("Dirichlet of 13", boxed(Dirichlet::<F>::new(&ramp[..13])), 2001),
        ("Dirichlet of 1000", boxed(Dirichlet::<F>::new(ramp)), 33),
        ("Dirichlet", boxed(Dirichlet::<F>::new(&[0.5, 1.0, 2.0])), 20_001),
        ("Dirichlet in logs", boxed(Dirichlet::<F>::new(&[0.01; 37])), 2001),
        (
            "normal",
            boxed(MultivariateNormal::<F>::new(&[1.0, 2.0, 3.0], &covariance, 1e-8)),
            20_001,
        ),
        ("singular normal", boxed(MultivariateNormal::<F>::new(&[0.0; 2], &[1.0; 4], 1e-8)), 1001),
        ("normal in one tile", wide(17, 17), 1001),
        ("normal in several tiles", wide(163, 163), 301),
        ("wide singular normal", wide(70, 37), 1001),
    ]
}

fn all_draws() -> impl Iterator<Item = (&'static str, Box<dyn AnySampler>, usize)> {
    draws::<i64, f64>().into_iter().chain(draws::<i32, f32>())
}

fn reals(device: &Device, sampler: &dyn AnySampler, len: usize) -> Vec<f64> {
    let dtype = sampler.dtype();
    bytes(device, sampler, ADDRESS, len).chunks(dtype.size()).map(|x| real(dtype, x)).collect()
}

/// The device, and for a CPU each of its other SIMD levels on one thread.
fn forms_of(device: &Device) -> Vec<Device> {
    let level = |simd| Device::Cpu(Cpu::new().with_simd(simd).unwrap().single_threaded());
    let levels = Simd::available().filter(|_| matches!(device, Device::Cpu(_))).map(level);
    levels.chain([device.clone()]).collect()
}

fn points(device: &Device, sobol: &mut Sobol, count: usize, form: (Dtype, bool)) -> Vec<u8> {
    let len = count * sobol.dimensions();
    let fill = |sampler: &dyn AnySampler| Ok(bytes(device, sampler, Address::default(), len));
    sobol.draw(count as u64, form.0, form.1, fill).unwrap()
}

on_each_device! {
    fn array_draws_equal_the_cpus_whole_and_in_parts(device) {
        for (name, sampler, count) in all_draws() {
            let (width, dtype) = (sampler.row_len().unwrap_or(1) as usize, sampler.dtype());
            let expected = bytes(&Device::default(), &*sampler, ADDRESS, count * width);
            for device in forms_of(device) {
                let whole = bytes(&device, &*sampler, ADDRESS, count * width);
                assert!(whole == expected, "{name} in {dtype} on {device}");
            }
            let mut parts = bytes(device, &*sampler, ADDRESS, 7 * width);
            if sampler.is_divisible() {
                let rest = ADDRESS.offset(7 * width as u64);
                parts.extend(bytes(device, &*sampler, rest, (count - 7) * width));
            }
            assert!(expected.starts_with(&parts), "{name} in {dtype}, in parts");
        }
    }

    fn array_draws_from_weights_on_the_device_equal_the_cpus(device) {
        let mut weights: Vec<_> = (0..70_001).map(|n| 0.9999f64.powi(n)).collect();
        let expected = reals(&Device::default(), &WeightedSubset::<i32>::new(&weights).unwrap(), 3000);
        let axes = vec![(weights.len() as u64, 8)];
        in_device_memory(device, bytemuck::cast_slice_mut(&mut weights), |start| {
            // SAFETY: the array is the weights.
            let array = unsafe { Array::from_raw(device.clone(), start, Dtype::F64, axes) };
            let subset = WeightedSubset::<i32>::of(array.unwrap()).unwrap();
            assert_eq!(reals(device, &subset, 3000), expected);
        });
    }

    fn array_draws_follow_strides(device) {
        for (name, sampler, _) in all_draws() {
            let (len, size) = (99 * sampler.row_len().unwrap_or(1), sampler.dtype().size());
            let mut memory = vec![0xa5; 2 * len as usize * size];
            let layout = Layout::new([(len, 2 * size as i64)], size).unwrap();
            fill_within(device, &*sampler, ADDRESS, (&mut memory, 0), &layout);
            let plain = bytes(&Device::default(), &*sampler, ADDRESS, len as usize);
            let spaced = plain.chunks(size).flat_map(|value| [value, &[0xa5; 8][..size]].concat());
            assert!(spaced.eq(memory), "{name}");
        }
    }

    fn a_permutation_has_each_index_once(device) {
        for n in [0, 1, 2, 3, 1024, 1025, 4096, 4097, 100_003] {
            let mut values = reals(device, &Permutation::<i64>::new(n).unwrap(), n as usize);
            assert!(n < 4 || !values.is_sorted());
            values.sort_by(f64::total_cmp);
            assert!(values.into_iter().eq((0..n).map(|index| index as f64)), "{n}");
        }
    }

    fn rows_have_their_sums_and_zero_weights_are_never_drawn(device) {
        let weights = [0.0, 0.25, 0.0, 0.75, 0.0];
        for row in reals(device, &Multinomial::<i64>::new(1e6, &weights).unwrap(), 5000).chunks(5) {
            assert_eq!([row[0], row[2], row[4], row[1] + row[3]], [0.0, 0.0, 0.0, 1e6]);
        }
        for alpha in [weights, [1e-20; 5], [0.0, 1.0, 1e-3, 50.0, 2.0]] {
            for row in reals(device, &Dirichlet::<f32>::new(&alpha).unwrap(), 5000).chunks(5) {
                assert!((row.iter().sum::<f64>() - 1.0).abs() < 1e-6, "{alpha:?}: {row:?}");
                assert!(row.iter().zip(alpha).all(|(&x, shape)| x == 0.0 || x > 0.0 && shape > 0.0));
            }
        }
        let chosen = reals(device, &Weighted::<i32>::new(&weights).unwrap(), 100_000);
        assert!(chosen.iter().all(|index| [1.0, 3.0].contains(index)));
        let subset = reals(device, &WeightedSubset::<i32>::new(&weights).unwrap(), 2);
        assert!(subset == [1.0, 3.0] || subset == [3.0, 1.0]);
    }

    fn sobol_points_equal_the_cpus_whole_and_in_parts(device) {
        let shapes = [(1, 100_001), (3, 40_001), (252, 1001), (Sobol::MAX_DIMENSIONS, 9)];
        for (dimensions, count) in shapes {
            for (seed, position) in [(None, 0), (Some(1), 0), (Some(2), (1 << 40) - 5)] {
                let mut start = Sobol::new(dimensions, seed).unwrap();
                start.advance(position).unwrap();
                for form in [Dtype::F32, Dtype::F64].map(|dtype| [(dtype, false), (dtype, true)]).concat() {
                    let expected = points(&Device::default(), &mut start.clone(), count, form);
                    let is_finite = |x| real(form.0, x).is_finite();
                    assert!(expected.chunks(form.0.size()).all(is_finite));
                    for device in forms_of(device) {
                        let mut sobol = start.clone();
                        let parts = [7, count - 7].map(|count| points(&device, &mut sobol, count, form));
                        assert!(parts.concat() == expected, "{dimensions}, {seed:?}, {form:?} on {device}");
                    }
                }
            }
        }
    }
}

#[test]
fn sobol_points_fall_one_in_each_cell() {
    for seed in [None, Some(5)] {
        let values: Vec<f64> = Sobol::new(100, seed).unwrap().vec(256).unwrap();
        for column in 0..100 {
            let cell = |x: &f64| (x * 256.0) as usize;
            let mut cells: Vec<_> = values[column..].iter().step_by(100).map(cell).collect();
            cells.sort_unstable();
            assert!(cells.into_iter().eq(0..256), "{seed:?}, dimension {column}");
        }
    }
}

#[test]
fn a_refused_draw_moves_nothing() {
    let mut rng = Generator::new(1);
    assert!(rng.vec_of::<i64>(&Permutation::<i64>::new(5).unwrap(), 6).is_err());
    assert!(rng.vec_of::<i64>(&WeightedSubset::<i64>::new(&[1.0, 0.0]).unwrap(), 2).is_err());
    assert!(rng.vec_of::<f64>(&Dirichlet::<f64>::new(&[1.0; 3]).unwrap(), 4).is_err());
    assert!(rng.vec_of::<f32>(&Dirichlet::<f64>::new(&[1.0; 3]).unwrap(), 3).is_err());
    assert_eq!(rng.position(), 0);

    assert!(Permutation::<i32>::new(1 << 32).is_err());
    assert!(Weighted::<i64>::new(&[]).is_err() && Weighted::<i64>::new(&[1.0, -1.0]).is_err());
    assert!(Multinomial::<i64>::new(5.0, &[0.7, 0.7, 0.0]).is_err());
    assert!(MultivariateNormal::<f64>::new(&[0.0; 2], &[1.0, 2.0, 2.0, 1.0], 1e-8).is_err());
    assert!(Sobol::plain(0).is_err() && Sobol::plain(Sobol::MAX_DIMENSIONS + 1).is_err());
}
