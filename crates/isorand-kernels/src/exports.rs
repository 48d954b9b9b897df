//! The device functions, with one calling convention that `cargo xtask ptx` can rewrite.

use core::arch::asm;

use isorand_core::exports::{self, MAX_SLOTS};

#[repr(C)]
struct Slots([u64; MAX_SLOTS]);

/// Keeps LLVM from loading or storing only a part of a slot. ptxas removes the move.
#[inline(always)]
fn whole(slot: u64) -> u64 {
    let copy;
    // SAFETY: the instruction touches only its registers.
    unsafe {
        asm!("mov.b64 {}, {};", out(reg64) copy, in(reg64) slot, options(pure, nomem, nostack))
    };
    copy
}

macro_rules! export {
    ($name:expr, $function:expr) => {
        const _: () = {
            #[unsafe(export_name = concat!("export_", $name))]
            extern "C" fn exported(inputs: Slots) -> Slots {
                let mut outputs = Slots([0; MAX_SLOTS]);
                exports::call(
                    $function,
                    |n| whole(inputs.0[n]),
                    |n, bits| outputs.0[n] = whole(bits),
                );
                outputs
            }
        };
    };
}

isorand_core::for_each_device_function!(export);

macro_rules! export_steps {
    ($name:expr, $first:expr, $second:expr) => {
        export!(concat!($name, "_first"), $first);
        export!(concat!($name, "_second"), $second);
    };
}

isorand_core::for_each_draw_in_steps!(export_steps);
