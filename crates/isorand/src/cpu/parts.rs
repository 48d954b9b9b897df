//! Cuts a fill into parts that each take one batch of blocks.

use std::ops::Range;

use super::lanes::BATCH;
use super::strided::Cursor;
use crate::Address;
use crate::places::Places;

/// The most elements in a batch.
pub const MOST_ELEMENTS: usize = 16 * BATCH;

/// A list grows by this many entries at once, and so needs as many to spare.
const GROUP: usize = 8;

pub struct Part<'a> {
    /// Where it lies in the fill.
    pub range: Range<usize>,
    /// The first block of its batch, and how many of that batch's elements come before it.
    pub first_block: u64,
    pub skipped: usize,
    /// In place of those two, where runs of positions are too short to have a batch each.
    pub scatter: Option<&'a Scatter>,
}

pub struct Scatter {
    /// The batch's block numbers.
    pub blocks: [u64; BATCH + GROUP],
    /// Which element of the batch each of the part's is. They rise.
    pub picks: [u16; MOST_ELEMENTS + GROUP],
}

impl Part<'_> {
    /// That of one of its elements, where a block has `lanes` of them.
    #[inline(always)]
    pub fn position(&self, index: usize, lanes: usize) -> u64 {
        let (block, rest) = match self.scatter {
            Some(Scatter { blocks, picks }) => {
                (blocks[usize::from(picks[index]) / lanes], usize::from(picks[index]) % lanes)
            }
            None => (self.first_block, self.skipped + index),
        };
        block * lanes as u64 + rest as u64
    }
}

/// Cuts the run of `len` elements from `position` on, where a block has `lanes` of them.
#[inline(always)]
pub fn parts_of_run(
    position: u64,
    len: usize,
    lanes: usize,
) -> impl Iterator<Item = Part<'static>> {
    let (batch_len, mut done) = (BATCH * lanes, 0);
    std::iter::from_fn(move || {
        let (start, position) = (done, position.wrapping_add(done as u64));
        let skipped = (position % batch_len as u64) as usize;
        done = len.min(start + batch_len - skipped);
        let first_block = position / batch_len as u64 * BATCH as u64;
        (start < len).then_some(Part { range: start..done, first_block, skipped, scatter: None })
    })
}

/// Whether most of a batch of consecutive blocks would be wasted.
pub fn is_scattered(places: Places, lanes: usize) -> bool {
    places.steps.is_some_and(|steps| {
        steps.row.byte_stride != 1 || steps.row.len <= (BATCH * lanes / 2) as u64
    })
}

/// Cuts `len` elements, from element `start` of a fill on, where a block has `lanes` of them.
pub fn for_each_part(
    places: Places,
    (start, len): (u64, usize),
    lanes: usize,
    visit: &mut dyn FnMut(&Part),
) {
    // Said this way, a division by it is a shift.
    let lanes = 1 << (lanes.trailing_zeros() % 8);
    if !is_scattered(places, lanes) {
        return for_each_run(places, (start, len), |address, run| {
            for Part { range, first_block, skipped, scatter } in
                parts_of_run(address.position, run.len(), lanes)
            {
                let range = run.start + range.start..run.start + range.end;
                visit(&Part { range, first_block, skipped, scatter });
            }
        });
    }
    let mut scatter = Scatter { blocks: [0; BATCH + GROUP], picks: [0; MOST_ELEMENTS + GROUP] };
    let mut hand_over = |scatter: &Scatter, range| {
        visit(&Part { range, first_block: 0, skipped: 0, scatter: Some(scatter) })
    };
    let (mut first, mut blocks) = (0, 0);
    for_each_run(places, (start, len), |Address { mut position, .. }, mut run| {
        while !run.is_empty() {
            if blocks == BATCH {
                hand_over(&scatter, first..run.start);
                (first, blocks) = (run.start, 0);
            }
            let (block, pick) =
                (position / lanes as u64, blocks * lanes + position as usize % lanes);
            let count = run.len().min(BATCH * lanes - pick);
            let end = (pick + count).div_ceil(lanes);
            count_from(&mut scatter.blocks[blocks..], end - blocks, |step| {
                block.wrapping_add(step.into())
            });
            count_from(&mut scatter.picks[run.start - first..], count, |step| pick as u16 + step);
            (position, run.start, blocks) =
                (position.wrapping_add(count as u64), run.start + count, end);
        }
    });
    if first < len {
        hand_over(&scatter, first..len);
    }
}

/// Writes at least the first `len` entries of a list.
#[inline(always)]
fn count_from<T>(list: &mut [T], len: usize, entry: impl Fn(u16) -> T) {
    if len == 1 {
        list[0] = entry(0);
        return;
    }
    for (start, group) in
        (0..).step_by(GROUP).zip(&mut list.as_chunks_mut::<GROUP>().0[..len.div_ceil(GROUP)])
    {
        *group = std::array::from_fn(|step| entry(start + step as u16));
    }
}

/// For generic code, so that all samplers share one copy of [`for_each_run`].
pub type Visit<'a> = &'a mut dyn FnMut(Address, Range<usize>);

/// Cuts them into runs of consecutive positions. Gives `visit` each one's address, and which of the
/// `len` it has.
#[inline]
pub fn for_each_run<V: FnMut(Address, Range<usize>)>(
    Places { address, steps, .. }: Places,
    (start, len): (u64, usize),
    mut visit: V,
) {
    let Some(steps) = steps else { return visit(address.offset(start), 0..len) };
    Cursor::at(steps, start).rows(len, |range, offset, stride| match stride {
        1 => visit(address.offset(offset as u64), range),
        _ => (0..).zip(range).for_each(|(step, index)| {
            visit(address.offset((offset + step * stride) as u64), index..index + 1)
        }),
    });
}
