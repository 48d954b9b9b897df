//! Cuts a long formula into loops. A CPU overlaps only a few hundred instructions, so in one loop
//! its vector units would mostly wait for the last result.

use core::mem::MaybeUninit;

use crate::distributions::Block;

/// Elements that pass through the stages together.
pub(crate) const LEN: usize = 128;

/// Gives `work` the start and the length of each part of `len` elements.
#[inline(always)]
pub(crate) fn in_parts(len: usize, mut work: impl FnMut(usize, usize)) {
    for start in (0..len).step_by(LEN) {
        work(start, LEN.min(len - start));
    }
}

/// Whether any of `len` elements is outside a class, and whether any is inside it.
#[inline(always)]
pub fn sides(len: usize, is_inside: impl Fn(usize) -> bool) -> [bool; 2] {
    let mut inside = 0;
    for index in 0..len {
        inside += usize::from(is_inside(index));
    }
    [inside < len, inside > 0]
}

/// `N` numbers for each element of a part.
///
/// The length lies apart from the numbers, so that a compiler can see that [`Self::get`] never
/// fails. A loop that might would leave its last whole vector to scalar code.
pub(crate) struct Stage<'a, T, const N: usize> {
    columns: &'a mut Room<T, N>,
    len: usize,
}

#[repr(align(64))]
pub(crate) struct Room<T, const N: usize>(pub [[MaybeUninit<T>; LEN]; N]);

/// Declares empty stages.
macro_rules! stages {
    ($($name:ident),*) => {$(
        let mut room = $crate::stage::Room([[core::mem::MaybeUninit::uninit(); _]; _]);
        let mut $name = $crate::stage::Stage::new(&mut room);
    )*};
}
pub(crate) use stages;

impl<'a, T: Copy, const N: usize> Stage<'a, T, N> {
    #[inline(always)]
    pub fn new(columns: &'a mut Room<T, N>) -> Self {
        Self { columns, len: 0 }
    }

    #[inline(always)]
    pub fn fill(&mut self, len: usize, numbers: impl Fn(usize) -> [T; N]) {
        for lane in 0..len {
            for (column, number) in self.columns.0.iter_mut().zip(numbers(lane)) {
                column[lane].write(number);
            }
        }
        self.len = len;
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> [T; N] {
        assert!(lane < self.len);
        Block::from_fn(
            #[inline(always)]
            // SAFETY: it has been filled this far.
            |column| unsafe { self.columns.0[column][lane].assume_init() },
        )
    }
}

/// Some of the lanes of a part.
pub(crate) struct Picked {
    lanes: [u8; LEN],
    len: usize,
}

impl Picked {
    #[inline(always)]
    pub fn all(len: usize) -> Self {
        Self { lanes: core::array::from_fn(|lane| lane as u8), len }
    }

    /// Those for which `visit` returns true.
    #[inline(always)]
    pub fn of(len: usize, mut visit: impl FnMut(usize) -> bool) -> Self {
        let (mut flags, mut picked) = ([0u8; LEN], Self { lanes: [0; LEN], len: 0 });
        for (lane, flag) in flags[..len].iter_mut().enumerate() {
            *flag = visit(lane).into();
        }
        for (start, bytes) in (0..).step_by(8).zip(flags.as_chunks().0) {
            let mut bits = u64::from_le_bytes(*bytes);
            while bits != 0 {
                picked.lanes[picked.len % LEN] = start as u8 + (bits.trailing_zeros() / 8) as u8;
                (picked.len, bits) = (picked.len + 1, bits & (bits - 1));
            }
        }
        picked
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.min(LEN)
    }

    #[inline(always)]
    pub fn lane(&self, slot: usize) -> usize {
        self.lanes[slot].into()
    }
}
