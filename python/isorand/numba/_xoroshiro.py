"""The device functions of `numba.cuda.random`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._primitives import Primitive, check_index, jitable

__all__ = [
    "init_xoroshiro128p_state",
    "uint64_to_unit_float32",
    "uint64_to_unit_float64",
    "xoroshiro128p_dtype",
    "xoroshiro128p_jump",
    "xoroshiro128p_next",
    "xoroshiro128p_normal_float32",
    "xoroshiro128p_normal_float64",
    "xoroshiro128p_normal_pair_float32",
    "xoroshiro128p_normal_pair_float64",
    "xoroshiro128p_uniform_float32",
    "xoroshiro128p_uniform_float64",
]

xoroshiro128p_dtype = np.dtype([("s0", np.uint64), ("s1", np.uint64)], align=True)

NEW = Primitive("xoroshiro128p_new")
JUMP = Primitive("xoroshiro128p_jump")
_UNIT_F32 = Primitive("xoroshiro128p_unit_f32")
_UNIT_F64 = Primitive("xoroshiro128p_unit_f64")


@jitable
def _state(states: Any, index: int) -> Any:
    # Numba's own functions take any number as an index.
    position = np.int64(index)
    check_index(states, position)
    return states[position]


def _draw(name: str, function: str, about: str) -> Callable[[Any, int], Any]:
    """A function that draws a value, or a pair of them, from `states[index]`."""
    primitive = Primitive(f"xoroshiro128p_{function}")

    def one(states: Any, index: int) -> Any:
        state = _state(states, index)
        state["s0"], state["s1"], value = primitive(None, state["s0"], state["s1"])
        return value

    def pair(states: Any, index: int) -> Any:
        state = _state(states, index)
        state["s0"], state["s1"], first, second = primitive(None, state["s0"], state["s1"])
        return first, second

    draw = pair if "pair" in function else one
    draw.__name__ = draw.__qualname__ = f"xoroshiro128p_{name}"
    draw.__doc__ = f"{about}; advances `states[index]`."
    return jitable(draw)


xoroshiro128p_next = _draw("next", "bits", "The next raw uint64")
xoroshiro128p_uniform_float32 = _draw("uniform_float32", "uniform_f32", "A float32 in [0, 1)")
xoroshiro128p_uniform_float64 = _draw("uniform_float64", "uniform_f64", "A float64 in [0, 1)")
xoroshiro128p_normal_float32 = _draw("normal_float32", "normal_f32", "A standard normal")
xoroshiro128p_normal_float64 = _draw("normal_float64", "normal_f64", "A standard normal")
xoroshiro128p_normal_pair_float32 = _draw(
    "normal_pair_float32", "normal_pair_f32", "Two standard normals for the price of one"
)
xoroshiro128p_normal_pair_float64 = _draw(
    "normal_pair_float64", "normal_pair_f64", "Two standard normals for the price of one"
)


@jitable
def init_xoroshiro128p_state(states: Any, index: int, seed: Any) -> None:
    """Make `states[index]` the start of the seed's subsequence 0."""
    state = _state(states, index)
    state["s0"], state["s1"] = NEW(None, truncate(seed))


@jitable
def xoroshiro128p_jump(states: Any, index: int) -> None:
    """Advance `states[index]` by 2**64 steps."""
    state = _state(states, index)
    state["s0"], state["s1"] = JUMP(None, state["s0"], state["s1"])


@jitable
def uint64_to_unit_float32(x: Any) -> Any:
    """A raw word as a float32 in [0, 1)."""
    return _UNIT_F32(None, truncate(x))


@jitable
def uint64_to_unit_float64(x: Any) -> Any:
    """A raw word as a float64 in [0, 1)."""
    return _UNIT_F64(None, truncate(x))


@jitable
def truncate(number: Any) -> Any:
    """As Numba's `uint64(number)`: negatives wrap, and a float such as `time.time()` is cut."""
    return np.uint64(np.int64(number)) if number < 0 else np.uint64(number)
