//! Fills of arrays with any strides and any alignment, and with parameters that vary.

use core::sync::atomic::{AtomicU64, Ordering};

use isorand_core::Distribution;
use isorand_core::distributions::{Block, BlockOf, Parameterized, Retries, Sentinel};
use isorand_core::launch::*;
use isorand_core::math::rolled;
use isorand_core::noise::Noise;

use crate::device;
use crate::memory::Global;
use crate::rejects::Rejects;
use crate::unit::Unit;

#[inline(always)]
pub unsafe fn check<D: Parameterized>(args: &Check) {
    let check = #[inline(always)]
    |number| {
        // SAFETY: the host vouches for `args`.
        unsafe {
            let mut unit = Unit::at(&args.elements, number, CHECKED_TOGETHER, 0);
            while unit.lane < unit.end && unit.arguments::<D>().1 {
                unit.advance();
            }
            if unit.lane < unit.end {
                let first_bad = AtomicU64::from_ptr(args.first_bad as *mut u64);
                first_bad.fetch_min(unit.position(), Ordering::Relaxed);
            }
        }
    };
    if !D::PARAMETERS.is_empty() {
        device::share_of(args.elements.walk.units, check);
    }
}

#[inline(always)]
pub unsafe fn run<T: Sentinel, D: Distribution<T> + Parameterized>(args: &GeneralFill<D>) {
    let (block_len, units) = (D::Noise::LEN as u32, args.elements.walk.units);
    let rejects = Rejects::allocate(D::RETRIES);
    let chunk = u64::from(UNITS_PER_THREAD * THREADS);
    let mut first = u64::from(device::block()) * chunk;
    // SAFETY: the host vouches for `args`, and the whole block goes round this loop together.
    unsafe {
        while first < units {
            let number = |thread: u32, turn: u32| first + u64::from(thread + turn * THREADS);
            let (mut rejected, mut turn) = (0u64, 0);
            while turn < rolled(UNITS_PER_THREAD) && number(device::thread(), turn) < units {
                let unit = Unit::at(&args.elements, number(device::thread(), turn), block_len, 0);
                rejected |= u64::from(attempt_unit(args, unit)) << (turn * block_len % u64::BITS);
                turn += 1;
            }
            if D::RETRIES != Retries::Never {
                let retry = #[inline(always)]
                |thread, bit| {
                    let number = number(thread, bit / block_len);
                    let unit = Unit::at(&args.elements, number, block_len, bit % block_len);
                    let value = args.blocks.retry(&distribution(args, &unit).0, unit.position());
                    store(args, unit.out(), value);
                };
                rejects.share_out(rejected, retry);
            }
            first += u64::from(device::blocks()) * chunk;
            if D::RETRIES != Retries::Never && first < units {
                device::barrier();
            }
        }
    }
}

/// Stores the first attempts of a unit's elements, and returns a bit for each that is rejected.
#[inline(always)]
unsafe fn attempt_unit<T: Sentinel, D: Distribution<T> + Parameterized>(
    args: &GeneralFill<D>,
    mut unit: Unit,
) -> u32 {
    let (block_len, block_bytes) = (D::Noise::LEN as u32, size_of::<BlockOf<T, D>>() as u64);
    let (block, out) = (unit.position() / u64::from(block_len), unit.out());
    // A store for each element would send the memory the same sector several times.
    let is_one_store = !D::PARAMETERS.is_empty()
        && (unit.lane == 0) & (unit.end == block_len)
            & (args.elements.row.strides[OUT] == size_of::<T>() as i64)
            & out.is_multiple_of(block_bytes.min(16));
    let mut noise = args.blocks.noise::<D::Noise>(block, 0, D::LEAST_PLANES);
    let (mut planes, mut rejected) = (D::LEAST_PLANES as u32, 0);
    let mut values = BlockOf::<T, D>::filled(T::INVALID);
    // SAFETY: the caller's unit is of the host's arrays.
    unsafe {
        while unit.lane < unit.end {
            let (distribution, is_valid) = distribution(args, &unit);
            if D::LEAST_PLANES < D::Noise::PLANES && planes < distribution.planes() as u32 {
                planes = D::Noise::PLANES as u32;
                noise = args.blocks.noise::<D::Noise>(block, 0, D::Noise::PLANES);
            }
            let (value, is_accepted) =
                distribution.attempt(distribution.regime(), noise.select(unit.lane));
            let value = if is_valid { value } else { T::INVALID };
            rejected |= u32::from(is_valid & !is_accepted) << unit.lane;
            let earlier = values;
            values = Block::from_fn(
                #[inline(always)]
                |lane| earlier.as_ref().get(lane + 1).copied().unwrap_or(value),
            );
            if !is_one_store {
                store(args, unit.out(), value);
            }
            unit.advance();
        }
        if is_one_store {
            Global::new(out).write(values);
        }
    }
    rejected
}

/// That of the unit's current element, and whether it is valid.
#[inline(always)]
unsafe fn distribution<D: Parameterized + Copy>(args: &GeneralFill<D>, unit: &Unit) -> (D, bool) {
    if D::PARAMETERS.is_empty() || args.is_varying == 0 {
        return (args.distribution, true);
    }
    // SAFETY: the caller's unit is of the host's arrays.
    let (arguments, is_valid) = unsafe { unit.arguments::<D>() };
    (D::prepare(arguments), is_valid)
}

#[inline(always)]
unsafe fn store<T: Copy, D>(args: &GeneralFill<D>, address: u64, value: T) {
    // SAFETY: the caller's address is that of an element of the output.
    unsafe {
        match size_of::<T>() == 1 || args.is_aligned != 0 {
            true => Global::new(address).write(value),
            false => (address as *mut T).write_unaligned(value),
        }
    }
}
