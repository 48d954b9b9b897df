//! The device functions compiled for this CPU, so that a kernel's source runs here too.

use fearless_simd::{Level, dispatch};
use isorand_core::exports::{self, Kind, MAX_SLOTS};

use super::DefaultFloatMode;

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

/// The function of this name.
pub fn device_function(name: &str) -> Option<DeviceFunction> {
    macro_rules! offer {
        ($name:expr, $function:expr) => {
            if name == $name {
                extern "C" fn compiled(slots: &mut [u64; MAX_SLOTS]) {
                    let [TakesFloats(takes_floats), _] = exports::describe($function);
                    let _mode = takes_floats.then(DefaultFloatMode::enter);
                    let slots = std::cell::Cell::from_mut(&mut slots[..]).as_slice_of_cells();
                    dispatch!(Level::new(), _simd => {
                        exports::call($function, |n| slots[n].get(), |n, bits| slots[n].set(bits));
                    });
                }
                return Some(compiled);
            }
        };
    }
    isorand_core::for_each_device_function!(offer);
    None
}
