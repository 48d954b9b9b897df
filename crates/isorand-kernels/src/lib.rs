//! isorand's kernels: which thread makes which value, and where it goes.
//!
//! The arithmetic is `isorand-core`'s. Every kernel takes one argument from `isorand_core::launch`
//! and runs [`THREADS`](isorand_core::launch::THREADS) threads a block. Its caller promises that
//! the addresses in that argument are valid for the lengths beside them.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx, stmt_expr_attributes)]
// The host is Rust too, so a distribution without fields has the same empty layout there.
#![allow(improper_ctypes_definitions)]

mod device;
mod exports;
mod fill;
mod memory;
mod runs;
mod self_test;
mod sequence;
mod starts;
mod states;
mod strided;
mod twister;

use isorand_core::distributions::*;
use isorand_core::engines::*;
use isorand_core::launch::{Blocks, Fill, FillSequence, InitStates, StridedFill};

macro_rules! entry_points {
    ($($name:ident: $distribution:ty => $value:ty,)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("fill_", stringify!($name)))]
            unsafe extern "ptx-kernel" fn contiguous(args: Fill<$distribution>) {
                // SAFETY: the host vouches for `args`.
                unsafe { fill::run::<$value, _>(&args) }
            }

            #[unsafe(export_name = concat!("strided_", stringify!($name)))]
            unsafe extern "ptx-kernel" fn strided(args: StridedFill<Blocks<$distribution>>) {
                let make = #[inline(always)]
                |block| args.request.source.get::<$value>(block, 0);
                // SAFETY: the host vouches for `args`.
                unsafe { strided::run::<_, $value, _>(&args, make) }
            }
        };
    )*};
}

isorand_core::for_each_sampler!(entry_points);

macro_rules! engine_entry_points {
    ($($name:ident: $engine:ident,)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("states_", stringify!($name)))]
            unsafe extern "ptx-kernel" fn states(args: InitStates<$engine>) {
                // SAFETY: the host vouches for `args`.
                unsafe { states::init(&args) }
            }

            #[unsafe(export_name = concat!("sequence_", stringify!($name)))]
            unsafe extern "ptx-kernel" fn sequence(args: FillSequence<$engine>) {
                // SAFETY: the host vouches for `args`.
                unsafe { sequence::run(&args) }
            }
        };
    )*};
}

isorand_core::for_each_thread_engine!(engine_entry_points);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: aborting the kernel is always allowed.
    unsafe { core::arch::nvptx::trap() }
}
