//! The device functions of the classic engines.

use crate::distributions::{Parameterized, Uniform};
use crate::engines::ThreadEngine;
use crate::math::Real;

#[macro_export]
#[doc(hidden)]
macro_rules! engine_device_functions {
    ($callback:ident; $($name:ident: $engine:ident,)*) => {$(
        $crate::engine_device_functions!(@subsequences $callback, $name, $engine);
        $crate::engine_device_functions!(
            @each $callback, $name,
            new: $engine::from_seed_bits,
            advance: $crate::exports::engines::advance::<$engine>,
            bits: drawing($engine::bits),
            integers: $crate::exports::engines::integers::<$engine>,
            random_f32: drawing($engine::uniform::<f32>),
            random_f64: drawing($engine::uniform::<f64>),
            uniform_f32: $crate::exports::engines::uniform::<$engine, f32>,
            uniform_f64: $crate::exports::engines::uniform::<$engine, f64>,
            normal_f32: drawing($engine::normal::<f32>),
            normal_f64: drawing($engine::normal::<f64>),
            normal_pair_f32: drawing($engine::normal_pair::<f32>),
            normal_pair_f64: drawing($engine::normal_pair::<f64>),
        );
    )*};
    (@subsequences $callback:ident, lcg, $engine:ident) => {};
    (@subsequences $callback:ident, $name:ident, $engine:ident) => {
        $crate::engine_device_functions!(
            @each $callback, $name,
            jump: drawing(|engine: &mut $engine| engine.skip_subsequences(1)),
            skip_subsequences: $crate::exports::engines::skip_subsequences::<$engine>,
        );
    };
    (@each $callback:ident, $name:ident, $($method:ident: $function:expr,)*) => {
        $($callback!(concat!(stringify!($name), "_", stringify!($method)), $function);)*
    };
}

#[inline(always)]
pub fn advance<E: ThreadEngine>((mut engine, steps): (E, u64)) -> E {
    engine.advance(steps);
    engine
}

#[inline(always)]
pub fn skip_subsequences<E: ThreadEngine>((mut engine, count): (E, u64)) -> E {
    engine.skip_subsequences(count);
    engine
}

#[inline(always)]
pub fn integers<E: ThreadEngine>((mut engine, low, high): (E, i64, i64)) -> (E, i64) {
    let value = engine.integers(low, high);
    (engine, value)
}

/// Bad bounds leave the engine as it was.
#[inline(always)]
pub fn uniform<E: ThreadEngine, T: Real>((mut engine, low, high): (E, T, T)) -> (E, T) {
    let value = match Uniform::check([low, high]) {
        Ok(()) => engine.uniform_in(Uniform::prepare([low, high])),
        Err(_) => T::INVALID,
    };
    (engine, value)
}
