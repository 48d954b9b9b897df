//! Sources of random bits.
//!
//! The classic ones implement [`Engine`], and give the numbers of the libraries that made them
//! known. All but the Mersenne Twister are small enough for a state a thread.

mod derived;
mod engine;
mod lcg;
mod mrg32k3a;
pub mod mt19937;
pub mod philox;
#[doc(hidden)]
pub mod serial;
mod sfc32;
mod state_error;
mod words;
pub mod xoroshiro128p;
mod xorshift128;
mod xorwow;

pub use engine::{Engine, ThreadEngine};
pub use lcg::Lcg;
pub use mrg32k3a::Mrg32k3a;
pub use mt19937::Mt19937;
pub use philox::Philox;
pub use sfc32::Sfc32;
pub use state_error::StateError;
pub use words::RawWord;
#[doc(hidden)]
pub use words::Words;
pub use xoroshiro128p::Xoroshiro128p;
pub use xorshift128::Xorshift128;
pub use xorwow::Xorwow;

/// Calls `$callback!` with every engine that suits a state a thread, and then with `$more`.
///
/// Kernels, device functions, the command and the bindings all follow from this list.
#[macro_export]
macro_rules! for_each_thread_engine {
    ($($callback:ident)::+ $(, $context:tt)? $(; $($more:tt)*)?) => {
        $($callback)::+! {
            $($context;)?
            xoroshiro128p: Xoroshiro128p,
            xorshift128: Xorshift128,
            lcg: Lcg,
            xorwow: Xorwow,
            mrg32k3a: Mrg32k3a,
            philox: Philox,
            $($($more)*)?
        }
    };
}

/// Calls `$callback!` with every classic engine.
#[macro_export]
macro_rules! for_each_engine {
    ($($callback:ident)::+) => {
        $crate::for_each_thread_engine!($($callback)::+; mt19937: Mt19937,);
    };
}

/// The low and the high half of a word.
#[inline(always)]
pub(crate) fn split(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

/// The word with these halves.
#[inline(always)]
pub(crate) fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// Four words read as two wide ones, low halves first.
#[inline(always)]
pub(crate) fn pairs(words: [u32; 4]) -> [u64; 2] {
    [join(words[0], words[1]), join(words[2], words[3])]
}

/// The inverse of [`pairs`].
#[inline(always)]
pub(crate) fn halves(words: [u64; 2]) -> [u32; 4] {
    let ([a, b], [c, d]) = (split(words[0]), split(words[1]));
    [a, b, c, d]
}
