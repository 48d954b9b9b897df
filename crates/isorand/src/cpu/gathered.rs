//! Reads a batch's parameters from arrays of any dtype and strides.

use isorand_core::distributions::{Argument, Given, Parameterized};
use isorand_core::launch::MAX_PARAMETERS;
use isorand_core::operand::{Encoding, Operand};

use super::strided::Cursor;
use crate::varying::Column;
use crate::{Element, Layout, Sampler};

/// The most elements in a batch of a distribution that has parameters.
pub(super) const LEN: usize = 512;

/// The parameters of a few elements in turn.
pub(super) struct Gathered<'a> {
    columns: &'a [Column<'a>],
    cursors: Vec<Cursor<'a>>,
    reals: [[f64; LEN]; MAX_PARAMETERS],
    /// For a distribution that takes only integers.
    wholes: Vec<[i128; LEN]>,
}

impl<'a> Gathered<'a> {
    pub fn new(columns: &'a [Column<'a>], element: u64, is_whole: bool) -> Box<Self> {
        let mut gathered = Box::new(Self {
            columns,
            cursors: columns.iter().map(|column| Cursor::at(column.layout, element)).collect(),
            reals: [[0.0; LEN]; MAX_PARAMETERS],
            wholes: vec![[0; LEN]; if is_whole { columns.len() } else { 0 }],
        });
        for (number, Column { operand, .. }) in columns.iter().enumerate() {
            let given = operand.read(operand.bits);
            gathered.reals[number].fill(given.real);
            gathered.wholes.get_mut(number).into_iter().for_each(|wholes| wholes.fill(given.whole));
        }
        gathered
    }

    /// Moves on to the next `len` elements, which the columns must have.
    pub unsafe fn advance(&mut self, len: usize) {
        for (number, (column, cursor)) in self.columns.iter().zip(&mut self.cursors).enumerate() {
            let Column { ref operand, address, .. } = *column;
            // SAFETY: the caller's promise.
            unsafe {
                match self.wholes.get_mut(number) {
                    _ if operand.is_array == 0 => {}
                    Some(wholes) => {
                        read(operand, address, cursor, &mut wholes[..len], |given| given.whole)
                    }
                    None => {
                        read(operand, address, cursor, &mut self.reals[number][..len], |given| {
                            given.real
                        })
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn narrow<D: Parameterized>(&self, index: usize) -> (D::Arguments, bool) {
        let (arguments, checked) = D::narrow(
            #[inline(always)]
            |number| match D::Argument::IS_WHOLE {
                true => Given { real: 0.0, whole: self.wholes[number][index] },
                false => Given { real: self.reals[number][index], whole: 0 },
            },
        );
        (arguments, checked.is_ok())
    }

    /// Whether any of the first `len` is outside the regime, and whether any is in it.
    #[inline(always)]
    pub fn regimes<T: Element, D: Sampler<T>>(&self, len: usize) -> [bool; 2] {
        isorand_core::sides(
            len.min(LEN),
            #[inline(always)]
            |index| D::prepare(self.narrow::<D>(index).0).regime(),
        )
    }
}

/// Reads the next elements of the array at `address`, which must have them.
unsafe fn read<V: Copy>(
    operand: &Operand,
    address: u64,
    cursor: &mut Cursor,
    out: &mut [V],
    part: impl Fn(Given) -> V,
) {
    #[inline(always)]
    unsafe fn row<W: Copy + Into<u64>, V: Copy>(
        operand: Operand,
        (first, stride): (u64, i64),
        out: &mut [V],
        part: &impl Fn(Given) -> V,
    ) {
        let at = |offset| {
            // SAFETY: the caller's row has as many aligned elements as `out`.
            part(operand.read(unsafe { (first as *const W).byte_offset(offset).read() }.into()))
        };
        match stride as isize {
            0 => out.fill(at(0)),
            stride if stride == size_of::<W>() as isize => {
                (0..)
                    .zip(out)
                    .for_each(|(index, slot)| *slot = at(index * size_of::<W>() as isize));
            }
            stride => (0..).zip(out).for_each(|(index, slot)| *slot = at(index * stride)),
        }
    }
    cursor.rows(out.len(), |range, offset, stride| {
        let (place, out) = ((address.wrapping_add_signed(offset), stride), &mut out[range]);
        // The common floats are spelled out, so that their loops have no choice left in them.
        let float = |size| Operand { encoding: Encoding::Float, size, ..*operand };
        // SAFETY: the caller's promise.
        unsafe {
            match (operand.encoding, operand.size) {
                (Encoding::Float, 8) => row::<u64, V>(float(8), place, out, &part),
                (Encoding::Float, 4) => row::<u32, V>(float(4), place, out, &part),
                (_, 8) => row::<u64, V>(*operand, place, out, &part),
                (_, 4) => row::<u32, V>(*operand, place, out, &part),
                (_, 2) => row::<u16, V>(*operand, place, out, &part),
                _ => row::<u8, V>(*operand, place, out, &part),
            }
        }
    });
}

/// # Safety
///
/// The array at `address` must have this layout, and as many elements as `out`.
pub(crate) unsafe fn read_reals(operand: &Operand, address: u64, layout: &Layout, out: &mut [f64]) {
    let _mode = super::DefaultFloatMode::enter();
    if !layout.is_empty() {
        // SAFETY: the caller's promise.
        unsafe { read(operand, address, &mut Cursor::at(layout, 0), out, |given| given.real) }
    }
}
