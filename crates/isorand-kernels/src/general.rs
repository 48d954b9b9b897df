//! Fills of arrays with any strides and any alignment, and with parameters that vary.

use core::sync::atomic::{AtomicU64, Ordering};

use isorand_core::Distribution;
use isorand_core::distributions::{Block, Parameterized, Retries, Sentinel};
use isorand_core::launch::*;
use isorand_core::math::rolled;
use isorand_core::noise::Noise;
use isorand_core::operand::Operand;

use crate::memory::{read_sized, write_anywhere};
use crate::{device, walk};

/// The parameters at these addresses, and whether they are in the domain.
#[inline(always)]
unsafe fn arguments<D: Parameterized>(
    operands: &[Operand; MAX_PARAMETERS],
    at: &[u64],
) -> (D::Arguments, bool) {
    let read = #[inline(always)]
    |index: usize| {
        let operand = &operands[index];
        match index < D::PARAMETERS.len() && operand.is_array != 0 {
            // SAFETY: the caller's address is that of an element of the array.
            true => unsafe { read_sized(at[index], operand.size) },
            false => operand.bits,
        }
    };
    let bits: [u64; MAX_PARAMETERS] = Block::from_fn(read);
    let (arguments, checked) = D::narrow(
        #[inline(always)]
        |index| operands[index].read(bits[index]),
    );
    (arguments, checked.is_ok())
}

#[inline(always)]
pub unsafe fn check<D: Parameterized>(args: &Check) {
    let check = #[inline(always)]
    |unit| {
        // SAFETY: the host vouches for `args`.
        unsafe {
            let places = walk::locate(&args.walk, unit);
            if !arguments::<D>(&args.parameters, &places).1 {
                let first_bad = AtomicU64::from_ptr(args.first_bad as *mut u64);
                first_bad.fetch_min(places[MAX_PARAMETERS], Ordering::Relaxed);
            }
        }
    };
    device::share_of(args.walk.units, check);
}

#[inline(always)]
pub unsafe fn run<T: Sentinel, D: Distribution<T> + Parameterized>(args: &GeneralFill<D>) {
    let block_len = D::Noise::LEN as u64;
    // A unit's row, and the column of its block's first element, which may be before the row's.
    let locate = #[inline(always)]
    |unit| {
        let row = walk::locate(&args.walk, unit);
        (row, row[COLUMN].wrapping_sub(row[POSITION] % block_len))
    };
    // An element's places, its distribution, and whether that is valid.
    let element = #[inline(always)]
    |mut places: [u64; WALKED], column| {
        walk::step(&mut places, &args.row.strides, column);
        if D::PARAMETERS.is_empty() || args.is_varying == 0 {
            return (places, args.distribution, true);
        }
        // SAFETY: the host vouches for `args`.
        let (arguments, is_valid) =
            unsafe { arguments::<D>(&args.parameters, &places[PARAMETERS..]) };
        (places, D::prepare(arguments), is_valid)
    };

    let chunk = u64::from(UNITS_PER_THREAD * THREADS);
    let mut first = u64::from(device::block()) * chunk + u64::from(device::thread());
    while first < args.walk.units {
        let (mut rejected, mut turn) = (0u64, 0);
        while turn < rolled(UNITS_PER_THREAD) && first + u64::from(turn * THREADS) < args.walk.units
        {
            let (row, first_column) = locate(first + u64::from(turn * THREADS));
            let block = row[POSITION] / block_len + row[COLUMN] / block_len;
            let noise = args.blocks.noise::<D::Noise>(block, 0, D::Noise::PLANES);
            for lane in 0..rolled(block_len as u32) {
                let column = first_column.wrapping_add(lane.into());
                if column < args.row.len {
                    let (places, distribution, is_valid) = element(row, column);
                    let (value, is_accepted) =
                        distribution.attempt(distribution.regime(), noise.select(lane));
                    // SAFETY: this is the address of an element of the array.
                    unsafe {
                        write_anywhere(places[OUT], if is_valid { value } else { T::INVALID })
                    };
                    if D::RETRIES != Retries::Never && is_valid && !is_accepted {
                        rejected |= 1 << (turn * block_len as u32 + lane);
                    }
                }
            }
            turn += 1;
        }
        while rejected != 0 {
            let bit = u64::from(rejected.trailing_zeros());
            let (row, first_column) = locate(first + bit / block_len * u64::from(THREADS));
            let (places, distribution, _) =
                element(row, first_column.wrapping_add(bit % block_len));
            // SAFETY: as above.
            unsafe {
                write_anywhere(places[OUT], args.blocks.retry(&distribution, places[POSITION]))
            };
            rejected &= rejected - 1;
        }
        first += u64::from(device::blocks()) * chunk;
    }
}
