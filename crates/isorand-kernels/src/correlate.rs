//! Correlated normals: a matrix product that sums in the CPU's order.

use core::marker::PhantomData;

use isorand_core::arrays::correlation::{add_term, finish};
use isorand_core::distributions::Block;
use isorand_core::launch::{Correlate, ROWS_PER_THREAD, ROWS_PER_TILE, THREADS};
use isorand_core::math::{Real, rolled};
use isorand_core::unrolled;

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

/// The threads of a tile stand in a grid with this many across. Each has every 8th column, so that
/// they store whole sectors, and every 16th row.
const ACROSS: u32 = 8;
const DOWN: u32 = THREADS / ACROSS;
const OWN_ROWS: usize = (ROWS_PER_TILE / DOWN) as usize;
/// Vectors of 16 bytes that a line has in shared memory. One more keeps lines in different banks.
const VECTORS: u32 = 4;
const PITCH: u32 = VECTORS + 1;

/// Wide rows, in tiles of `2 * N * ACROSS` columns, where a vector has `N` values.
///
/// The last columns come first, so that a triangular product may overwrite the normals.
#[inline(always)]
pub unsafe fn wide<T: Real, const N: usize>(args: &Correlate) {
    device::limit_registers::<128>();
    let (rows, width) = (args.rows, args.rows.width as u32);
    let (half_width, depth) = (N as u32 * ACROSS, N as u32 * VECTORS);
    let normals = Shared::<[T; N]>::allocate::<{ (ROWS_PER_TILE + 8 * ACROSS) * PITCH }>();
    let loadings = normals.add(ROWS_PER_TILE * PITCH);
    let (across, down) = (device::thread() % ACROSS, device::thread() / ACROSS);
    let mut first_row = u64::from(device::block()) * u64::from(ROWS_PER_TILE);

    // SAFETY: the host vouches for the arrays, and the whole block goes round these loops together.
    unsafe {
        while first_row < rows.count {
            let height = (rows.count - first_row).min(ROWS_PER_TILE.into()) as u32;
            let mut left = width.next_multiple_of(2 * half_width);
            while left > 0 {
                left -= 2 * half_width;
                let tile = Tile::<T, N> { args, first_row, height, left, real: PhantomData };
                let own_column = |half: usize, n: usize| left + (half * N + n) as u32 * ACROSS + across;
                let mut sums: [[[T; OWN_ROWS]; N]; 2] = Block::from_fn(|half| {
                    Block::from_fn(|n| {
                        let column = own_column(half, n).min(width - 1);
                        [(args.model as *const T).add(column as usize).read(); OWN_ROWS]
                    })
                });
                // Where each half of the tile has had all its terms.
                let ends = [1, 2].map(|halves| match args.is_triangular != 0 {
                    true => (left + halves * half_width).min(args.rank as u32),
                    false => args.rank as u32,
                });
                let mut term = 0;
                while term < ends[1] {
                    let fetched = tile.fetch(term);
                    device::barrier();
                    tile.share(fetched, normals.cast(), loadings.cast());
                    device::barrier();
                    let is_whole = term < ends[0];
                    term += depth;
                    let own = [normals.add(down * PITCH), loadings.add(across * PITCH)];
                    match is_whole {
                        true => add_terms::<T, N, 0>(&mut sums, own),
                        false => add_terms::<T, N, 1>(&mut sums, own),
                    }
                }
                let corner = Global::<T>::new(rows.out).add(first_row * rows.width);
                let store_row = #[inline(always)]
                |row: usize| {
                    let line = down + row as u32 * DOWN;
                    let first = corner.add(u64::from(line) * rows.width + u64::from(own_column(0, 0)));
                    let store = #[inline(always)]
                    |n: usize| {
                        if line < height && own_column(0, n) < width {
                            first.add(n as u64 * u64::from(ACROSS)).write(finish(sums[n / N][n % N][row]));
                        }
                    };
                    unrolled(2 * N, store);
                };
                unrolled(OWN_ROWS, store_row);
            }
            first_row += u64::from(device::blocks()) * u64::from(ROWS_PER_TILE);
        }
    }
}

/// Adds the terms in shared memory to a thread's sums, from half `FIRST` of its columns on.
#[inline(always)]
unsafe fn add_terms<T: Real, const N: usize, const FIRST: usize>(
    sums: &mut [[[T; OWN_ROWS]; N]; 2],
    [normals, loadings]: [Shared<[T; N]>; 2],
) {
    for vector in 0..rolled(VECTORS) {
        // SAFETY: the caller's lines are in shared memory.
        let read = |lines: Shared<[T; N]>, line: u32| unsafe { lines.add(vector).add(line * PITCH).read() };
        let normals: [_; OWN_ROWS] = Block::from_fn(|row| read(normals, row as u32 * DOWN));
        let add_column = #[inline(always)]
        |index: usize| {
            let column = FIRST * N + index;
            let (loadings, sums) = (read(loadings, column as u32 * ACROSS), &mut sums[column / N][column % N]);
            let add = #[inline(always)]
            |n: usize| {
                let (term, row) = (n / OWN_ROWS, n % OWN_ROWS);
                sums[row] = add_term(sums[row], loadings[term], normals[row][term]);
            };
            unrolled(N * OWN_ROWS, add);
        };
        unrolled((2 - FIRST) * N, add_column);
    }
}

struct Tile<'a, T, const N: usize> {
    args: &'a Correlate,
    first_row: u64,
    height: u32,
    left: u32,
    real: PhantomData<T>,
}

/// A thread's share of the normals and of the loadings for a few terms. There is room for `f32`'s.
type Fetched<T> = ([T; 16], [T; 8]);

impl<T: Real, const N: usize> Tile<'_, T, N> {
    const DEPTH: u32 = N as u32 * VECTORS;
    const WIDTH: u32 = 2 * N as u32 * ACROSS;

    /// Reads the share for the terms from `first` on. What is outside the arrays counts as 0.
    #[inline(always)]
    unsafe fn fetch(&self, first: u32) -> Fetched<T> {
        let (args, thread) = (self.args, device::thread());
        let (width, rank) = (args.rows.width as u32, args.rank as u32);
        let (row, term) = (thread / Self::DEPTH, first + thread % Self::DEPTH);
        let normals = Global::new(args.normals)
            .add((self.first_row + u64::from(row)) * args.rows.width + u64::from(term));
        let rows = if term < rank { self.height.saturating_sub(row) } else { 0 };
        let (term, column) = (first + thread / Self::WIDTH, self.left + thread % Self::WIDTH);
        let loadings = Global::new(args.model).add(u64::from(term + 1) * args.rows.width + u64::from(column));
        let terms = if column < width { rank.saturating_sub(term) } else { 0 };
        // SAFETY: these many lines are within each array.
        unsafe {
            (
                read_lines(normals, width, THREADS / Self::DEPTH, rows.min(ROWS_PER_TILE)),
                read_lines(loadings, width, THREADS / Self::WIDTH, terms.min(Self::DEPTH)),
            )
        }
    }

    /// Puts a share in shared memory, where each row and each column has a line of terms.
    #[inline(always)]
    unsafe fn share(&self, fetched: Fetched<T>, normals: Shared<T>, loadings: Shared<T>) {
        let (thread, pitch) = (device::thread(), PITCH * N as u32);
        let normals = normals.add(thread / Self::DEPTH * pitch + thread % Self::DEPTH);
        let loadings = loadings.add(thread % Self::WIDTH * pitch + thread / Self::WIDTH);
        let (rows_apart, terms_apart) = (THREADS / Self::DEPTH, THREADS / Self::WIDTH);
        // SAFETY: the caller has room for a tile.
        unsafe {
            unrolled((ROWS_PER_TILE / rows_apart) as usize, |n| {
                normals.add(n as u32 * rows_apart * pitch).write(fetched.0[n])
            });
            unrolled((Self::DEPTH / terms_apart) as usize, |n| {
                loadings.add(n as u32 * terms_apart).write(fetched.1[n])
            });
        }
    }
}

/// A value from every `apart`th line, or 0 from line `lines` on.
#[inline(always)]
unsafe fn read_lines<T: Real, const LEN: usize>(first: Global<T>, width: u32, apart: u32, lines: u32) -> [T; LEN] {
    let mut next = first;
    Block::from_fn(
        #[inline(always)]
        |n| {
            // SAFETY: the caller's lines are there.
            let value = if (n as u32) * apart < lines { unsafe { next.read() } } else { T::from(0.0) };
            next = next.add((apart * width).into());
            value
        },
    )
}
