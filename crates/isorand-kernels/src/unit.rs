//! Steps through the elements of one unit of a walk, and reads their parameters.

use isorand_core::distributions::{Argument, Block, Given, Parameterized};
use isorand_core::launch::*;
use isorand_core::operand::{Encoding, Operand};
use isorand_core::unrolled_below;

use crate::memory::{Global, read_sized};
use crate::{device, walk};

pub struct Unit<'a> {
    elements: &'a Elements,
    places: [u64; WALKED],
    block_start: u64,
    /// The current element's place in its block of positions, and where the unit ends there.
    pub lane: u32,
    pub end: u32,
    /// How many times it can go `THREADS` units on by a [`Leap`].
    leaps: u32,
}

impl<'a> Unit<'a> {
    /// A unit at its first element from `lane` on.
    ///
    /// # Safety
    ///
    /// The elements must start the kernel's argument.
    #[inline(always)]
    pub unsafe fn at(elements: &'a Elements, number: u64, block_len: u32, lane: u32) -> Self {
        // SAFETY: the caller's promise.
        let mut places = unsafe { walk::locate(&elements.walk, number) };
        if elements.claimed != 0 {
            // SAFETY: the host vouches for it.
            places[POSITION] += unsafe { Global::<u64>::new(elements.claimed).read() };
        }
        let (column, before_row) = (places[COLUMN], places[POSITION] as u32 % block_len);
        let block_column = column.wrapping_sub(before_row.into());
        let lane = if column == 0 { lane.max(before_row) } else { lane };
        let left = elements.row.len.wrapping_sub(block_column).cast_signed();
        let left = left.clamp(0, u32::MAX.into()) as u32;
        let block_start = places[POSITION].wrapping_add(block_column);
        walk::step(&mut places, &elements.row.strides, block_column.wrapping_add(lane.into()));
        let room = elements.leap.last.saturating_sub(places[LEAPT]).min(u32::MAX.into());
        let leaps = room as u32 / THREADS;
        Self { elements, places, block_start, lane, end: left.min(block_len), leaps }
    }

    /// Has `visit` go through the elements of each of this thread's units among the chunk's from
    /// `first` on. It is also given which of them it is. So many `parameters` are fetched ahead.
    ///
    /// # Safety
    ///
    /// As for [`Self::at`].
    #[inline(always)]
    pub unsafe fn for_each(
        elements: &'a Elements,
        first: u64,
        (block_len, parameters): (u32, usize),
        mut visit: impl FnMut(&mut Self, u32),
    ) {
        let mut turn = 0;
        while turn < elements.turns {
            let number = first + u64::from(device::thread() + turn * THREADS);
            if number >= elements.walk.units {
                return;
            }
            // SAFETY: the caller's promise.
            let mut unit = unsafe { Self::at(elements, number, block_len, 0) };
            let last = (turn + unit.leaps).min(elements.turns - 1);
            let lane = if elements.leap.is_along_row != 0 { 0 } else { unit.lane };
            loop {
                if turn < last {
                    unit.fetch_ahead(parameters);
                }
                visit(&mut unit, turn);
                turn += 1;
                if turn > last {
                    break;
                }
                let back = u64::from(unit.end - lane).wrapping_neg();
                walk::step(&mut unit.places, &elements.row.strides, back);
                walk::step(&mut unit.places, &elements.leap.strides, 1);
                unit.block_start =
                    unit.block_start.wrapping_add_signed(elements.leap.strides[POSITION]);
                unit.lane = lane;
            }
        }
    }

    /// Starts to read the first few parameters of the element that is a leap ahead.
    #[inline(always)]
    fn fetch_ahead(&self, parameters: usize) {
        let mut ahead = self.places;
        walk::step(&mut ahead, &self.elements.leap.strides, 1);
        let fetch = #[inline(always)]
        |index: usize| {
            if self.elements.parameters[index].operand.is_array != 0 {
                Global::<u8>::new(ahead[PARAMETERS + index]).prefetch();
            }
        };
        unrolled_below::<MAX_PARAMETERS>(parameters, fetch);
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        walk::step(&mut self.places, &self.elements.row.strides, 1);
        self.lane += 1;
    }

    /// The same unit at an earlier element.
    #[inline(always)]
    pub fn back_at(&self, lane: u32) -> Self {
        let mut earlier = Self { lane, ..*self };
        let steps = u64::from(self.lane - lane).wrapping_neg();
        walk::step(&mut earlier.places, &self.elements.row.strides, steps);
        earlier
    }

    #[inline(always)]
    pub fn out(&self) -> u64 {
        self.places[OUT]
    }

    #[inline(always)]
    pub fn position(&self) -> u64 {
        self.block_start | u64::from(self.lane)
    }

    /// The current element's parameters.
    #[inline(always)]
    pub unsafe fn given<D: Parameterized>(&self) -> [Given; MAX_PARAMETERS] {
        let read = #[inline(always)]
        |index: usize| match index < D::PARAMETERS.len() {
            // SAFETY: the caller's element is one of the host's arrays.
            true => unsafe {
                read::<D::Argument>(
                    &self.elements.parameters[index],
                    self.places[PARAMETERS + index],
                )
            },
            false => Given { real: 0.0, whole: 0 },
        };
        Block::from_fn(read)
    }
}

#[inline(always)]
unsafe fn read<A: Argument>(source: &Source, address: u64) -> Given {
    let operand = &source.operand;
    let float = |size, bits| Operand { encoding: Encoding::Float, size, ..*operand }.read(bits);
    // SAFETY: the caller's address is that of an element of the array, if there is one.
    unsafe {
        if A::IS_WHOLE {
            let is_array = operand.is_array != 0;
            operand.read(if is_array { read_sized(address, operand.size) } else { operand.bits })
        } else if source.is_f32_array != 0 {
            float(4, read_sized(address, 4))
        } else if operand.is_array == 0 {
            float(8, operand.bits)
        } else if source.is_f64_array != 0 {
            float(8, read_sized(address, 8))
        } else {
            operand.read(read_sized(address, operand.size))
        }
    }
}
