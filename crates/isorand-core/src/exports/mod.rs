//! The device functions: what other kernel languages can call.
//!
//! Each maps a few numbers to a few numbers. `cargo xtask ptx` turns it into inline assembly for
//! GPUs, and the Python extension compiles it for CPUs. One that draws from a generator takes the
//! state first and returns the new state first.

pub mod engines;
mod prepared;
mod slots;

pub use prepared::{next, next_prepared, prepare};
pub use slots::{Kind, MAX_SLOTS, Number, Reader, Slots, Writer};

use crate::distributions::{Block, BlockOf, Parameterized};
use crate::{Address, Distribution, Rng};

/// Calls `$callback!(name, function);` for every device function.
#[macro_export]
#[doc(hidden)]
macro_rules! for_each_device_function {
    ($callback:ident) => {
        use $crate::distributions::*;
        use $crate::engines::*;
        use $crate::exports::drawing;

        $crate::for_each_thread_engine!($crate::engine_device_functions, $callback);
        $callback!("xoroshiro128p_unit_f32", Xoroshiro128p::unit_f32);
        $callback!("xoroshiro128p_unit_f64", unit_f64);

        $callback!("rng_new", $crate::exports::new_rng);
        $callback!("rng_to_words", drawing(|rng: &mut $crate::Rng| rng.to_words()));
        $callback!("rng_from_words", $crate::Rng::from_words);
        $callback!("rng_spawn", drawing($crate::Rng::spawn));
        $callback!("rng_normal_pair_f32", drawing($crate::Rng::normal_pair::<f32>));
        $callback!("rng_normal_pair_f64", drawing($crate::Rng::normal_pair::<f64>));
        $crate::for_each_sampler!($crate::sampler_device_functions, $callback);
    };
}

#[macro_export]
#[doc(hidden)]
macro_rules! sampler_device_functions {
    ($callback:ident; $($name:ident: $distribution:ty => $value:ident, $reach:ident $($cached:ident)?;)*) => {
        $($crate::sampler_device_functions!(@$reach $callback, $name, $distribution, $value);)*
    };
    (@arrays $($unused:tt)*) => {};
    (@everywhere $callback:ident, $name:ident, $distribution:ty, $value:ident) => {
        $callback!(concat!(stringify!($name), "_at"), $crate::exports::at::<$value, $distribution>);
        $callback!(concat!(stringify!($name), "_block"), $crate::exports::block::<$value, $distribution>);
        $callback!(concat!("rng_", stringify!($name)), $crate::exports::next::<$value, $distribution>);
    };
}

/// Runs a device function on numbers, each in the low end of its slot.
#[inline(always)]
pub fn call<I: Slots, O: Slots>(
    function: impl Fn(I) -> O,
    input: impl Fn(usize) -> u64,
    mut output: impl FnMut(usize, u64),
) {
    let (mut read, mut written) = (0, 0);
    let arguments = I::read(&mut |_| {
        read += 1;
        input(read - 1)
    });
    function(arguments).write(&mut |bits| {
        written += 1;
        output(written - 1, bits);
    });
}

/// Reports the kind of each number that a device function takes, and of each that it returns.
pub fn describe<I: Slots, O: Slots, List: Default + Extend<Kind>>(_: impl Fn(I) -> O) -> [List; 2] {
    fn kinds<S: Slots, List: Default + Extend<Kind>>() -> List {
        let mut list = List::default();
        S::read(&mut |kind| {
            list.extend([kind]);
            0
        });
        list
    }
    [kinds::<I, _>(), kinds::<O, _>()]
}

/// A method that changes its state, as a function that returns the new state and the result.
#[inline(always)]
pub fn drawing<S, T>(method: impl Fn(&mut S) -> T) -> impl Fn(S) -> (S, T) {
    move |mut state| {
        let value = method(&mut state);
        (state, value)
    }
}

#[inline(always)]
pub fn new_rng([seed, subsequence, position]: [u64; 3]) -> Rng {
    Rng::new(seed, subsequence, position)
}

/// The value at an address.
#[inline(always)]
pub fn at<T: Number, D: Distribution<T> + Parameterized>(
    ([seed, subsequence, position], arguments): ([u64; 3], D::Arguments),
) -> T {
    match D::check(arguments) {
        Ok(()) => D::prepare(arguments).at(Address { seed, subsequence, position }),
        Err(_) => T::INVALID,
    }
}

/// The values of a block.
#[inline(always)]
pub fn block<T: Number, D: Distribution<T> + Parameterized>(
    ([seed, subsequence, block], arguments): ([u64; 3], D::Arguments),
) -> BlockOf<T, D> {
    match D::check(arguments) {
        Ok(()) => D::prepare(arguments).block_at(seed, subsequence, block),
        Err(_) => Block::filled(T::INVALID),
    }
}
