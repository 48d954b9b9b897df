//! Walks over arrays with any strides.

use super::Blocks;
use crate::operand::{Encoding, Operand};

/// The axes that one launch of a walk covers; the host loops over any others.
pub const MAX_AXES: usize = 4;

/// One axis of a walk over `N` things at once.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Axis<const N: usize> {
    pub len: u64,
    /// How far apart neighbours are in each.
    pub strides: [i64; N],
}

/// A walk over `N` things at once, such as the bytes of arrays. Its units are counted along the
/// first axis first. It starts a kernel's argument, where the kernel finds it by its address.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Walk<const N: usize> {
    pub units: u64,
    /// Where each starts.
    pub origins: [u64; N],
    pub axes: [Axis<N>; MAX_AXES],
    pub used_axes: u64,
}

/// What a general fill walks over: the output's bytes, the positions, how far along a row a unit
/// is, how many units come before it along the [`Leap`], and then each parameter's bytes.
pub const OUT: usize = 0;
pub const POSITION: usize = 1;
pub const COLUMN: usize = 2;
pub const LEAPT: usize = 3;
pub const PARAMETERS: usize = 4;
pub const MAX_PARAMETERS: usize = 4;
pub const WALKED: usize = PARAMETERS + MAX_PARAMETERS;
/// The most units that a thread of a general fill makes before it turns to those that it rejected.
pub const MOST_TURNS: u32 = 8;

/// Elements in a unit of a check.
pub const CHECKED_TOGETHER: u32 = 4;

/// The elements of arrays with any strides. A unit of the walk is the part of a row that lies in one
/// block of positions.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Elements {
    pub walk: Walk<WALKED>,
    pub row: Axis<WALKED>,
    pub leap: Leap,
    pub parameters: [Source; MAX_PARAMETERS],
    /// Unless it is 0, the address of the claimed position that the walk's count from.
    pub claimed: u64,
    /// How many units each thread makes at a time.
    pub turns: u32,
}

/// The way from a unit to the one that is [`THREADS`](super::THREADS) later, where that is along one axis. It
/// spares a thread the divisions that find a unit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Leap {
    pub strides: [i64; WALKED],
    /// The greatest [`LEAPT`] at which it may land.
    pub last: u64,
    /// Whether it lands at the start of a block, and not in the same place of another row.
    pub is_along_row: u32,
}

/// A parameter, with flags that spare the usual kinds of array a kernel's slow choice among them all.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Source {
    pub operand: Operand,
    pub is_f32_array: u32,
    pub is_f64_array: u32,
}

impl From<Operand> for Source {
    fn from(operand: Operand) -> Self {
        let is_float_array = operand.is_array != 0 && operand.encoding == Encoding::Float;
        let [is_f32_array, is_f64_array] =
            [4, 8].map(|size| (is_float_array && operand.size == size).into());
        Self { operand, is_f32_array, is_f64_array }
    }
}

/// A fill of an array with any strides, and perhaps with parameters that vary.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct GeneralFill<D> {
    pub elements: Elements,
    pub blocks: Blocks,
    /// Whether the parameters are to be read. If not, they are those of `distribution`.
    pub is_varying: u32,
    /// Whether they are known to be in the domain.
    pub is_checked: u32,
    /// Whether every element of the output is aligned.
    pub is_aligned: u32,
    pub distribution: D,
}

/// A search for parameters outside a distribution's domain.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Check {
    pub elements: Elements,
    /// The address of a `u64` that gets the least position with bad ones, if that is less.
    pub first_bad: u64,
}

/// A copy between arrays of any strides. It walks over the output's bytes, the source's, and those
/// of an array of `i64` indices.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Gather {
    pub walk: Walk<3>,
    /// How many bytes further on in the source each index leads; 0 if there are no indices.
    pub index_stride: i64,
    pub size: u64,
}
