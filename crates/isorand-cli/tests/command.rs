//! The command, as its users run it.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use isorand::arrays::*;
use isorand::catalog::{self, AnySampler};
use isorand::distributions::{Bits, Integers, Normal, StandardNormal, Uniform, bf16, f16};
use isorand::{Address, Device, Dtype, EngineName, Generator, Sequence, Sobol};
use tempfile::tempdir;

const PI: &str = "π ≈ 3.141673 (12064026 hits of 15360000 points)\n";

fn isorand(arguments: &str) -> Command {
    // A bundle keeps the command beside its tests.
    let bundled = std::env::current_exe().unwrap().with_file_name("isorand");
    let built = env!("CARGO_BIN_EXE_isorand").into();
    let mut command = Command::new(if bundled.is_file() { bundled } else { built });
    command.args(arguments.split_whitespace());
    command
}

fn run_in(folder: &Path, arguments: &str) -> Output {
    isorand(arguments).current_dir(folder).output().unwrap()
}

fn succeeds(arguments: &str) -> (Vec<u8>, String) {
    let output = isorand(arguments).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{arguments}: {stderr}");
    (output.stdout, stderr)
}

fn text(arguments: &str) -> String {
    String::from_utf8(succeeds(arguments).0).unwrap()
}

fn assert_refused(output: &Output, cause: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{cause}: {output:?}");
    assert!(stderr.starts_with("error: ") && stderr.contains(cause), "{cause}: {stderr}");
    assert_eq!((stderr.lines().count(), output.stdout.len()), (1, 0), "{stderr}");
}

fn names_in(folder: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    fs::read_dir(folder).unwrap().map(name).collect()
}

#[test]
fn pi_is_numbas_and_names_its_device() {
    let (stdout, stderr) = succeeds("pi");
    assert_eq!(String::from_utf8(stdout).unwrap(), PI);
    assert!(stderr.starts_with("device: "), "{stderr}");
    assert_eq!(text("pi --seed 1 --blocks 3 --threads 2^9 --iterations 1e4 --device CPU"), PI);
    assert_ne!(text("pi --seed 2 --device cpu"), PI);
}

#[test]
fn classic_engines_give_their_known_words() {
    let marsaglia = "--engine xorshift128 --state 123456789,362436069,521288629,88675123";
    assert_eq!(text(&format!("generate bits -n 2 {marsaglia}")), "3701687786\n458299110\n");
    let twister = "generate bits --engine MT19937 --seed 5489";
    assert_eq!(text(&format!("{twister} -n 1 --position 9999")), "4123659995\n");
    assert_eq!(text(&format!("{twister} -n 1e4")).lines().last(), Some("4123659995"));
    assert_eq!(text("generate random --engine xoroshiro128p --seed 1 --dtype f32"), "0.13312314\n");

    let (bytes, _) = succeeds("generate normal --loc 3 --engine lcg --seed 2 -n 6e5 --format bin");
    let mut sequence = Sequence::new(EngineName::Lcg, 2).unwrap();
    let expected = sequence.vec(Normal::new(3.0f64, 1.0).unwrap(), 600_000).unwrap();
    assert!(bytes == bytemuck::cast_slice::<_, u8>(&expected));
    assert!(succeeds("generate random --engine mt19937").1.contains("seed: "));

    let (bytes, stderr) = succeeds("generate bits --engine lcg --seed 1 --position 2147483647");
    assert!(bytes == 1u32.to_le_bytes() && stderr.contains("has ended"), "{stderr}");
}

#[test]
fn classic_engines_refuse_what_cannot_be_right() {
    for (options, cause) in [
        ("--engine lcg --seed 1 -n 2e9", "would overlap"),
        ("--engine lcg --subsequence 1", "no room for subsequences"),
        ("--engine mt19937 --seed 2^32", "at most 32 bits"),
        ("--engine xorshift128 --state 0,0,0,0", "all zero"),
        ("--engine xorshift128 --state 1,2,3,4 --seed 1", "either"),
        ("--state 1,2,3,4", "--engine"),
        ("--engine pcg", "choose from"),
    ] {
        assert_refused(&isorand(&format!("generate random {options}")).output().unwrap(), cause);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_commands_equal_the_cpus() {
    assert!(succeeds("pi").1.starts_with("device: cuda:0"));
    assert_eq!(text("pi --device cuda"), PI);
    for command in [
        "pi --blocks 999 --iterations 17001",
        "generate normal -n 1234567 --seed 1 --position 3",
        "generate random -n 1234567 --seed 1 --engine mt19937",
        "generate poisson --lam 40 -n 1234567 --seed 1",
        "generate permutation --n 1234567 --seed 1",
        "generate dirichlet --alpha 1,2,3 -n 234567 --seed 1",
        "generate sobol --d 3 --normal -n 234567 --seed 1",
    ] {
        assert!(
            text(&format!("{command} --device cuda:0")) == text(&format!("{command} --device cpu"))
        );
    }
    assert!(text("check").contains("cuda:0") && text("info").contains("compute capability"));
    assert_refused(
        &isorand("pi --device cuda --blocks 1e10").output().unwrap(),
        "not enough GPU memory",
    );
    assert_refused(&isorand("pi --device cuda:99").output().unwrap(), "there is no cuda:99");
}

#[test]
fn without_a_gpu_auto_takes_the_cpu_and_cuda_fails() {
    let hidden = |arguments| isorand(arguments).env("CUDA_VISIBLE_DEVICES", "").output().unwrap();
    assert_refused(&hidden("pi --device cuda"), "NVIDIA driver");
    assert!(hidden("pi").stderr.starts_with(b"device: cpu"));
    assert!(String::from_utf8(hidden("info").stdout).unwrap().contains("cuda: not usable: "));
    let checked = hidden("check");
    let report = String::from_utf8(checked.stdout).unwrap();
    assert!(checked.status.success() && report.contains("known answers match"), "{report}");
    assert!(report.contains("cuda: skipped"), "{report}");
}

#[test]
fn every_format_holds_the_librarys_values() {
    const LEN: usize = 600_001;
    let mut rng = Generator::with_subsequence(7, 2);
    rng.advance(5).unwrap();
    let expected = rng.vec(Normal::new(-1e-3f32, 1000.0).unwrap(), LEN).unwrap();

    let folder = tempdir().unwrap();
    let written = |name: &str| {
        let options = "--loc -1e-3 --scale 1_000 -n 600_001 --seed 7 --subsequence 2 --position 5";
        let arguments = format!("generate normal {options} --dtype float32 --device cpu -o {name}");
        assert!(run_in(folder.path(), &arguments).status.success());
        fs::read(folder.path().join(name)).unwrap()
    };
    assert!(written("a.bin") == bytemuck::cast_slice::<_, u8>(&expected));
    let lines = String::from_utf8(written("a.CSV")).unwrap();
    assert!(lines.lines().map(|line| line.parse::<f32>().unwrap()).eq(expected.clone()));
    let npy = written("a.npy");
    let array = npyz::NpyFile::new(&npy[..]).unwrap();
    assert_eq!(array.shape(), [LEN as u64]);
    assert!(array.into_vec::<f32>().unwrap() == expected);
    assert_eq!(names_in(folder.path()).len(), 3);
}

/// Holds each format of `generate <request>` to the sampler's first `count` draws from seed 1.
fn assert_writes(request: &str, sampler: &dyn AnySampler, count: u64) {
    let (dtype, width) = (sampler.dtype(), sampler.row_len().unwrap_or(1) as usize);
    let mut aligned = vec![0u64; count as usize * width];
    let expected =
        &mut bytemuck::cast_slice_mut(&mut aligned)[..count as usize * width * dtype.size()];
    let address = Address { seed: 1, ..Address::default() };
    sampler.fill_bytes(&Device::default(), address, expected).unwrap();

    let command = format!("generate {request} -n {count} --dtype {dtype} --seed 1 --device cpu");
    assert!(succeeds(&format!("{command} --format bin")).0 == expected, "{command}");

    let lines = text(&command);
    assert!(lines.lines().all(|line| line.split(',').count() == width), "{command}");
    let read = |field: &str| match dtype {
        Dtype::F64 => field.parse::<f64>().unwrap().to_le_bytes().to_vec(),
        Dtype::F32 => field.parse::<f32>().unwrap().to_le_bytes().to_vec(),
        Dtype::F16 => field.parse::<f16>().unwrap().to_le_bytes().to_vec(),
        Dtype::Bf16 => field.parse::<bf16>().unwrap().to_le_bytes().to_vec(),
        _ => field.parse::<i128>().unwrap().to_le_bytes()[..dtype.size()].to_vec(),
    };
    let values = lines.split_terminator([',', '\n']).flat_map(read);
    assert!(values.eq(expected.iter().copied()), "{command}");

    let described = match dtype {
        Dtype::Bf16 => return,
        Dtype::Bool => "|b1",
        Dtype::U8 => "|u1",
        Dtype::I8 => "|i1",
        _ => &format!("<{}{}", &dtype.to_string()[..1], dtype.size()),
    };
    let (npy, _) = succeeds(&format!("{command} --format npy"));
    let mut rest = &npy[..];
    let header = npyz::NpyHeader::from_reader(&mut rest).unwrap();
    assert_eq!(header.dtype().descr(), format!("'{described}'"));
    assert_eq!(header.shape(), [count].into_iter().chain(sampler.row_len()).collect::<Vec<_>>());
    assert!(rest == expected, "{command}");
}

#[test]
fn every_distribution_is_written_in_every_dtype_and_format() {
    for entry in catalog::ENTRIES.iter().filter(|entry| entry.name != "log_gamma") {
        let value_of = |(index, name)| match (name, entry.dtype) {
            ("p", _) => 0.25,
            ("low", Dtype::Bool) => 0.0,
            ("high", Dtype::Bool) => 2.0,
            _ => f64::from(index),
        };
        let names = || entry.parameters.iter().map(|parameter| parameter.name);
        let values: Vec<_> = (2..).zip(names()).map(value_of).collect();
        let options: String =
            names().zip(&values).map(|(name, value)| format!(" --{name} {value}")).collect();
        assert_writes(&format!("{}{options}", entry.name), &*entry.build(&values).unwrap(), 101);
    }
}

#[test]
fn integer_bounds_are_exact() {
    let beyond_f64 = "--low -9_007_199_254_740_993 --high -9007199254740992";
    assert_eq!(text(&format!("generate integers {beyond_f64}")), "-9007199254740993\n");
    let last = "--low 0xffff_ffff_ffff_ffff --high 2^64 --dtype u64";
    assert_eq!(text(&format!("generate integers {last}")), format!("{}\n", u64::MAX));
    let any: i64 = Generator::new(1).sample(Integers::new(-1 << 63, 1 << 63).unwrap()).unwrap();
    assert_eq!(text("generate integers --low -2^63 --high 2^63 --seed 1"), format!("{any}\n"));
}

#[test]
fn array_draws_are_the_librarys_across_chunks() {
    let weights = [0.25, 0.0, 0.75];
    assert_writes("permutation --n 1e6", &Permutation::<i32>::new(1_000_000).unwrap(), 600_001);
    assert_writes(
        "choice --a 1e12 --no-replace",
        &Permutation::<i64>::new(10u64.pow(12)).unwrap(),
        9,
    );
    assert_writes(
        "choice --a 6",
        &*catalog::find("integers", None).unwrap().build(&[0.0, 6.0]).unwrap(),
        9,
    );
    assert_writes("choice --p 0.25,0,0.75", &Weighted::<i64>::new(&weights).unwrap(), 99);
    assert_writes(
        "choice --p 0.25,0,0.75 --no-replace",
        &WeightedSubset::<i64>::new(&weights).unwrap(),
        2,
    );
    assert_writes(
        "multinomial --n 50 --pvals 0.25,0,0.75",
        &Multinomial::<i64>::new(50.0, &weights).unwrap(),
        99,
    );
    assert_writes(
        "dirichlet --alpha 0.25,0,0.75",
        &Dirichlet::<f32>::new(&weights).unwrap(),
        200_001,
    );
    let normal =
        MultivariateNormal::<f64>::new(&[-1.0, 2.0], &[1.0, -0.5, -0.5, 2.0], 1e-8).unwrap();
    assert_writes("multivariate-normal --mean -1,2 --cov 1,-0.5,-0.5,2", &normal, 99);
    assert_eq!(text("generate permutation --n 7").lines().count(), 7);
}

#[test]
fn sobol_points_are_rows() {
    let (rows, stderr) = succeeds("generate sobol --d 2 --plain -n 3 --position 1 --device cpu");
    assert_eq!((&rows[..], &stderr[..]), (&b"0.5,0.5\n0.75,0.25\n0.25,0.75\n"[..], ""));
    let (bytes, _) = succeeds("generate sobol --d 7 --normal -n 1e5 --seed 4 --format bin");
    let expected = Sobol::scrambled(7, 4).unwrap().normals::<f64>(100_000).unwrap();
    assert!(bytes == bytemuck::cast_slice::<_, u8>(&expected));
}

#[test]
fn standard_output_takes_text_by_default() {
    assert_eq!(
        text("generate bits -n 2 --seed 0"),
        format!("{}\n{}\n", 0x6627_e8d5u32, 0xe169_c58du32)
    );
    let one: f64 = text("generate --seed 3 uniform --low -2 -o -").trim().parse().unwrap();
    assert_eq!(one, Generator::new(3).sample(Uniform::new(-2.0, 1.0).unwrap()).unwrap());
    let raw = succeeds("generate standard-normal -n 3 --seed 3 --dtype F64 --format bin").0;
    assert_eq!(
        raw,
        bytemuck::cast_slice::<_, u8>(&Generator::new(3).vec::<f64>(StandardNormal, 3).unwrap())
    );
}

#[test]
fn a_random_seed_is_shown_and_repeats_the_run() {
    let (values, stderr) = succeeds("generate random -n 4 --device cpu");
    let seed = stderr.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(succeeds(&format!("generate random -n 4 --seed {seed}")).0, values);
    assert_ne!(succeeds("generate random -n 4").0, values);
}

#[test]
fn endless_bits_stop_quietly_when_the_pipe_closes() {
    let mut command = isorand("generate bits --seed 1 --device cpu");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut words = vec![0u32; 3_000_000];
    child.stdout.take().unwrap().read_exact(bytemuck::cast_slice_mut(&mut words)).unwrap();
    assert!(words == Generator::new(1).vec::<u32>(Bits, words.len()).unwrap());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn bad_input_gets_one_line_and_touches_no_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("good.npy"), "good").unwrap();
    for (arguments, cause) in [
        ("pi --blocks 0", "at least 1"),
        ("pi --seed -1", "negative"),
        ("pi --blocks 1e10 --threads 1e10", "more than 2^64"),
        ("pi --blocks 1e15 --iterations 1 --device cpu", "not enough memory"),
        ("pi --device tpu", "auto, cpu, cuda"),
        ("generate gaussian", "gaussian"),
        ("generate normal --low 1", "--low"),
        ("generate normal -n 0 -o good.npy", "at least 1"),
        ("generate normal -n 1e30 -o good.npy", "too large"),
        ("generate normal -n 1e18 -o good.npy", "free"),
        ("generate normal -o good.npy", "give -n"),
        ("generate normal -n 5 --scale -1 -o good.npy", "scale must not be negative"),
        ("generate normal -n 5 --loc nan -o good.npy", "loc must be finite"),
        ("generate normal -n 5 --dtype u32 -o good.npy", "choose from f64, f32"),
        ("generate normal -n 5 --dtype quad -o good.npy", "unknown dtype"),
        ("generate normal -n 5 --position 0xffff_ffff_ffff_fffe -o good.npy", "stream's end"),
        ("generate normal -n 5 --device cuda:99 -o good.npy", ""),
        ("generate normal -n 5 -o values.xlsx", ".npy, .csv or .bin"),
        ("generate normal -n 5 -o missing/a.npy", "cannot write \"missing/a.npy\""),
        ("generate normal -n 5 -o .", "cannot write"),
        ("generate normal -n 5 --dtype bf16 -o good.npy", "the .npy format has no bf16"),
        ("generate gamma --scale 2 -n 5 -o good.npy", "--shape"),
        ("generate gamma --shape 2 --engine mt19937", "bits, uniforms and normals only"),
        ("generate log_gamma --shape 2", "log_gamma"),
        ("generate integers --high 2.5", "must be a whole number"),
        ("generate integers --high 257 --dtype u8", "within the range of the dtype"),
        ("generate binomial -n 10 --p 0.5", "--n"),
        ("generate permutation --n 5 -n 6 -o good.npy", "cannot take 6 of 5"),
        ("generate permutation --n 5 --dtype f32", "choose from i64, i32"),
        ("generate permutation --n 2^62", "not enough memory"),
        ("generate choice", "--a"),
        ("generate choice --a 2 --p 1,1", "cannot be used with"),
        ("generate choice --p 1,0,1 --no-replace -n 3", "cannot take 3 of 2"),
        ("generate choice --p -1,2", "not negative"),
        ("generate dirichlet --alpha 1,,2", "expected a number"),
        ("generate multivariate_normal --mean 0,0 --cov 1,2,2,1", "positive semidefinite"),
        ("generate sobol --d 0", "from 1 to 21201"),
        ("generate sobol --d 2 --plain --seed 1", "no seed"),
        ("generate sobol --d 2 --subsequence 1", "--subsequence"),
        ("generate sobol --d 2 --dtype f16", "choose from f64, f32"),
    ] {
        assert_refused(&run_in(folder.path(), arguments), cause);
    }
    assert_eq!(names_in(folder.path()), ["good.npy"]);
    assert_eq!(fs::read(folder.path().join("good.npy")).unwrap(), b"good");
}

#[cfg(target_os = "linux")]
mod unfinished_runs {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    const LONG: &str = "generate normal -n 2e8 --seed 1 --device cpu -o good.csv";

    fn with_good_file(test: impl FnOnce(&Path)) {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("good.csv"), "good").unwrap();
        test(folder.path());
        assert_eq!(names_in(folder.path()), ["good.csv"]);
        assert_eq!(fs::read(folder.path().join("good.csv")).unwrap(), b"good");
    }

    #[test]
    fn a_full_disk_is_reported() {
        let output = isorand("generate bits -n 9 --seed 1 --device cpu -o /dev/full").output();
        assert_refused(&output.unwrap(), "No space left");
    }

    #[test]
    fn a_write_that_fails_halfway_keeps_the_good_file() {
        with_good_file(|folder| {
            let mut command = isorand(LONG);
            let limit = libc::rlimit { rlim_cur: 1 << 20, rlim_max: 1 << 20 };
            // SAFETY: both calls are safe between fork and exec.
            unsafe {
                command.pre_exec(move || {
                    libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                    libc::setrlimit(libc::RLIMIT_FSIZE, &limit);
                    Ok(())
                });
            }
            assert_refused(
                &command.current_dir(folder).output().unwrap(),
                "cannot write \"good.csv\"",
            );
        });
    }

    #[test]
    fn an_interrupt_keeps_the_good_file() {
        for signal in [libc::SIGINT, libc::SIGTERM] {
            with_good_file(|folder| {
                let mut child =
                    isorand(LONG).current_dir(folder).stderr(Stdio::piped()).spawn().unwrap();
                while names_in(folder).len() < 2 && child.try_wait().unwrap().is_none() {
                    std::thread::yield_now();
                }
                // SAFETY: signals our own child.
                unsafe { libc::kill(child.id() as i32, signal) };
                assert_refused(&child.wait_with_output().unwrap(), "interrupted");
            });
        }
    }

    #[test]
    fn replacing_a_file_keeps_its_links_and_permissions() {
        let folder = tempdir().unwrap();
        let real = folder.path().join("real.bin");
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, folder.path().join("link.bin")).unwrap();
        assert!(run_in(folder.path(), "generate bits -n 5 -o link.bin").status.success());
        let metadata = fs::metadata(&real).unwrap();
        assert_eq!((metadata.len(), metadata.permissions().mode() & 0o777), (20, 0o640));
    }
}
