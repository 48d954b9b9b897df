//! Permutations, and copies between arrays.

use isorand_core::launch::{Gather, Permute};

use crate::memory::{Global, read_sized, write_anywhere};
use crate::{device, walk};

#[inline(always)]
pub unsafe fn gather(args: &Gather) {
    // SAFETY: the host vouches for `args`, and for the indices.
    device::share_of(args.walk.units, |unit| unsafe {
        let [to, from, index] = walk::locate(&args.walk, unit);
        let index = if args.index_stride == 0 { 0 } else { (index as *const i64).read() };
        let bits =
            read_sized(from.wrapping_add_signed(index * args.index_stride), args.size as u32);
        match args.size {
            8 => write_anywhere(to, bits),
            4 => write_anywhere(to, bits as u32),
            2 => write_anywhere(to, bits as u16),
            _ => write_anywhere(to, bits as u8),
        }
    });
}

#[inline(always)]
pub unsafe fn permute(args: &Permute) {
    // SAFETY: the host vouches for `args`.
    device::share_of(args.len, |index| unsafe {
        let element = args.feistel.at(index);
        match args.size {
            8 => Global::new(args.out).add(index).write(element),
            _ => Global::new(args.out).add(index).write(element as u32),
        }
    });
}
