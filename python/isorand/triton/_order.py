"""Turns the tuple from a `_block` function into one tensor."""

# mypy: allow-untyped-decorators

import triton
import triton.language as tl


@triton.jit
def in_order(values: tl.tuple) -> tl.tensor:
    """The N tensors of a `_block` function as one, with a last axis N times as long.

    Consecutive blocks give consecutive elements of a bulk fill.
    """
    if len(values) == 8:
        evens = in_order((values[0], values[2], values[4], values[6]))
        odds = in_order((values[1], values[3], values[5], values[7]))
    elif len(values) == 4:
        evens = tl.interleave(values[0], values[2])
        odds = tl.interleave(values[1], values[3])
    else:
        tl.static_assert(len(values) == 2, "in_order takes the tuple from a _block function")
        evens, odds = values
    return tl.interleave(evens, odds)
