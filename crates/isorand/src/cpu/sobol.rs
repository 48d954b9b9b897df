//! Points of Sobol's sequence.

use std::mem::MaybeUninit;

use isorand_core::arrays::sobol;
use isorand_core::math::Real;

use super::Cpu;
use super::fill::PIECE_LEN;
use super::simd::vectorised;

/// The least elements in a band of rows, so that a loop over one is worth vectorising.
const BAND: usize = 64;

impl Cpu {
    /// Moves a band of rows down at a time, as a GPU does. `numbers` has a row for each direction.
    pub(crate) fn sobol<T: Real>(
        &self,
        numbers: &[u64],
        first: u64,
        is_normal: bool,
        out: &mut [MaybeUninit<T>],
    ) {
        let width = numbers.len() / (sobol::DIRECTIONS + 1);
        let (log2, row) = (BAND.div_ceil(width).next_power_of_two().ilog2(), |direction: u32| {
            &numbers[direction as usize * width..][..width]
        });
        let band = width << log2;
        // All the rows of a band change alike only if it starts at a multiple of its height.
        let skipped = first % (1 << log2);
        let (head, rest) =
            out.split_at_mut(out.len().min((band - skipped as usize * width) % band));
        let start_of = |index: u64, len: usize| -> Vec<u64> {
            (0..len)
                .map(|n| {
                    sobol::coordinate(index + (n / width) as u64, |direction| {
                        row(direction)[n % width]
                    })
                })
                .collect()
        };
        let write = |fractions: &[u64], out: &mut [MaybeUninit<T>]| {
            vectorised!(self.level, |_| match is_normal {
                true => convert(fractions, true, out),
                false => convert(fractions, false, out),
            });
        };
        let _mode = super::DefaultFloatMode::enter();
        write(&start_of(first, head.len()), head);

        let first = first.wrapping_add((head.len() / width) as u64);
        // The change from a band to the next, for each direction that a fill this long can reach.
        let last = first.wrapping_add((rest.len() / width) as u64).wrapping_sub(1);
        let directions = if log2 == 0 || rest.len() <= band {
            0
        } else {
            (first ^ last).checked_ilog2().map_or(0, |top| top + 1)
        };
        let change = |direction| {
            row(direction).iter().zip(row(log2 - 1)).map(|(a, b)| a ^ b).cycle().take(band)
        };
        let changes: Vec<u64> = (0..directions).flat_map(change).collect();

        self.for_each_chunk(rest, PIECE_LEN.div_ceil(band).max(256) * band, |start, chunk| {
            let mut index = first + (start / width) as u64;
            let mut fractions = start_of(index, band.min(chunk.len()));
            let mut bands = chunk.chunks_mut(band).peekable();
            while let Some(slots) = bands.next() {
                write(&fractions, slots);
                if bands.peek().is_some() {
                    let direction = sobol::direction_after(index, log2);
                    let change = if log2 == 0 {
                        row(direction)
                    } else {
                        &changes[direction as usize * band..]
                    };
                    vectorised!(self.level, |_| fractions
                        .iter_mut()
                        .zip(change)
                        .for_each(|(fraction, change)| *fraction ^= change));
                    index += 1 << log2;
                }
            }
        });
    }
}

#[inline(always)]
fn convert<T: Real>(fractions: &[u64], is_normal: bool, out: &mut [MaybeUninit<T>]) {
    for (slot, &fraction) in out.iter_mut().zip(fractions) {
        slot.write(sobol::value(fraction, is_normal));
    }
}
