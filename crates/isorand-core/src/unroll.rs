//! Loops that are certain to be written out.

/// Calls `body` with 0, 1, ... up to `count`, a constant of at most 32. A loop that a compiler
/// leaves rolled puts each array that it indexes in a GPU's slow local memory.
#[inline(always)]
pub fn unrolled(count: usize, mut body: impl FnMut(usize)) {
    macro_rules! each {
        ($($index:literal)*) => { $(if $index < count { body($index); })* };
    }
    each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
}

/// Lets a closure be marked `#[inline(always)]`, which stable Rust allows only on an argument.
#[inline(always)]
pub fn inlined<F>(closure: F) -> F {
    closure
}
