//! Where the elements of an array lie in memory.

use std::num::NonZeroU64;

use crate::{Error, Result};

/// One axis of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub len: u64,
    pub byte_stride: i64,
}

/// The shape and strides of an array whose elements do not overlap.
///
/// Values are given to elements in C order, whatever the strides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Outermost first. Axes that run on from one another are merged, and none has length 1.
    pub(crate) outer: Vec<Axis>,
    pub(crate) row: Axis,
}

impl Layout {
    /// `len` elements of `size` bytes, one after another.
    pub fn contiguous(len: u64, size: usize) -> Self {
        Self { outer: Vec::new(), row: Axis { len, byte_stride: size as i64 } }
    }

    /// Elements of `size` bytes on these axes: each a length and a stride in bytes.
    pub fn new(axes: impl IntoIterator<Item = (u64, i64)>, size: usize) -> Result<Self> {
        let layout = Self::merged(axes, size)?;
        layout.check_spacing(size).map(|()| layout)
    }

    /// The same for an array that is only read, whose elements may overlap.
    pub(crate) fn merged(axes: impl IntoIterator<Item = (u64, i64)>, size: usize) -> Result<Self> {
        let mut outer = Vec::new();
        let mut row = None::<Axis>;
        for (len, byte_stride) in axes {
            let axis = Axis { len, byte_stride };
            row = match row {
                _ if len == 0 => return Ok(Self::contiguous(0, size)),
                _ if len == 1 => row,
                Some(row) if i128::from(row.byte_stride) == axis.span() => {
                    Some(Axis { len: row.len.checked_mul(len).ok_or(TOO_LARGE)?, byte_stride })
                }
                _ => {
                    outer.extend(row);
                    Some(axis)
                }
            };
        }
        Ok(row.map_or(Self::contiguous(1, size), |row| Self { outer, row }))
    }

    /// Outermost first.
    pub(crate) fn axes(&self) -> impl DoubleEndedIterator<Item = Axis> {
        self.outer.iter().copied().chain([self.row])
    }

    /// How many bytes an element lies from the first.
    pub(crate) fn offset_of(&self, mut element: u64) -> i64 {
        let along =
            |axis: Axis| ((element % axis.len) as i64 * axis.byte_stride, element /= axis.len).0;
        self.axes().rev().map(along).sum()
    }

    /// Each axis must step over everything that the finer axes cover.
    fn check_spacing(&self, size: usize) -> Result<()> {
        let mut axes: Vec<_> = self.axes().collect();
        axes.sort_by_key(|axis| axis.byte_stride.unsigned_abs());
        axes.retain(|axis| axis.len > 1);
        let mut covered = size as u128;
        for axis in axes {
            let step = u128::from(axis.byte_stride.unsigned_abs());
            if step < covered {
                return Err(Error::Layout("has elements that overlap, as a broadcast view does"));
            }
            covered += step * u128::from(axis.len - 1);
            if covered > i64::MAX as u128 {
                return Err(TOO_LARGE);
            }
        }
        Ok(())
    }

    /// How many elements there are.
    pub fn len(&self) -> u64 {
        self.outer.iter().map(|axis| axis.len).product::<u64>() * self.row.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.row.len == 0
    }

    /// Whether the array at `address` is an aligned run of elements of `size` bytes.
    pub(crate) fn is_run(&self, address: u64, size: usize) -> bool {
        self.outer.is_empty()
            && self.row.byte_stride == size as i64
            && address.is_multiple_of(size as u64)
    }

    /// Cuts the array into pieces of at most `limit` elements, in C order, each with its offset
    /// in bytes. Filling them one after another equals filling the whole.
    pub fn pieces(&self, limit: NonZeroU64) -> Box<dyn Iterator<Item = (i64, Self)> + Send> {
        let mut inner = self.clone();
        let first = if inner.outer.is_empty() { inner.row } else { inner.outer.remove(0) };
        let per_index = self.len() / first.len.max(1);
        let offset = move |index: u64| index as i64 * first.byte_stride;
        if per_index > limit.get() {
            return Box::new((0..first.len).flat_map(move |index| {
                inner.pieces(limit).map(move |(within, piece)| (offset(index) + within, piece))
            }));
        }
        let (whole, step) = (self.clone(), limit.get() / per_index.max(1));
        Box::new((0..first.len).step_by(step as usize).map(move |index| {
            let mut piece = whole.clone();
            piece.outer.first_mut().unwrap_or(&mut piece.row).len = step.min(first.len - index);
            (offset(index), piece)
        }))
    }
}

/// How many values of `size` bytes these bytes are room for.
pub(crate) fn count_in(bytes: &[u8], size: usize) -> Result<u64> {
    match bytes.len().is_multiple_of(size)
        && (bytes.is_empty() || bytes.as_ptr().addr().is_multiple_of(size))
    {
        true => Ok((bytes.len() / size) as u64),
        false => Err(Error::Layout("is not made of aligned whole values")),
    }
}

const TOO_LARGE: Error = Error::Layout("spans more than 2^63 bytes");

impl Axis {
    /// The stride that an axis just outside this one has if it runs on from it.
    fn span(self) -> i128 {
        i128::from(self.len) * i128::from(self.byte_stride)
    }
}
