"""What `numba.cuda.random` has for xoroshiro128+ beyond what every engine has here."""

from typing import Any

from ._engines import init_xoroshiro128p_state, xoroshiro128p_jump
from ._primitives import Primitive, jitable
from ._states import truncate

__all__ = ["uint64_to_unit_float32", "uint64_to_unit_float64"]

_SKIP = Primitive("xoroshiro128p_skip_subsequences")
_UNIT_F32 = Primitive("xoroshiro128p_unit_f32")
_UNIT_F64 = Primitive("xoroshiro128p_unit_f64")


@jitable
def uint64_to_unit_float32(x: Any) -> Any:
    """A raw word as a float32 in [0, 1)."""
    return _UNIT_F32(None, truncate(x))


@jitable
def uint64_to_unit_float64(x: Any) -> Any:
    """A raw word as a float64 in [0, 1)."""
    return _UNIT_F64(None, truncate(x))


def init_states_in_turn(states: Any, seed: Any, subsequence_start: int) -> None:
    """What `init_xoroshiro128p_states_cpu` compiles to."""
    if len(states) == 0:
        return
    init_xoroshiro128p_state(states, 0, seed)
    first = states[0]
    first["s0"], first["s1"] = _SKIP(None, first["s0"], first["s1"], truncate(subsequence_start))
    for index in range(1, len(states)):
        last = states[index - 1]
        states[index]["s0"], states[index]["s1"] = last["s0"], last["s1"]
        xoroshiro128p_jump(states, index)
