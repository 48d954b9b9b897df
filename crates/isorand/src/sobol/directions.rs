//! Joe and Kuo's direction numbers.[^1] `LICENSE` beside this file has their terms, and
//! `scripts/sobol_directions.py` packs them.
//!
//! [^1]: Joe and Kuo, "Constructing Sobol sequences with better two-dimensional projections", 2008.

use isorand_core::arrays::sobol::{self, DIRECTIONS};

const PACKED: &[u8] = include_bytes!("joe_kuo.bin");
const POLYNOMIAL_BITS: usize = 19;

/// A row for each direction number of the first `width` dimensions, and then a row of shifts.
pub fn table(width: usize, scramble: Option<u64>) -> Vec<u64> {
    let mut place = 0;
    let mut read = |bits: usize| {
        let bytes = PACKED[place / 8..].iter().take(4);
        let word = bytes.rfold(0, |word, &byte| word << 8 | u64::from(byte)) >> (place % 8);
        place += bits;
        word & ((1 << bits) - 1)
    };
    let mut table = vec![0; (DIRECTIONS + 1) * width];
    for dimension in 0..width {
        let mut numbers = sobol::directions(read(POLYNOMIAL_BITS) as u32, |j| read(j + 1));
        let shift = scramble.map_or(0, |seed| {
            crate::cpu::vectorised!(fearless_simd::Level::new(), |_| sobol::scramble(
                &mut numbers,
                seed,
                dimension as u64
            ))
        });
        for (row, number) in numbers.into_iter().chain([shift]).enumerate() {
            table[row * width + dimension] = number;
        }
    }
    table
}
