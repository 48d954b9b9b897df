//! Fills of arrays with any strides and any alignment.

use isorand_core::Distribution;
use isorand_core::distributions::Block;
use isorand_core::engines::philox;
use isorand_core::launch::StridedFill;

use crate::device;
use crate::memory::Global;

#[inline(always)]
pub unsafe fn run<T: Copy, D: Distribution<T>>(args: &StridedFill<D>) {
    let request = &args.request;
    let block_len = D::Block::LEN as u64;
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

        let counter = philox::counter(row_position / block_len + block_in_row, request.subsequence);
        let block = request.distribution.block(request.keys.encrypt(counter));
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
