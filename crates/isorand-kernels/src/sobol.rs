//! Points of Sobol's sequence.

use isorand_core::arrays::sobol;
use isorand_core::launch::SobolPoints;
use isorand_core::math::Real;
use isorand_core::unrolled;

use crate::device;
use crate::memory::Global;

/// Within so many bands from a multiple of this, the steps are always the same three.
const GROUP: u32 = 8;

/// The threads lie over a band of rows as its elements do in memory, and move down a band at a
/// time. They start at a cache line boundary, and the last few wrap round to the band's start.
#[inline(always)]
pub unsafe fn run<T: Real>(&SobolPoints { rows, first, numbers, log2, is_normal }: &SobolPoints) {
    let (width, band) = (rows.width as u32, (rows.width as u32) << log2);
    let to_boundary = (rows.out as u32).wrapping_neg() % 128 / size_of::<T>() as u32;
    // SAFETY: the host vouches for the arrays, and for a band of at least a cache line.
    device::share_of(band.into(), |thread| unsafe {
        core::hint::assert_unchecked(width != 0);
        let element = thread as u32 + to_boundary;
        let element = element.min(element.wrapping_sub(band));
        let (row, column) =
            (u64::from(element / width), (numbers as *const u64).add((element % width) as usize));
        if row >= rows.count {
            return;
        }
        let number = #[inline(always)]
        |direction: u32| match T::IS_F32 {
            true => {
                u64::from(column.add((direction * width) as usize).cast::<u32>().add(1).read())
                    << 32
            }
            false => column.add((direction * width) as usize).read(),
        };
        let (mut index, mut out) = (first + row, Global::<T>::new(rows.out).add(element.into()));
        let (mut fraction, always) = (sobol::coordinate(index, number), number(log2 - 1));
        let step = |index| always ^ number(sobol::direction_after(index, log2));
        let steps = [step(0), step(1 << log2), step(3 << log2)];
        let mut turns = ((rows.count - row - 1) >> log2) as u32 + 1;
        let mut make = #[inline(always)]
        |is_normal| {
            while turns > 0 {
                let mut write = #[inline(always)]
                |step| {
                    out.write(sobol::value::<T>(fraction, is_normal));
                    (fraction, out) = (fraction ^ step, out.add(band.into()));
                };
                let is_group = turns >= GROUP && ((index >> log2) as u32).is_multiple_of(GROUP);
                let early = if is_group { GROUP - 1 } else { 0 };
                index += u64::from(early) << log2;
                let last_step = step(index);
                if is_group {
                    unrolled::<{ GROUP as usize - 1 }>(
                        #[inline(always)]
                        |turn| write(steps[turn.trailing_ones() as usize % 3]),
                    );
                }
                write(last_step);
                (index, turns) = (index.wrapping_add(1 << log2), turns - early - 1);
            }
        };
        if is_normal != 0 { make(true) } else { make(false) }
    });
}
