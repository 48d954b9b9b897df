//! Fills of arrays with any strides and any alignment, and with parameters that vary.

use isorand_core::distributions::{Block, BlockOf, Parameterized, Retries, Sentinel};
use isorand_core::launch::*;
use isorand_core::noise::Noise;
use isorand_core::{Distribution, MAX_PLANES};

use crate::device;
use crate::memory::Global;
use crate::rejects::Rejects;
use crate::unit::Unit;

/// Gives `work` the first unit of each of this thread block's chunks, and whether another follows.
#[inline(always)]
fn for_each_chunk(elements: &Elements, mut work: impl FnMut(u64, bool)) {
    let chunk = u64::from(elements.turns * THREADS);
    let mut first = u64::from(device::block()) * chunk;
    while first < elements.walk.units {
        let next = first + u64::from(device::blocks()) * chunk;
        work(first, next < elements.walk.units);
        first = next;
    }
}

#[inline(always)]
pub unsafe fn check<D: Parameterized>(Check { elements, first_bad }: &Check) {
    // SAFETY: the host vouches for the arrays.
    let check = #[inline(always)]
    |unit: &mut Unit, _| unsafe {
        while unit.lane < unit.end {
            let given = unit.given::<D>();
            if D::narrow(
                #[inline(always)]
                |index| given[index],
            )
            .1
            .is_err()
            {
                Global::new(*first_bad).lower_to(unit.position());
            }
            unit.advance();
        }
    };
    if !D::PARAMETERS.is_empty() {
        for_each_chunk(
            elements,
            #[inline(always)]
            // SAFETY: the elements start the argument.
            |first, _| unsafe { Unit::for_each(elements, first, (CHECKED_TOGETHER, 0), check) },
        );
    }
}

#[inline(always)]
pub unsafe fn run<T: Sentinel, D: Distribution<T> + Parameterized>(args: &GeneralFill<D>) {
    // Poisson's retries would take registers that its attempts do not need.
    match D::IS_HEAVY && D::PARAMETERS.len() == 1 {
        true => device::limit_registers::<64>(),
        false => device::limit_registers::<80>(),
    }
    let (block_len, rejects) = (D::Noise::LEN as u32, Rejects::allocate(D::RETRIES));
    // SAFETY: the host vouches for `args`, and the whole block takes each chunk together.
    let fill = #[inline(always)]
    |first: u64, has_next: bool| unsafe {
        let mut rejected = 0u64;
        let attempt = #[inline(always)]
        |unit: &mut Unit, turn: u32| {
            let its_rejected = attempt_unit(args, unit);
            rejected |= u64::from(its_rejected) << (turn * block_len % u64::BITS);
        };
        Unit::for_each(&args.elements, first, (block_len, D::PARAMETERS.len()), attempt);
        if D::RETRIES == Retries::Never {
            return;
        }
        let retry = #[inline(always)]
        |thread: u32, bit: u32| {
            let number = first + u64::from(thread + bit / block_len * THREADS);
            let unit = Unit::at(&args.elements, number, block_len, bit % block_len);
            let value = args.blocks.retry(&distribution(args, &unit).0, unit.position());
            store(args, unit.out(), value);
        };
        rejects.share_out(rejected, retry);
        if has_next {
            device::barrier();
        }
    };
    for_each_chunk(&args.elements, fill);
}

/// Stores the first attempts of a unit's elements, and returns a bit for each that is rejected.
#[inline(always)]
unsafe fn attempt_unit<T: Sentinel, D: Distribution<T> + Parameterized>(
    args: &GeneralFill<D>,
    unit: &mut Unit,
) -> u32 {
    let (block_len, block_bytes) = (D::Noise::LEN as u32, size_of::<BlockOf<T, D>>() as u64);
    let (block, out) = (unit.position() / u64::from(block_len), unit.out());
    // A store for each element would send the memory the same sector several times.
    let is_one_store = !D::PARAMETERS.is_empty()
        && (unit.lane == 0)
            & (unit.end == block_len)
            & (args.elements.row.strides[OUT] == size_of::<T>() as i64)
            & out.is_multiple_of(block_bytes.min(16));
    let (mut values, mut rejected) = (BlockOf::<T, D>::filled(T::INVALID), 0);
    // SAFETY: the caller's unit is of the host's arrays.
    unsafe {
        let mut settle = #[inline(always)]
        |unit: &Unit, is_valid: bool, (value, is_accepted): (T, bool)| {
            let value = if is_valid { value } else { T::INVALID };
            rejected |= u32::from(is_valid & !is_accepted) << unit.lane;
            if !is_one_store {
                store(args, unit.out(), value);
            }
            value
        };
        // Elements that need more planes wait for a loop of their own, so that this one stays light.
        let is_split = D::LEAST_PLANES < D::Noise::PLANES;
        let (noise, mut waiting) = (args.blocks.noise::<D::Noise>(block, 0, D::LEAST_PLANES), 0u32);
        while unit.lane < unit.end {
            let (own, is_valid) = distribution(args, unit);
            let mut value = T::INVALID;
            if is_split && own.regime() {
                waiting |= 1 << unit.lane;
            } else {
                let (noise, own) = (noise.select(unit.lane), own.prepared_again());
                value = settle(unit, is_valid, own.attempt(own.regime(), noise));
            }
            values = values.push(value);
            unit.advance();
        }
        if waiting != 0 {
            let noise = args.blocks.noise::<D::Noise>(block, 0, MAX_PLANES);
            while waiting != 0 {
                let unit = unit.back_at(waiting.ilog2());
                let (own, is_valid) = distribution(args, &unit);
                let value = settle(&unit, is_valid, own.attempt(true, noise.select(unit.lane)));
                (values, waiting) = (values.with(unit.lane, value), waiting ^ 1 << unit.lane);
            }
        }
        if is_one_store {
            Global::new(unit.out().wrapping_sub(block_bytes)).write(values);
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
    let given = unsafe { unit.given::<D>() };
    let narrow = #[inline(always)]
    || {
        D::narrow(
            #[inline(always)]
            |index| given[index],
        )
    };
    (D::prepare(narrow().0), args.is_checked != 0 || narrow().1.is_ok())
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
