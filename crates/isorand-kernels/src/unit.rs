//! Steps through the elements of one unit of a walk, and reads their parameters.

use isorand_core::distributions::{Argument, Block, Given, Parameterized};
use isorand_core::launch::*;
use isorand_core::operand::{Encoding, Operand};

use crate::memory::read_sized;
use crate::walk;

pub struct Unit<'a> {
    elements: &'a Elements,
    places: [u64; WALKED],
    block_start: u64,
    /// The current element's place in its block of positions, and where the unit ends there.
    pub lane: u32,
    pub end: u32,
}

impl<'a> Unit<'a> {
    /// A unit at its first element from `lane` on.
    ///
    /// # Safety
    ///
    /// The elements must start the kernel's argument.
    #[inline(always)]
    pub unsafe fn at(elements: &'a Elements, number: u64, block_len: u32, lane: u32) -> Self {
        let (mut places, mut column) = (elements.walk.origins, number * u64::from(block_len));
        if elements.is_one_row == 0 {
            // SAFETY: the caller's promise.
            places = unsafe { walk::locate(&elements.walk, number) };
            column = places[COLUMN];
        }
        let before_row = places[POSITION] as u32 % block_len;
        let block_column = column.wrapping_sub(before_row.into());
        let lane = if column == 0 { lane.max(before_row) } else { lane };
        let left = elements.row.len.wrapping_sub(block_column).cast_signed();
        let block_start = places[POSITION].wrapping_add(block_column);
        walk::step(&mut places, &elements.row.strides, block_column.wrapping_add(lane.into()));
        Self { elements, places, block_start, lane, end: left.clamp(0, block_len.into()) as u32 }
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        walk::step(&mut self.places, &self.elements.row.strides, 1);
        self.lane += 1;
    }

    #[inline(always)]
    pub fn out(&self) -> u64 {
        self.places[OUT]
    }

    #[inline(always)]
    pub fn position(&self) -> u64 {
        self.block_start | u64::from(self.lane)
    }

    /// The current element's parameters, and whether they are in the domain.
    #[inline(always)]
    pub unsafe fn arguments<D: Parameterized>(&self) -> (D::Arguments, bool) {
        let read = #[inline(always)]
        |index: usize| match index < D::PARAMETERS.len() {
            // SAFETY: the caller's element is one of the host's arrays.
            true => unsafe {
                read::<D::Argument>(&self.elements.parameters[index], self.places[PARAMETERS + index])
            },
            false => Given { real: 0.0, whole: 0 },
        };
        let given: [Given; MAX_PARAMETERS] = Block::from_fn(read);
        let (arguments, checked) = D::narrow(
            #[inline(always)]
            |index| given[index],
        );
        (arguments, checked.is_ok())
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
