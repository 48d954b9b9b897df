//! isorand's kernels: which thread makes which value, and where it goes.
//!
//! The arithmetic is `isorand-core`'s. Every kernel takes one argument from `isorand_core::launch`
//! and runs [`THREADS`](isorand_core::launch::THREADS) threads a block. Its caller promises that
//! the addresses in that argument are valid for the lengths beside them.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx, stmt_expr_attributes)]
// The host is Rust too, so a distribution without fields has the same empty layout there.
#![allow(improper_ctypes_definitions)]

mod arrays;
mod claim;
mod correlate;
mod device;
mod dirichlet;
mod exports;
mod fill;
mod general;
mod memory;
mod multinomial;
mod native_bf16;
mod rejects;
mod runs;
mod self_test;
mod sequence;
mod sobol;
mod starts;
mod states;
mod subset;
mod twister;
mod unit;
mod walk;

use isorand_core::distributions::*;
use isorand_core::engines::*;
use isorand_core::launch::*;

/// Defines the kernel of this name, which hands its one argument to `$run`.
macro_rules! kernel {
    ($name:expr, $arguments:ty, $run:expr) => {
        const _: () = {
            #[unsafe(export_name = $name)]
            unsafe extern "ptx-kernel" fn entry_point(args: $arguments) {
                // SAFETY: the host vouches for `args`.
                unsafe { $run(&args) }
            }
        };
    };
}

macro_rules! entry_points {
    ($($name:ident: $distribution:ty => $value:ident, $reach:ident $($cached:ident)?;)*) => {$(
        const _: () = {
            #[allow(unused_imports)]
            use native_bf16::bf16;
            kernel!(concat!("fill_", stringify!($name)), Fill<$distribution>, fill::run::<$value, _>);
        };
        kernel!(concat!("general_", stringify!($name)), GeneralFill<$distribution>, general::run::<$value, _>);
        kernel!(concat!("check_", stringify!($name)), Check, general::check::<$distribution>);
        entry_points!(@$($cached)? $name, $distribution, $value);
    )*};
    (@ cached $name:ident, $distribution:ty, $value:ident) => {
        kernel!(concat!("cached_", stringify!($name)), Fill<Cached<$distribution>>, fill::run::<$value, _>);
    };
    (@ $name:ident, $distribution:ty, $value:ident) => {};
}

isorand_core::for_each_sampler!(entry_points);
entry_points!(@ cached table_i64, Table<i64>, i64);
entry_points!(@ cached table_i32, Table<i32>, i32);

kernel!("claim", ClaimPositions, claim::run);
kernel!("gather", Gather, arrays::gather);
kernel!("permute", Permute, arrays::permute);
kernel!("survey", SurveyWeights, subset::survey);
kernel!("sift", Sift, subset::sift);
kernel!("multinomial_i64", Multinomial, multinomial::run::<i64>);
kernel!("multinomial_i32", Multinomial, multinomial::run::<i32>);
kernel!("normalise_f64", Normalise, dirichlet::run::<f64>);
kernel!("normalise_f32", Normalise, dirichlet::run::<f32>);
kernel!("correlate_f64", Correlate, correlate::narrow::<f64>);
kernel!("correlate_f32", Correlate, correlate::narrow::<f32>);
kernel!("correlate_wide_f64", Correlate, correlate::wide::<f64, 2>);
kernel!("correlate_wide_f32", Correlate, correlate::wide::<f32, 4>);
kernel!("sobol_f64", SobolPoints, sobol::run::<f64>);
kernel!("sobol_f32", SobolPoints, sobol::run::<f32>);

macro_rules! engine_entry_points {
    ($($name:ident: $engine:ident,)*) => {$(
        kernel!(concat!("states_", stringify!($name)), InitStates<$engine>, states::init);
        kernel!(concat!("sequence_", stringify!($name)), FillSequence<$engine>, sequence::run);
    )*};
}

isorand_core::for_each_thread_engine!(engine_entry_points);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: aborting the kernel is always allowed.
    unsafe { core::arch::nvptx::trap() }
}
