//! Correlated normals: a matrix product that sums in the CPU's order.

use isorand_core::arrays::correlation::{add_term, finish};
use isorand_core::distributions::Block;
use isorand_core::launch::{Correlate, ROWS_PER_THREAD, ROWS_PER_TILE, THREADS};
use isorand_core::math::{Real, rolled};
use isorand_core::{unrolled, unrolled_below};

use crate::device;
use crate::memory::{Global, Shared};

/// A thread makes the same element of a few rows, so that it reads each loading once for them all.
#[inline(always)]
pub unsafe fn narrow<T: Real>(&Correlate { rows, normals, model, rank, .. }: &Correlate) {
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
                sums[turn] = add_term(sums[turn], loading, normal);
            }
        }
        for turn in 0..ROWS {
            Global::new(rows.out).add(own[turn]).write(finish(sums[turn]));
        }
    });
}

/// A tile's threads stand in a grid. Each has every 8th column, so that they store whole sectors.
const ACROSS: u32 = 8;
const DOWN: u32 = THREADS / ACROSS;
const OWN_ROWS: usize = (ROWS_PER_TILE / DOWN) as usize;
/// Terms that pass through shared memory at a time.
const DEPTH: u32 = 16;
/// Rows whose normal for one term a thread fetches.
const FETCHED: usize = (ROWS_PER_TILE * DEPTH / THREADS) as usize;

/// For each half of a thread's columns, each column and each row.
type Sums<T, const N: usize> = [[[T; OWN_ROWS]; N]; 2];

/// Wide rows, in tiles of `2 * N * ACROSS` columns, where 16 bytes hold `N` values.
///
/// The last columns come first, so that a triangular product may overwrite the normals.
#[inline(always)]
pub unsafe fn wide<T: Real, const N: usize>(args: &Correlate) {
    device::limit_registers::<168>();
    // Room for either width.
    let normals = Shared::<[T; N]>::allocate::<{ DEPTH * (ROWS_PER_TILE / 2 + 1 + 2 * ACROSS) }>();
    let loadings = normals.add(DEPTH * Tile::<T, N>::PITCH);
    let mut first_row = u64::from(device::block()) * u64::from(ROWS_PER_TILE);
    while first_row < args.rows.count {
        let height = (args.rows.count - first_row).min(ROWS_PER_TILE.into()) as u32;
        let mut left = (args.rows.width as u32).next_multiple_of(2 * Tile::<T, N>::HALF);
        while left > 0 {
            left -= 2 * Tile::<T, N>::HALF;
            // SAFETY: the host vouches for the arrays, and the whole block makes each tile.
            unsafe { Tile { args, first_row, height, left, normals, loadings }.make() };
        }
        first_row += u64::from(device::blocks()) * u64::from(ROWS_PER_TILE);
    }
}

struct Tile<'a, T, const N: usize> {
    args: &'a Correlate,
    first_row: u64,
    height: u32,
    left: u32,
    /// For each term, a line of the rows' normals and one of the columns' loadings.
    normals: Shared<[T; N]>,
    loadings: Shared<[T; N]>,
}

impl<T: Real, const N: usize> Tile<'_, T, N> {
    const HALF: u32 = N as u32 * ACROSS;
    /// Vectors in a line of normals. The one to spare keeps lines in different banks.
    const PITCH: u32 = ROWS_PER_TILE / N as u32 + 1;

    #[inline(always)]
    unsafe fn make(&self) {
        let (args, width) = (self.args, self.args.rows.width as u32);
        // Where each half of the tile has had all its terms.
        let ends = [1, 2].map(|halves| match args.is_triangular != 0 {
            true => (self.left + halves * Self::HALF).min(args.rank as u32),
            false => args.rank as u32,
        });
        // SAFETY: the caller's promise.
        unsafe {
            let means = self.own_columns(Global::new(args.model), width);
            let mut sums: Sums<T, N> =
                Block::from_fn(|half| Block::from_fn(|n| [means[half][n]; OWN_ROWS]));
            let (mut term, mut fetched) = (0, self.fetch(0));
            while term < ends[1] {
                device::barrier();
                self.share(fetched);
                device::barrier();
                let is_whole = term < ends[0];
                term += DEPTH;
                if term < ends[1] {
                    fetched = self.fetch(term);
                }
                if is_whole {
                    self.add_terms::<0>(&mut sums)
                } else {
                    self.add_terms::<1>(&mut sums)
                }
            }
            self.store(sums);
        }
    }

    /// This thread's columns of a row of the model, with 0 from column `end` on.
    #[inline(always)]
    unsafe fn own_columns(&self, row: Global<T>, end: u32) -> [[T; N]; 2] {
        let first = self.left + device::thread() % ACROSS;
        let (own, count) = (row.add(first.into()), end.saturating_sub(first));
        let read = #[inline(always)]
        |offset: u32| match offset < count {
            // SAFETY: the caller's row reaches `end`.
            true => unsafe { own.add(offset.into()).read() },
            false => T::from(0.0),
        };
        Block::from_fn(|half| Block::from_fn(|n| read((half * N + n) as u32 * ACROSS)))
    }

    /// This thread's share for the terms from `first` on. What is outside the arrays counts as 0.
    #[inline(always)]
    unsafe fn fetch(&self, first: u32) -> ([T; FETCHED], [[T; N]; 2]) {
        let (args, thread) = (self.args, device::thread());
        let (width, rank) = (args.rows.width, args.rank as u32);
        let (row, term) = (thread / DEPTH * FETCHED as u32, first + thread % DEPTH);
        let rows = if term < rank { self.height.saturating_sub(row) } else { 0 };
        let start = (self.first_row + u64::from(row)) * width + u64::from(term);
        let mut next = Global::<T>::new(args.normals).add(start);
        let term = first + thread / ACROSS;
        let loadings = Global::new(args.model).add(u64::from(term + 1) * width);
        // SAFETY: these many rows and columns are within the arrays.
        unsafe {
            let read = #[inline(always)]
            |n: usize| {
                let normal = if (n as u32) < rows { next.read() } else { T::from(0.0) };
                next = next.add(width);
                normal
            };
            (
                Block::from_fn(read),
                self.own_columns(loadings, if term < rank { width as u32 } else { 0 }),
            )
        }
    }

    #[inline(always)]
    unsafe fn share(&self, (normals, loadings): ([T; FETCHED], [[T; N]; 2])) {
        let thread = device::thread();
        let line =
            self.normals.add(thread % DEPTH * Self::PITCH + thread / DEPTH * (FETCHED / N) as u32);
        let own = self.loadings.add(thread / ACROSS * 2 * ACROSS + thread % ACROSS);
        // SAFETY: there is room for a tile.
        unsafe {
            unrolled_below::<FETCHED>(FETCHED / N, |vector| {
                line.add(vector as u32).write(Block::from_fn(|n| normals[vector * N + n]));
            });
            unrolled::<2>(|half| own.add(half as u32 * ACROSS).write(loadings[half]));
        }
    }

    /// Adds the terms in shared memory, from half `FIRST` of this thread's columns on.
    #[inline(always)]
    unsafe fn add_terms<const FIRST: usize>(&self, sums: &mut Sums<T, N>) {
        /// Terms in a turn of the loop, so that one's loads overlap another's arithmetic.
        const TOGETHER: u32 = 4;
        let mut normals = self.normals.add(device::thread() / ACROSS);
        let mut loadings = self.loadings.add(device::thread() % ACROSS);
        // SAFETY: the lines have been shared.
        let mut add = #[inline(always)]
        |_| unsafe {
            let mut own = [T::from(0.0); OWN_ROWS];
            unrolled_below::<OWN_ROWS>(OWN_ROWS / N, |vector| {
                let values = normals.add(vector as u32 * DOWN).read();
                unrolled::<N>(|n| own[vector * N + n] = values[n]);
            });
            let add_half = #[inline(always)]
            |index: usize| {
                let (half, sums) = (FIRST + index, &mut sums[FIRST + index]);
                let loadings = loadings.add(half as u32 * ACROSS).read();
                let add = #[inline(always)]
                |index: usize| {
                    let (n, row) = (index / OWN_ROWS, index % OWN_ROWS);
                    sums[n][row] = add_term(sums[n][row], loadings[n], own[row]);
                };
                unrolled_below::<32>(N * OWN_ROWS, add);
            };
            unrolled_below::<2>(2 - FIRST, add_half);
            (normals, loadings) = (normals.add(Self::PITCH), loadings.add(2 * ACROSS));
        };
        for _ in 0..rolled(DEPTH / TOGETHER) {
            // A reference to a closure would be called, and not inlined.
            #[allow(clippy::redundant_closure)]
            unrolled::<{ TOGETHER as usize }>(
                #[inline(always)]
                |term| add(term),
            );
        }
    }

    #[inline(always)]
    unsafe fn store(&self, sums: Sums<T, N>) {
        let (rows, first) = (self.args.rows, self.left + device::thread() % ACROSS);
        let corner = Global::<T>::new(rows.out).add(self.first_row * rows.width + u64::from(first));
        let store_row = #[inline(always)]
        |row: usize| {
            let line =
                ((row / N) as u32 * DOWN + device::thread() / ACROSS) * N as u32 + (row % N) as u32;
            let count =
                if line < self.height { (rows.width as u32).saturating_sub(first) } else { 0 };
            let start = corner.add(u64::from(line) * rows.width);
            let store = #[inline(always)]
            |n: usize| {
                let offset = n as u32 * ACROSS;
                if offset < count {
                    // SAFETY: it is an element of the rows.
                    unsafe { start.add(offset.into()).write(finish(sums[n / N][n % N][row])) }
                }
            };
            unrolled_below::<8>(2 * N, store);
        };
        unrolled::<OWN_ROWS>(store_row);
    }
}
