//! Permutations, rows, and copies between arrays.

use isorand_core::arrays::rows;
use isorand_core::distributions::{Block, Count};
use isorand_core::launch::*;
use isorand_core::math::Real;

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

#[inline(always)]
pub unsafe fn normalise<T: Real>(&Normalise { rows, is_in_logs }: &Normalise) {
    device::share_of(rows.count, |row| {
        let first = Global::<T>::new(rows.out).add(row * rows.width).0 as *mut T;
        // SAFETY: each row goes to one thread.
        let row = unsafe { core::slice::from_raw_parts_mut(first, rows.width as usize) };
        rows::normalise(row, is_in_logs != 0);
    });
}

#[inline(always)]
pub unsafe fn multinomial<T: Count>(&Multinomial { rows, address, trials, chances }: &Multinomial) {
    let make = #[inline(always)]
    |row: u64| {
        let first = Global::<T>::new(rows.out).add(row * rows.width);
        // SAFETY: there are as many categories as a row has elements.
        let put = |category, count| unsafe { first.add(category).write(count) };
        rows::multinomial(address.offset(row * rows.width), trials, chances, put);
    };
    device::share_of(rows.count, make);
}

/// A thread makes the same element of a few rows, so that it reads each loading once for them all.
#[inline(always)]
pub unsafe fn correlate<T: Real>(&Correlate { rows, normals, model, rank }: &Correlate) {
    const ROWS: usize = ROWS_PER_THREAD as usize;
    let (normals, model) = (normals as *const T, model as *const T);
    let (band, len) = (rows.count.div_ceil(ROWS_PER_THREAD) * rows.width, rows.count * rows.width);
    // SAFETY: the host vouches for the arrays, and for a width above 0.
    device::share_of(band, |element| unsafe {
        core::hint::assert_unchecked(rows.width != 0);
        let column = element % rows.width;
        // A thread with fewer rows makes its first again.
        let own: [u64; ROWS] = Block::from_fn(|turn| {
            Some(element + turn as u64 * band).filter(|&index| index < len).unwrap_or(element)
        });
        let mut sums = [model.add(column as usize).read(); ROWS];
        for term in 0..rank {
            let loading = model.add(((term + 1) * rows.width + column) as usize).read();
            for turn in 0..ROWS {
                let normal = normals.add((own[turn] - column + term) as usize).read();
                sums[turn] = rows::add_term(sums[turn], loading, normal);
            }
        }
        for turn in 0..ROWS {
            Global::new(rows.out).add(own[turn]).write(sums[turn]);
        }
    });
}
