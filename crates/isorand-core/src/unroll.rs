//! Loops that are certain to be written out.

/// If not, nothing tidies up inlined copies, and code that makes them for speed only slows the build.
pub const IS_OPTIMISED: bool = !cfg!(unoptimised);

/// Calls `body` with 0, 1, ... below `N`, which is at most 32. A loop that a compiler leaves
/// rolled puts each array that it indexes in a GPU's slow local memory.
#[inline(always)]
pub fn unrolled<const N: usize>(body: impl FnMut(usize)) {
    unrolled_below::<N>(N, body);
}

/// The same for a `count` that is constant only once this is inlined. Keep `MOST` small: `body` is
/// copied so many times before anything is simplified.
#[inline(always)]
pub fn unrolled_below<const MOST: usize>(count: usize, mut body: impl FnMut(usize)) {
    const { assert!(MOST <= 32) };
    assert!(count <= MOST);
    if !IS_OPTIMISED {
        return (0..count).for_each(body);
    }
    macro_rules! each {
        ($($index:literal)*) => {$(
            if const { $index < MOST } && $index < count {
                body($index);
            }
        )*};
    }
    each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
}

/// Lets a closure be marked `#[inline(always)]`, which stable Rust allows only on an argument.
#[inline(always)]
pub fn inlined<F>(closure: F) -> F {
    closure
}
