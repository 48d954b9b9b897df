//! A generator's draw in two steps, so that a host's compiler can move the first out of a loop.
//!
//! The first checks the arguments and prepares the distribution. Left with the second in one piece
//! of assembly, it would run at every draw: ptxas moves nothing across a branch.

use core::hint::select_unpredictable;

use super::Number;
use crate::distributions::{Argument, Parameterized, Retries};
use crate::{Distribution, Rng};

/// Calls `$callback!(name, first step, second step);` for each draw from an `Rng`.
#[macro_export]
#[doc(hidden)]
macro_rules! for_each_draw_in_steps {
    ($callback:ident) => {
        $crate::for_each_sampler!($crate::sampler_steps, $callback);
    };
}

#[macro_export]
#[doc(hidden)]
macro_rules! sampler_steps {
    ($callback:ident; $($name:ident: $distribution:ty => $value:ident, $reach:ident $($cached:ident)?;)*) => {
        $($crate::sampler_steps!(@$reach $callback, $name, $distribution, $value);)*
    };
    (@arrays $($unused:tt)*) => {};
    (@everywhere $callback:ident, $name:ident, $distribution:ty, $value:ident) => {
        $callback!(
            concat!("rng_", stringify!($name)),
            $crate::exports::prepare::<$distribution, { size_of::<$distribution>().div_ceil(8) }>,
            $crate::exports::next_prepared::<$value, $distribution, { size_of::<$distribution>().div_ceil(8) }>
        );
    };
}

/// Whether the arguments are valid, and the distribution's words.
type Prepared<const N: usize> = (u32, [u64; N]);

/// Every distribution is plain numbers with no padding between or after them.
union Words<D: Copy, const N: usize> {
    distribution: D,
    words: [u64; N],
}

#[inline(always)]
pub fn prepare<D: Parameterized + Copy, const N: usize>(arguments: D::Arguments) -> Prepared<N> {
    let mut both = Words { words: [0; N] };
    both.distribution = D::prepare(arguments);
    // SAFETY: each byte is a number's, or still 0.
    (D::check(arguments).is_ok().into(), unsafe { both.words })
}

#[inline(always)]
pub fn next_prepared<T: Number, D: Distribution<T> + Parameterized, const N: usize>(
    (rng, (is_valid, words)): (Rng, Prepared<N>),
) -> (Rng, T) {
    const { assert!(size_of::<D>() <= 8 * N) };
    // SAFETY: any bits make a number.
    next_if(is_valid != 0, unsafe { Words::<D, N> { words }.distribution }, rng)
}

/// Both steps.
#[inline(always)]
pub fn next<T: Number, D: Distribution<T> + Parameterized>(
    (rng, arguments): (Rng, D::Arguments),
) -> (Rng, T) {
    next_if(D::check(arguments).is_ok(), D::prepare(arguments), rng)
}

#[inline(always)]
fn next_if<T: Number, D: Distribution<T> + Parameterized>(
    is_valid: bool,
    distribution: D,
    mut rng: Rng,
) -> (Rng, T) {
    // One that has no loop to get lost in is drawn whatever its arguments. With no branch round it,
    // a host can tell whether a spare normal waits.
    let has_loop = D::Argument::IS_WHOLE || matches!(D::RETRIES, Retries::Afresh | Retries::Own);
    if has_loop && !is_valid {
        return (rng, T::INVALID);
    }
    let value = distribution.draw(&mut rng);
    (rng, select_unpredictable(is_valid, value, T::INVALID))
}
