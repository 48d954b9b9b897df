//! Fills whose parameters are arrays: a batch's are gathered first, so that its loop is vectorised.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicU64, Ordering};

use isorand_core::distributions::{Argument, Given, Parameterized, Retries};
use isorand_core::inlined;
use isorand_core::launch::{Blocks, MAX_PARAMETERS};
use isorand_core::noise::Noise;
use isorand_core::operand::{Encoding, Operand};

use super::Cpu;
use super::attempts::{Verdicts, attempt_all};
use super::fill::PIECE_LEN;
use super::noise::Staged;
use super::parts::for_each_part;
use super::retries::Retrier;
use super::simd::vectorised;
use super::strided::Cursor;
use crate::places::Places;
use crate::varying::Column;
use crate::{Element, Layout, Sampler};

/// The most elements in a batch of a distribution that has parameters.
const LEN: usize = 512;

/// The parameters of a few elements in turn.
struct Gathered<'a> {
    columns: &'a [Column<'a>],
    cursors: Vec<Cursor<'a>>,
    reals: [[f64; LEN]; MAX_PARAMETERS],
    /// For a distribution that takes only integers.
    wholes: Vec<[i128; LEN]>,
}

impl<'a> Gathered<'a> {
    fn new(columns: &'a [Column<'a>], element: u64, is_whole: bool) -> Box<Self> {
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
    unsafe fn advance(&mut self, len: usize) {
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
    fn narrow<D: Parameterized>(&self, index: usize) -> (D::Arguments, bool) {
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
    fn regimes<T: Element, D: Sampler<T>>(&self, len: usize) -> [bool; 2] {
        let mut inside = 0;
        for index in 0..len.min(LEN) {
            inside += usize::from(D::prepare(self.narrow::<D>(index).0).regime());
        }
        [inside < len, inside > 0]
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

impl Cpu {
    /// The first element whose parameters are outside the domain.
    ///
    /// # Safety
    ///
    /// The columns must be in host memory.
    pub(crate) unsafe fn first_bad<D: Parameterized>(&self, columns: &[Column]) -> Option<u64> {
        let (len, first_bad) = (columns[0].layout.len() as usize, AtomicU64::new(u64::MAX));
        self.for_each_piece(len.div_ceil(PIECE_LEN), &|piece| {
            let (first, mut verdicts) = (piece * PIECE_LEN, Verdicts::NONE);
            let mut gathered = Gathered::new(columns, first as u64, D::Argument::IS_WHOLE);
            for start in (first..len.min(first + PIECE_LEN)).step_by(LEN) {
                let count = LEN.min(len - start);
                // SAFETY: the caller's promise.
                unsafe { gathered.advance(count) };
                vectorised!(self.level, |_| for index in 0..count.min(LEN) {
                    verdicts.0[index] = u8::from(!gathered.narrow::<D>(index).1);
                });
                verdicts.drain(count, |index| {
                    _ = first_bad.fetch_min((start + index) as u64, Ordering::Relaxed)
                });
            }
        });
        Some(first_bad.into_inner()).filter(|&first| first != u64::MAX)
    }

    /// # Safety
    ///
    /// As for [`Cpu::fill_raw`], with a column in host memory for each parameter.
    pub(crate) unsafe fn fill_varying<T: Element, D: Sampler<T>>(
        &self,
        places: Places,
        columns: &[Column],
        out: *mut T,
        layout: &Layout,
    ) {
        let blocks = Blocks::new(D::TAG, places.address.seed, places.address.subsequence);
        let run = |start: u64, out: &mut [MaybeUninit<T>]| {
            let (mut batch, mut verdicts) = (D::Noise::BLANK, Verdicts::NONE);
            D::Noise::clear([0, D::LEAST_PLANES], &mut batch);
            let mut gathered = Gathered::new(columns, start, D::Argument::IS_WHOLE);
            let mut retries = Retrier::new(self, &blocks);
            let prepare = inlined(
                #[inline(always)]
                |arguments| D::prepare(arguments),
            );
            for_each_part(places, (start, out.len()), D::Noise::LEN, &mut |part| {
                let len = part.range.len().min(LEN);
                // SAFETY: the caller's promise.
                unsafe { gathered.advance(len) };
                let regimes = vectorised!(self.level, |_| gathered.regimes::<T, D>(len));
                let planes = if regimes[1] { D::Noise::PLANES } else { D::LEAST_PLANES };
                D::Noise::make(self, &blocks, part, [0, planes], &mut batch);
                let inputs = (&*gathered, &batch, part.skipped);
                let values = &mut out[part.range.start..][..len];
                vectorised!(self.level, |_| attempt_gathered::<T, D>(
                    inputs,
                    regimes,
                    values,
                    &mut verdicts
                ));
                if D::RETRIES != Retries::Never {
                    verdicts.drain(len, |index| {
                        retries.add(
                            (part.range.start + index, part.position(index, D::Noise::LEN)),
                            gathered.narrow::<D>(index).0,
                            prepare,
                            out,
                        );
                    });
                }
            });
            retries.finish(prepare, out);
        };
        // SAFETY: the caller's promise.
        unsafe { self.write_runs(out, layout, &run) }
    }
}

/// A function of its own, so that the compiler knows that its arrays do not overlap.
#[inline(always)]
fn attempt_gathered<T: Element, D: Sampler<T>>(
    (gathered, batch, skipped): (&Gathered, &<D::Noise as Staged>::Batch, usize),
    regimes: [bool; 2],
    out: &mut [MaybeUninit<T>],
    verdicts: &mut Verdicts,
) {
    attempt_all(
        #[inline(always)]
        |index| {
            // SAFETY: a part is no longer.
            unsafe { std::hint::assert_unchecked(index < LEN) };
            let (arguments, is_valid) = gathered.narrow::<D>(index);
            (D::prepare(arguments), (!is_valid).then_some(T::INVALID))
        },
        regimes,
        (batch, skipped),
        out,
        verdicts,
    );
}
