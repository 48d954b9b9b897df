//! The device functions compiled for this CPU, so that a kernel's source runs here too.

use std::cell::Cell;

use fearless_simd::Level;
use isorand_core::exports::{self, Kind, MAX_SLOTS, Slots};

use super::DefaultFloatMode;
use super::simd::scalar;

/// Replaces a function's inputs with its outputs, each number in the low end of its slot.
pub type DeviceFunction = extern "C" fn(&mut [u64; MAX_SLOTS]);

/// Whether any input is a float: only then can a value be subnormal.
#[derive(Default)]
struct TakesFloats(bool);

impl Extend<Kind> for TakesFloats {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Kind>>(&mut self, kinds: I) {
        self.0 |= kinds.into_iter().any(|kind| matches!(kind, Kind::F32 | Kind::F64));
    }
}

/// The accesses are volatile so that none is merged with its neighbour: a wide load from two slots
/// that the caller has just stored one by one would stall for longer than a draw takes.
#[inline(always)]
fn in_place<I: Slots, O: Slots>(function: impl Fn(I) -> O, slots: &mut [u64; MAX_SLOTS]) {
    let slots = Cell::from_mut(&mut slots[..]).as_slice_of_cells();
    // SAFETY: each pointer comes from a live cell.
    let (read, write) = unsafe {
        (
            |n: usize| slots[n].as_ptr().read_volatile(),
            |n: usize, bits| slots[n].as_ptr().write_volatile(bits),
        )
    };
    exports::call(function, read, write);
}

/// The function of this name.
pub fn device_function(name: &str) -> Option<DeviceFunction> {
    macro_rules! offer {
        ($name:expr, $function:expr) => {
            if name == $name {
                extern "C" fn compiled(slots: &mut [u64; MAX_SLOTS]) {
                    let [TakesFloats(takes_floats), _] = exports::describe($function);
                    let _mode = takes_floats.then(DefaultFloatMode::enter);
                    scalar!(Level::new(), in_place($function, slots));
                }
                return Some(compiled);
            }
        };
    }
    isorand_core::for_each_device_function!(offer);
    None
}
