//! Permutations and rows.

use std::mem::MaybeUninit;

use isorand_core::arrays::multinomial::{Tally, category};
use isorand_core::arrays::{Feistel, correlation, dirichlet};
use isorand_core::distributions::Count;
use isorand_core::launch::Multinomial;
use isorand_core::math::Real;
use isorand_core::{Address, Distribution, sides};

use super::fill::PIECE_LEN;
use super::parts::MOST_ELEMENTS;
use super::simd::{scalar, vectorised};
use super::strided::Make;
use super::{Cpu, Staged};

/// About `len` elements, in whole rows.
fn whole_rows(len: usize, width: usize) -> usize {
    len.div_ceil(width) * width
}

/// # Safety
///
/// Every one must have been written.
unsafe fn written<T>(values: &mut [MaybeUninit<T>]) -> &mut [T] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) }
}

/// So many of a permutation's walks at once hide the latency of their long chains.
const WALKS: usize = 256;

/// Their rows and their columns.
#[repr(align(64))]
struct Sides([[u32; WALKS]; 2]);

/// Takes the indices from `start` on through the network once, and says whether all are done. It is
/// a function of its own, so that the compiler knows that its arrays do not overlap.
#[inline(always)]
fn make_a_pass<T: Count>(
    feistel: Feistel,
    start: u64,
    sides: &mut Sides,
    out: &mut [MaybeUninit<T>],
) -> bool {
    let ([rows, columns], len) = (&mut sides.0, out.len().min(WALKS));
    for lane in 0..len {
        [rows[lane], columns[lane]] = feistel.split(start + lane as u64);
    }
    for pair in 0..Feistel::PAIRS {
        for lane in 0..len {
            columns[lane] = feistel.next_column(pair, [rows[lane], columns[lane]]);
        }
        for lane in 0..len {
            rows[lane] = feistel.next_row(pair, [rows[lane], columns[lane]]);
        }
    }
    let mut all_hold = true;
    for lane in 0..len {
        let place = feistel.join([rows[lane], columns[lane]]);
        out[lane].write(T::wrap(place));
        all_hold &= feistel.holds(place);
    }
    all_hold
}

impl Cpu {
    pub(crate) fn permute<T: Count>(&self, feistel: &Feistel, out: &mut [MaybeUninit<T>]) {
        self.for_each_chunk(out, PIECE_LEN / 4, |first, chunk| {
            for (start, slots) in (first as u64..).step_by(WALKS).zip(chunk.chunks_mut(WALKS)) {
                let mut sides = Sides([[0; WALKS]; 2]);
                if vectorised!(self.level, |_| make_a_pass(*feistel, start, &mut sides, slots)) {
                    continue;
                }
                for (lane, slot) in slots.iter_mut().enumerate() {
                    let place = feistel.join([sides.0[0][lane], sides.0[1][lane]]);
                    if !feistel.holds(place) {
                        slot.write(T::wrap(feistel.at(place)));
                    }
                }
            }
        });
    }

    /// `gamma` prepares the distribution of one shape: a gamma, or its logarithm.
    pub(crate) fn dirichlet<T: Real + Send, D: Distribution<T, Noise: Staged> + Sync>(
        &self,
        address: Address,
        (alpha, is_in_logs): (&[f64], bool),
        gamma: impl Fn(T) -> D,
        out: &mut [MaybeUninit<T>],
    ) {
        let width = alpha.len();
        let mut cycle: Vec<_> = alpha.iter().map(|&shape| gamma(T::nearest(shape))).collect();
        let regimes = sides(width, |index| cycle[index].regime());
        let is_symmetric = alpha.iter().all(|&shape| shape == alpha[0]);
        while !is_symmetric && cycle.len() < out.len().min(width + MOST_ELEMENTS) {
            cycle.extend_from_within(..width.min(MOST_ELEMENTS));
        }
        // A chunk is still in the cache when it is normalised.
        self.for_each_chunk(out, whole_rows(PIECE_LEN / 4, width), |first, chunk| {
            match is_symmetric {
                true => self.fill_run((address.into(), first as u64), &cycle[0], chunk),
                false => self.fill_cycle((address, first), (&cycle, width), regimes, chunk),
            }
            // SAFETY: they have just been written.
            let chunk = unsafe { written(chunk) };
            vectorised!(self.level, |_| for row in chunk.chunks_mut(width) {
                dirichlet::normalise(row, is_in_logs);
            });
        });
    }

    /// Appends what a multinomial's table holds for these chances.
    pub(crate) fn list_categories(&self, chances: &[f64], words: &mut Vec<u64>) {
        scalar!(
            self.level,
            for &chance in chances {
                words.extend_from_slice(&category(chance));
            }
        )
    }

    pub(crate) fn multinomial<T: Count>(&self, args: &Multinomial, out: &mut [MaybeUninit<T>]) {
        let width = args.rows.width as usize;
        self.for_each_chunk(out, whole_rows(PIECE_LEN / 32, width), |first, chunk| {
            scalar!(self.level, {
                for (number, row) in ((first / width) as u64..).zip(chunk.chunks_mut(width)) {
                    let mut tally = Tally::new(&args.table, args.address, args.rows.width, number);
                    for slot in row {
                        slot.write(T::wrap(tally.next_count()));
                    }
                }
            });
        });
    }

    /// `normals` writes the standard normals from an element on.
    pub(crate) fn correlate<T: Real>(
        &self,
        model: &[T],
        (width, is_triangular): (usize, bool),
        normals: Make<T>,
        out: &mut [MaybeUninit<T>],
    ) {
        /// Rows side by side, in SIMD lanes.
        const LANES: usize = 32;
        let (means, loadings) = model.split_at(width);
        self.for_each_chunk(out, whole_rows(PIECE_LEN / 4, LANES * width), |first, chunk| {
            normals(first as u64, chunk);
            // SAFETY: they have just been written.
            let chunk = unsafe { written(chunk) };
            let mut columns = vec![[T::from(0.0); LANES]; width];
            vectorised!(self.level, |_| for band in chunk.chunks_mut(LANES * width) {
                for (lane, row) in band.chunks(width).enumerate() {
                    columns
                        .iter_mut()
                        .zip(row)
                        .for_each(|(column, &normal)| column[lane % LANES] = normal);
                }
                for (element, &mean) in means.iter().enumerate() {
                    let mut sums = [mean; LANES];
                    let terms = &columns[..if is_triangular { element + 1 } else { width }];
                    for (column, loadings) in terms.iter().zip(loadings.chunks_exact(width)) {
                        for lane in 0..LANES {
                            sums[lane] =
                                correlation::add_term(sums[lane], loadings[element], column[lane]);
                        }
                    }
                    band.chunks_mut(width)
                        .zip(&sums)
                        .for_each(|(row, &sum)| row[element] = correlation::finish(sum));
                }
            });
        });
    }
}
