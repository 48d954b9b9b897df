//! Fills of arrays with any strides and any alignment.

use isorand_core::distributions::Block;
use isorand_core::launch::StridedFill;

use crate::device;
use crate::memory::Global;

/// `make` gives the block of values with this number.
#[inline(always)]
pub unsafe fn run<S, T: Copy, B: Block<T>>(args: &StridedFill<S>, make: impl Fn(u64) -> B) {
    let request = &args.request;
    let block_len = B::LEN as u64;
    device::share_of(args.units, |unit| {
        let (mut row_position, mut row_address) = (request.position, request.out);
        let mut block_in_row = 0;
        let mut rest = unit;
        for axis in &args.axes {
            if axis.len == 0 {
                break;
            }
            let index = rest % axis.len;
            rest /= axis.len;
            if axis.position_stride == 0 {
                block_in_row = index;
            } else {
                row_position += index * axis.position_stride;
                row_address = row_address.wrapping_add_signed(index as i64 * axis.byte_stride);
            }
        }

        let block = make(row_position / block_len + block_in_row);
        // Wraps round, and so fails the test below, for values before the row's start.
        let first_column = (block_in_row * block_len).wrapping_sub(row_position % block_len);
        for (lane, &value) in block.as_ref().iter().enumerate() {
            let column = first_column.wrapping_add(lane as u64);
            if column < args.row_len {
                let address = row_address.wrapping_add_signed(column as i64 * args.row_byte_stride);
                // SAFETY: this is the address of an element of the array.
                unsafe { store(address, value) }
            }
        }
    });
}

#[inline(always)]
unsafe fn store<T: Copy>(address: u64, value: T) {
    // SAFETY: the caller's address is valid for a `T`.
    unsafe {
        if address.is_multiple_of(size_of::<T>() as u64) {
            Global::new(address).write(value)
        } else {
            (address as *mut T).write_unaligned(value)
        }
    }
}

/// Puts values that lie one after another in their places.
#[inline(always)]
unsafe fn place<T: Copy>(args: &StridedFill<u64>) {
    let values = args.request.source as *const T;
    // SAFETY: the host gives as many values as the array has elements.
    unsafe { run(args, |index| [values.add(index as usize).read()]) }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn place_4_bytes(args: StridedFill<u64>) {
    // SAFETY: the host vouches for `args`.
    unsafe { place::<u32>(&args) }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn place_8_bytes(args: StridedFill<u64>) {
    // SAFETY: the host vouches for `args`.
    unsafe { place::<u64>(&args) }
}
