//! Multinomial rows. A thread makes one, and a warp stores its rows a few columns at a time, by way
//! of shared memory so that the stores are whole sectors.

use isorand_core::arrays::multinomial::Tally;
use isorand_core::distributions::Count;
use isorand_core::launch::{Multinomial, THREADS};

use crate::device::{self, WARP};
use crate::memory::{Global, Shared};

const COLUMNS: u32 = 16;
/// Odd, so that a column's elements are in different banks.
const PITCH: u32 = COLUMNS + 1;

#[inline(always)]
pub unsafe fn run<T: Count>(&Multinomial { rows, address, table }: &Multinomial) {
    let lane = device::thread() % WARP;
    let tile =
        Shared::<T>::allocate::<{ THREADS * PITCH }>().add((device::thread() - lane) * PITCH);
    // SAFETY: the host vouches for the arrays, and whole warps go round these loops together.
    let make = #[inline(always)]
    |row: u64| unsafe {
        let first_row = row - u64::from(lane);
        let height = (rows.count - first_row).min(WARP.into()) as u32;
        // A thread past the last row makes that again.
        let mut tally = Tally::new(&table, address, rows.width, row.min(rows.count - 1));
        let mut done = 0;
        while done < rows.width {
            let len = (rows.width - done).min(COLUMNS.into()) as u32;
            for column in 0..len {
                tile.add(lane * PITCH + column).write(T::wrap(tally.next_count()));
            }
            device::warp_barrier();
            let log2 = u32::BITS - (len - 1).leading_zeros();
            let (mut line, column) = (lane >> log2, lane & ((1 << log2) - 1));
            let corner = Global::<T>::new(rows.out).add(first_row * rows.width + done);
            while line < height && column < len {
                let count = tile.add(line * PITCH + column).read();
                corner.add(u64::from(line) * rows.width + u64::from(column)).write(count);
                line += WARP >> log2;
            }
            device::warp_barrier();
            done += u64::from(len);
        }
    };
    device::share_of(rows.count.next_multiple_of(WARP.into()), make);
}
