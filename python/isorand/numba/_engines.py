"""Each classic engine's states, and the functions that draw from them.

Generated from isorand-core by `cargo xtask ptx`: do not edit.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ._primitives import Primitive, jitable
from ._states import Origin, StateArrays, state_at, truncate

__all__ = [
    "create_lcg_states",
    "create_mrg32k3a_states",
    "create_philox_states",
    "create_xoroshiro128p_states",
    "create_xorshift128_states",
    "create_xorwow_states",
    "init_lcg_states",
    "init_lcg_states_cpu",
    "init_mrg32k3a_state",
    "init_mrg32k3a_states",
    "init_mrg32k3a_states_cpu",
    "init_philox_state",
    "init_philox_states",
    "init_philox_states_cpu",
    "init_xoroshiro128p_state",
    "init_xoroshiro128p_states",
    "init_xoroshiro128p_states_cpu",
    "init_xorshift128_state",
    "init_xorshift128_states",
    "init_xorshift128_states_cpu",
    "init_xorwow_state",
    "init_xorwow_states",
    "init_xorwow_states_cpu",
    "lcg_advance",
    "lcg_dtype",
    "lcg_integers",
    "lcg_next",
    "lcg_normal_float32",
    "lcg_normal_float64",
    "lcg_normal_pair_float32",
    "lcg_normal_pair_float64",
    "lcg_uniform_float32",
    "lcg_uniform_float64",
    "lcg_uniform_in_float32",
    "lcg_uniform_in_float64",
    "mrg32k3a_advance",
    "mrg32k3a_dtype",
    "mrg32k3a_integers",
    "mrg32k3a_jump",
    "mrg32k3a_next",
    "mrg32k3a_normal_float32",
    "mrg32k3a_normal_float64",
    "mrg32k3a_normal_pair_float32",
    "mrg32k3a_normal_pair_float64",
    "mrg32k3a_uniform_float32",
    "mrg32k3a_uniform_float64",
    "mrg32k3a_uniform_in_float32",
    "mrg32k3a_uniform_in_float64",
    "philox_advance",
    "philox_dtype",
    "philox_integers",
    "philox_jump",
    "philox_next",
    "philox_normal_float32",
    "philox_normal_float64",
    "philox_normal_pair_float32",
    "philox_normal_pair_float64",
    "philox_uniform_float32",
    "philox_uniform_float64",
    "philox_uniform_in_float32",
    "philox_uniform_in_float64",
    "xoroshiro128p_advance",
    "xoroshiro128p_dtype",
    "xoroshiro128p_integers",
    "xoroshiro128p_jump",
    "xoroshiro128p_next",
    "xoroshiro128p_normal_float32",
    "xoroshiro128p_normal_float64",
    "xoroshiro128p_normal_pair_float32",
    "xoroshiro128p_normal_pair_float64",
    "xoroshiro128p_uniform_float32",
    "xoroshiro128p_uniform_float64",
    "xoroshiro128p_uniform_in_float32",
    "xoroshiro128p_uniform_in_float64",
    "xorshift128_advance",
    "xorshift128_dtype",
    "xorshift128_integers",
    "xorshift128_jump",
    "xorshift128_next",
    "xorshift128_normal_float32",
    "xorshift128_normal_float64",
    "xorshift128_normal_pair_float32",
    "xorshift128_normal_pair_float64",
    "xorshift128_uniform_float32",
    "xorshift128_uniform_float64",
    "xorshift128_uniform_in_float32",
    "xorshift128_uniform_in_float64",
    "xorwow_advance",
    "xorwow_dtype",
    "xorwow_integers",
    "xorwow_jump",
    "xorwow_next",
    "xorwow_normal_float32",
    "xorwow_normal_float64",
    "xorwow_normal_pair_float32",
    "xorwow_normal_pair_float64",
    "xorwow_uniform_float32",
    "xorwow_uniform_float64",
    "xorwow_uniform_in_float32",
    "xorwow_uniform_in_float64",
]


xoroshiro128p_dtype = np.dtype([("s0", np.uint64), ("s1", np.uint64)], align=True)
_XOROSHIRO128P = StateArrays("xoroshiro128p", xoroshiro128p_dtype)
_XOROSHIRO128P_BITS = Primitive("xoroshiro128p_bits")
_XOROSHIRO128P_INTEGERS = Primitive("xoroshiro128p_integers")
_XOROSHIRO128P_RANDOM_F32 = Primitive("xoroshiro128p_random_f32")
_XOROSHIRO128P_RANDOM_F64 = Primitive("xoroshiro128p_random_f64")
_XOROSHIRO128P_UNIFORM_F32 = Primitive("xoroshiro128p_uniform_f32")
_XOROSHIRO128P_UNIFORM_F64 = Primitive("xoroshiro128p_uniform_f64")
_XOROSHIRO128P_NORMAL_F32 = Primitive("xoroshiro128p_normal_f32")
_XOROSHIRO128P_NORMAL_F64 = Primitive("xoroshiro128p_normal_f64")
_XOROSHIRO128P_NORMAL_PAIR_F32 = Primitive("xoroshiro128p_normal_pair_f32")
_XOROSHIRO128P_NORMAL_PAIR_F64 = Primitive("xoroshiro128p_normal_pair_f64")
_XOROSHIRO128P_ADVANCE = Primitive("xoroshiro128p_advance")
_XOROSHIRO128P_JUMP = Primitive("xoroshiro128p_jump")
_XOROSHIRO128P_NEW = Primitive("xoroshiro128p_new")


def create_xoroshiro128p_states(n: int | tuple[int], seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> Any:
    """A new device array of `n` states, one for each thread; see `init_xoroshiro128p_states`."""
    return _XOROSHIRO128P.create(n, Origin(seed, state, subsequence_start), stream)


def init_xoroshiro128p_states(states: Any, seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> None:
    """Make `states[i]` the start of subsequence `subsequence_start + i` of a seed or a state.

    Subsequences do not overlap.

    The states are made on the GPU, at a cost that barely depends on `subsequence_start`. As in
    Numba, the work is queued on `stream`, or else on the array's own; with neither, it is done
    when this returns.
    """
    _XOROSHIRO128P.init(states, Origin(seed, state, subsequence_start), stream)


def init_xoroshiro128p_states_cpu(states: Any, seed: Any = None, subsequence_start: int = 0, *, state: Iterable[int] | None = None) -> None:
    """As `init_xoroshiro128p_states`, for a NumPy array."""
    _XOROSHIRO128P.init(states, Origin(seed, state, subsequence_start), 0)


@jitable
def xoroshiro128p_next(states: Any, index: int) -> Any:
    """The next raw word; advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], value = _XOROSHIRO128P_BITS(None, state["s0"], state["s1"])
    return value


@jitable
def xoroshiro128p_integers(states: Any, index: int, low: int, high: int) -> Any:
    """An int64 in [low, high), with no bias; advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], value = _XOROSHIRO128P_INTEGERS(None, state["s0"], state["s1"], low, high)
    return value


@jitable
def xoroshiro128p_uniform_float32(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], value = _XOROSHIRO128P_RANDOM_F32(None, state["s0"], state["s1"])
    return value


@jitable
def xoroshiro128p_uniform_float64(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], value = _XOROSHIRO128P_RANDOM_F64(None, state["s0"], state["s1"])
    return value


@jitable
def xoroshiro128p_uniform_in_float32(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], value = _XOROSHIRO128P_UNIFORM_F32(None, state["s0"], state["s1"], low, high)
    return value


@jitable
def xoroshiro128p_uniform_in_float64(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], value = _XOROSHIRO128P_UNIFORM_F64(None, state["s0"], state["s1"], low, high)
    return value


@jitable
def xoroshiro128p_normal_float32(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], value = _XOROSHIRO128P_NORMAL_F32(None, state["s0"], state["s1"])
    return value


@jitable
def xoroshiro128p_normal_float64(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], value = _XOROSHIRO128P_NORMAL_F64(None, state["s0"], state["s1"])
    return value


@jitable
def xoroshiro128p_normal_pair_float32(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], first, second = _XOROSHIRO128P_NORMAL_PAIR_F32(None, state["s0"], state["s1"])
    return first, second


@jitable
def xoroshiro128p_normal_pair_float64(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["s0"], state["s1"], first, second = _XOROSHIRO128P_NORMAL_PAIR_F64(None, state["s0"], state["s1"])
    return first, second


@jitable
def xoroshiro128p_advance(states: Any, index: int, steps: int) -> None:
    """Advance `states[index]` by this many words, in O(log steps)."""
    state = state_at(states, index)
    state["s0"], state["s1"] = _XOROSHIRO128P_ADVANCE(None, state["s0"], state["s1"], steps)


@jitable
def xoroshiro128p_jump(states: Any, index: int) -> None:
    """Advance `states[index]` to the same place in the next subsequence."""
    state = state_at(states, index)
    state["s0"], state["s1"] = _XOROSHIRO128P_JUMP(None, state["s0"], state["s1"])


@jitable
def init_xoroshiro128p_state(states: Any, index: int, seed: Any) -> None:
    """Make `states[index]` the start of the seed's subsequence 0."""
    state = state_at(states, index)
    state["s0"], state["s1"] = _XOROSHIRO128P_NEW(None, truncate(seed))


xorshift128_dtype = np.dtype([("x", np.uint32), ("y", np.uint32), ("z", np.uint32), ("w", np.uint32)], align=True)
_XORSHIFT128 = StateArrays("xorshift128", xorshift128_dtype)
_XORSHIFT128_BITS = Primitive("xorshift128_bits")
_XORSHIFT128_INTEGERS = Primitive("xorshift128_integers")
_XORSHIFT128_RANDOM_F32 = Primitive("xorshift128_random_f32")
_XORSHIFT128_RANDOM_F64 = Primitive("xorshift128_random_f64")
_XORSHIFT128_UNIFORM_F32 = Primitive("xorshift128_uniform_f32")
_XORSHIFT128_UNIFORM_F64 = Primitive("xorshift128_uniform_f64")
_XORSHIFT128_NORMAL_F32 = Primitive("xorshift128_normal_f32")
_XORSHIFT128_NORMAL_F64 = Primitive("xorshift128_normal_f64")
_XORSHIFT128_NORMAL_PAIR_F32 = Primitive("xorshift128_normal_pair_f32")
_XORSHIFT128_NORMAL_PAIR_F64 = Primitive("xorshift128_normal_pair_f64")
_XORSHIFT128_ADVANCE = Primitive("xorshift128_advance")
_XORSHIFT128_JUMP = Primitive("xorshift128_jump")
_XORSHIFT128_NEW = Primitive("xorshift128_new")


def create_xorshift128_states(n: int | tuple[int], seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> Any:
    """A new device array of `n` states, one for each thread; see `init_xorshift128_states`."""
    return _XORSHIFT128.create(n, Origin(seed, state, subsequence_start), stream)


def init_xorshift128_states(states: Any, seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> None:
    """Make `states[i]` the start of subsequence `subsequence_start + i` of a seed or a state.

    Subsequences do not overlap.

    The states are made on the GPU, at a cost that barely depends on `subsequence_start`. As in
    Numba, the work is queued on `stream`, or else on the array's own; with neither, it is done
    when this returns.
    """
    _XORSHIFT128.init(states, Origin(seed, state, subsequence_start), stream)


def init_xorshift128_states_cpu(states: Any, seed: Any = None, subsequence_start: int = 0, *, state: Iterable[int] | None = None) -> None:
    """As `init_xorshift128_states`, for a NumPy array."""
    _XORSHIFT128.init(states, Origin(seed, state, subsequence_start), 0)


@jitable
def xorshift128_next(states: Any, index: int) -> Any:
    """The next raw word; advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], value = _XORSHIFT128_BITS(None, state["x"], state["y"], state["z"], state["w"])
    return value


@jitable
def xorshift128_integers(states: Any, index: int, low: int, high: int) -> Any:
    """An int64 in [low, high), with no bias; advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], value = _XORSHIFT128_INTEGERS(None, state["x"], state["y"], state["z"], state["w"], low, high)
    return value


@jitable
def xorshift128_uniform_float32(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], value = _XORSHIFT128_RANDOM_F32(None, state["x"], state["y"], state["z"], state["w"])
    return value


@jitable
def xorshift128_uniform_float64(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], value = _XORSHIFT128_RANDOM_F64(None, state["x"], state["y"], state["z"], state["w"])
    return value


@jitable
def xorshift128_uniform_in_float32(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], value = _XORSHIFT128_UNIFORM_F32(None, state["x"], state["y"], state["z"], state["w"], low, high)
    return value


@jitable
def xorshift128_uniform_in_float64(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], value = _XORSHIFT128_UNIFORM_F64(None, state["x"], state["y"], state["z"], state["w"], low, high)
    return value


@jitable
def xorshift128_normal_float32(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], value = _XORSHIFT128_NORMAL_F32(None, state["x"], state["y"], state["z"], state["w"])
    return value


@jitable
def xorshift128_normal_float64(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], value = _XORSHIFT128_NORMAL_F64(None, state["x"], state["y"], state["z"], state["w"])
    return value


@jitable
def xorshift128_normal_pair_float32(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], first, second = _XORSHIFT128_NORMAL_PAIR_F32(None, state["x"], state["y"], state["z"], state["w"])
    return first, second


@jitable
def xorshift128_normal_pair_float64(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"], first, second = _XORSHIFT128_NORMAL_PAIR_F64(None, state["x"], state["y"], state["z"], state["w"])
    return first, second


@jitable
def xorshift128_advance(states: Any, index: int, steps: int) -> None:
    """Advance `states[index]` by this many words, in O(log steps)."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"] = _XORSHIFT128_ADVANCE(None, state["x"], state["y"], state["z"], state["w"], steps)


@jitable
def xorshift128_jump(states: Any, index: int) -> None:
    """Advance `states[index]` to the same place in the next subsequence."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"] = _XORSHIFT128_JUMP(None, state["x"], state["y"], state["z"], state["w"])


@jitable
def init_xorshift128_state(states: Any, index: int, seed: Any) -> None:
    """Make `states[index]` the start of the seed's subsequence 0."""
    state = state_at(states, index)
    state["x"], state["y"], state["z"], state["w"] = _XORSHIFT128_NEW(None, truncate(seed))


lcg_dtype = np.dtype([("last", np.uint32)], align=True)
_LCG = StateArrays("lcg", lcg_dtype)
_LCG_BITS = Primitive("lcg_bits")
_LCG_INTEGERS = Primitive("lcg_integers")
_LCG_RANDOM_F32 = Primitive("lcg_random_f32")
_LCG_RANDOM_F64 = Primitive("lcg_random_f64")
_LCG_UNIFORM_F32 = Primitive("lcg_uniform_f32")
_LCG_UNIFORM_F64 = Primitive("lcg_uniform_f64")
_LCG_NORMAL_F32 = Primitive("lcg_normal_f32")
_LCG_NORMAL_F64 = Primitive("lcg_normal_f64")
_LCG_NORMAL_PAIR_F32 = Primitive("lcg_normal_pair_f32")
_LCG_NORMAL_PAIR_F64 = Primitive("lcg_normal_pair_f64")
_LCG_ADVANCE = Primitive("lcg_advance")


def create_lcg_states(n: int | tuple[int], seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, draws: int | None = None, state: Iterable[int] | None = None) -> Any:
    """A new device array of `n` states, one for each thread; see `init_lcg_states`."""
    return _LCG.create(n, Origin(seed, state, subsequence_start, draws), stream)


def init_lcg_states(states: Any, seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, draws: int | None = None, state: Iterable[int] | None = None) -> None:
    """Make `states[i]` the start of subsequence `subsequence_start + i` of a seed or a state.

    Each has `draws` raw words, and all must fit in the period of 2**31.

    The states are made on the GPU, at a cost that barely depends on `subsequence_start`. As in
    Numba, the work is queued on `stream`, or else on the array's own; with neither, it is done
    when this returns.
    """
    _LCG.init(states, Origin(seed, state, subsequence_start, draws), stream)


def init_lcg_states_cpu(states: Any, seed: Any = None, subsequence_start: int = 0, *, draws: int | None = None, state: Iterable[int] | None = None) -> None:
    """As `init_lcg_states`, for a NumPy array."""
    _LCG.init(states, Origin(seed, state, subsequence_start, draws), 0)


@jitable
def lcg_next(states: Any, index: int) -> Any:
    """The next raw word; advances `states[index]`."""
    state = state_at(states, index)
    state["last"], value = _LCG_BITS(None, state["last"])
    return value


@jitable
def lcg_integers(states: Any, index: int, low: int, high: int) -> Any:
    """An int64 in [low, high), with no bias; advances `states[index]`."""
    state = state_at(states, index)
    state["last"], value = _LCG_INTEGERS(None, state["last"], low, high)
    return value


@jitable
def lcg_uniform_float32(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["last"], value = _LCG_RANDOM_F32(None, state["last"])
    return value


@jitable
def lcg_uniform_float64(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["last"], value = _LCG_RANDOM_F64(None, state["last"])
    return value


@jitable
def lcg_uniform_in_float32(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["last"], value = _LCG_UNIFORM_F32(None, state["last"], low, high)
    return value


@jitable
def lcg_uniform_in_float64(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["last"], value = _LCG_UNIFORM_F64(None, state["last"], low, high)
    return value


@jitable
def lcg_normal_float32(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["last"], value = _LCG_NORMAL_F32(None, state["last"])
    return value


@jitable
def lcg_normal_float64(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["last"], value = _LCG_NORMAL_F64(None, state["last"])
    return value


@jitable
def lcg_normal_pair_float32(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["last"], first, second = _LCG_NORMAL_PAIR_F32(None, state["last"])
    return first, second


@jitable
def lcg_normal_pair_float64(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["last"], first, second = _LCG_NORMAL_PAIR_F64(None, state["last"])
    return first, second


@jitable
def lcg_advance(states: Any, index: int, steps: int) -> None:
    """Advance `states[index]` by this many words, in O(log steps)."""
    state = state_at(states, index)
    state["last"] = _LCG_ADVANCE(None, state["last"], steps)


xorwow_dtype = np.dtype([("d", np.uint32), ("v0", np.uint32), ("v1", np.uint32), ("v2", np.uint32), ("v3", np.uint32), ("v4", np.uint32)], align=True)
_XORWOW = StateArrays("xorwow", xorwow_dtype)
_XORWOW_BITS = Primitive("xorwow_bits")
_XORWOW_INTEGERS = Primitive("xorwow_integers")
_XORWOW_RANDOM_F32 = Primitive("xorwow_random_f32")
_XORWOW_RANDOM_F64 = Primitive("xorwow_random_f64")
_XORWOW_UNIFORM_F32 = Primitive("xorwow_uniform_f32")
_XORWOW_UNIFORM_F64 = Primitive("xorwow_uniform_f64")
_XORWOW_NORMAL_F32 = Primitive("xorwow_normal_f32")
_XORWOW_NORMAL_F64 = Primitive("xorwow_normal_f64")
_XORWOW_NORMAL_PAIR_F32 = Primitive("xorwow_normal_pair_f32")
_XORWOW_NORMAL_PAIR_F64 = Primitive("xorwow_normal_pair_f64")
_XORWOW_ADVANCE = Primitive("xorwow_advance")
_XORWOW_JUMP = Primitive("xorwow_jump")
_XORWOW_NEW = Primitive("xorwow_new")


def create_xorwow_states(n: int | tuple[int], seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> Any:
    """A new device array of `n` states, one for each thread; see `init_xorwow_states`."""
    return _XORWOW.create(n, Origin(seed, state, subsequence_start), stream)


def init_xorwow_states(states: Any, seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> None:
    """Make `states[i]` the start of subsequence `subsequence_start + i` of a seed or a state.

    Subsequences do not overlap.

    The states are made on the GPU, at a cost that barely depends on `subsequence_start`. As in
    Numba, the work is queued on `stream`, or else on the array's own; with neither, it is done
    when this returns.
    """
    _XORWOW.init(states, Origin(seed, state, subsequence_start), stream)


def init_xorwow_states_cpu(states: Any, seed: Any = None, subsequence_start: int = 0, *, state: Iterable[int] | None = None) -> None:
    """As `init_xorwow_states`, for a NumPy array."""
    _XORWOW.init(states, Origin(seed, state, subsequence_start), 0)


@jitable
def xorwow_next(states: Any, index: int) -> Any:
    """The next raw word; advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], value = _XORWOW_BITS(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"])
    return value


@jitable
def xorwow_integers(states: Any, index: int, low: int, high: int) -> Any:
    """An int64 in [low, high), with no bias; advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], value = _XORWOW_INTEGERS(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], low, high)
    return value


@jitable
def xorwow_uniform_float32(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], value = _XORWOW_RANDOM_F32(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"])
    return value


@jitable
def xorwow_uniform_float64(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], value = _XORWOW_RANDOM_F64(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"])
    return value


@jitable
def xorwow_uniform_in_float32(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], value = _XORWOW_UNIFORM_F32(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], low, high)
    return value


@jitable
def xorwow_uniform_in_float64(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], value = _XORWOW_UNIFORM_F64(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], low, high)
    return value


@jitable
def xorwow_normal_float32(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], value = _XORWOW_NORMAL_F32(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"])
    return value


@jitable
def xorwow_normal_float64(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], value = _XORWOW_NORMAL_F64(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"])
    return value


@jitable
def xorwow_normal_pair_float32(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], first, second = _XORWOW_NORMAL_PAIR_F32(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"])
    return first, second


@jitable
def xorwow_normal_pair_float64(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], first, second = _XORWOW_NORMAL_PAIR_F64(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"])
    return first, second


@jitable
def xorwow_advance(states: Any, index: int, steps: int) -> None:
    """Advance `states[index]` by this many words, in O(log steps)."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"] = _XORWOW_ADVANCE(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"], steps)


@jitable
def xorwow_jump(states: Any, index: int) -> None:
    """Advance `states[index]` to the same place in the next subsequence."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"] = _XORWOW_JUMP(None, state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"])


@jitable
def init_xorwow_state(states: Any, index: int, seed: Any) -> None:
    """Make `states[index]` the start of the seed's subsequence 0."""
    state = state_at(states, index)
    state["d"], state["v0"], state["v1"], state["v2"], state["v3"], state["v4"] = _XORWOW_NEW(None, truncate(seed))


mrg32k3a_dtype = np.dtype([("s10", np.uint32), ("s11", np.uint32), ("s12", np.uint32), ("s20", np.uint32), ("s21", np.uint32), ("s22", np.uint32)], align=True)
_MRG32K3A = StateArrays("mrg32k3a", mrg32k3a_dtype)
_MRG32K3A_BITS = Primitive("mrg32k3a_bits")
_MRG32K3A_INTEGERS = Primitive("mrg32k3a_integers")
_MRG32K3A_RANDOM_F32 = Primitive("mrg32k3a_random_f32")
_MRG32K3A_RANDOM_F64 = Primitive("mrg32k3a_random_f64")
_MRG32K3A_UNIFORM_F32 = Primitive("mrg32k3a_uniform_f32")
_MRG32K3A_UNIFORM_F64 = Primitive("mrg32k3a_uniform_f64")
_MRG32K3A_NORMAL_F32 = Primitive("mrg32k3a_normal_f32")
_MRG32K3A_NORMAL_F64 = Primitive("mrg32k3a_normal_f64")
_MRG32K3A_NORMAL_PAIR_F32 = Primitive("mrg32k3a_normal_pair_f32")
_MRG32K3A_NORMAL_PAIR_F64 = Primitive("mrg32k3a_normal_pair_f64")
_MRG32K3A_ADVANCE = Primitive("mrg32k3a_advance")
_MRG32K3A_JUMP = Primitive("mrg32k3a_jump")
_MRG32K3A_NEW = Primitive("mrg32k3a_new")


def create_mrg32k3a_states(n: int | tuple[int], seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> Any:
    """A new device array of `n` states, one for each thread; see `init_mrg32k3a_states`."""
    return _MRG32K3A.create(n, Origin(seed, state, subsequence_start), stream)


def init_mrg32k3a_states(states: Any, seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> None:
    """Make `states[i]` the start of subsequence `subsequence_start + i` of a seed or a state.

    Subsequences do not overlap.

    The states are made on the GPU, at a cost that barely depends on `subsequence_start`. As in
    Numba, the work is queued on `stream`, or else on the array's own; with neither, it is done
    when this returns.
    """
    _MRG32K3A.init(states, Origin(seed, state, subsequence_start), stream)


def init_mrg32k3a_states_cpu(states: Any, seed: Any = None, subsequence_start: int = 0, *, state: Iterable[int] | None = None) -> None:
    """As `init_mrg32k3a_states`, for a NumPy array."""
    _MRG32K3A.init(states, Origin(seed, state, subsequence_start), 0)


@jitable
def mrg32k3a_next(states: Any, index: int) -> Any:
    """The next raw word; advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], value = _MRG32K3A_BITS(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"])
    return value


@jitable
def mrg32k3a_integers(states: Any, index: int, low: int, high: int) -> Any:
    """An int64 in [low, high), with no bias; advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], value = _MRG32K3A_INTEGERS(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], low, high)
    return value


@jitable
def mrg32k3a_uniform_float32(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], value = _MRG32K3A_RANDOM_F32(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"])
    return value


@jitable
def mrg32k3a_uniform_float64(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], value = _MRG32K3A_RANDOM_F64(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"])
    return value


@jitable
def mrg32k3a_uniform_in_float32(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], value = _MRG32K3A_UNIFORM_F32(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], low, high)
    return value


@jitable
def mrg32k3a_uniform_in_float64(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], value = _MRG32K3A_UNIFORM_F64(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], low, high)
    return value


@jitable
def mrg32k3a_normal_float32(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], value = _MRG32K3A_NORMAL_F32(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"])
    return value


@jitable
def mrg32k3a_normal_float64(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], value = _MRG32K3A_NORMAL_F64(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"])
    return value


@jitable
def mrg32k3a_normal_pair_float32(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], first, second = _MRG32K3A_NORMAL_PAIR_F32(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"])
    return first, second


@jitable
def mrg32k3a_normal_pair_float64(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], first, second = _MRG32K3A_NORMAL_PAIR_F64(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"])
    return first, second


@jitable
def mrg32k3a_advance(states: Any, index: int, steps: int) -> None:
    """Advance `states[index]` by this many words, in O(log steps)."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"] = _MRG32K3A_ADVANCE(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"], steps)


@jitable
def mrg32k3a_jump(states: Any, index: int) -> None:
    """Advance `states[index]` to the same place in the next subsequence."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"] = _MRG32K3A_JUMP(None, state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"])


@jitable
def init_mrg32k3a_state(states: Any, index: int, seed: Any) -> None:
    """Make `states[index]` the start of the seed's subsequence 0."""
    state = state_at(states, index)
    state["s10"], state["s11"], state["s12"], state["s20"], state["s21"], state["s22"] = _MRG32K3A_NEW(None, truncate(seed))


philox_dtype = np.dtype([("k0", np.uint32), ("k1", np.uint32), ("c0", np.uint32), ("c1", np.uint32), ("c2", np.uint32), ("c3", np.uint32), ("w0", np.uint32), ("w1", np.uint32), ("w2", np.uint32), ("left", np.uint32)], align=True)
_PHILOX = StateArrays("philox", philox_dtype)
_PHILOX_BITS = Primitive("philox_bits")
_PHILOX_INTEGERS = Primitive("philox_integers")
_PHILOX_RANDOM_F32 = Primitive("philox_random_f32")
_PHILOX_RANDOM_F64 = Primitive("philox_random_f64")
_PHILOX_UNIFORM_F32 = Primitive("philox_uniform_f32")
_PHILOX_UNIFORM_F64 = Primitive("philox_uniform_f64")
_PHILOX_NORMAL_F32 = Primitive("philox_normal_f32")
_PHILOX_NORMAL_F64 = Primitive("philox_normal_f64")
_PHILOX_NORMAL_PAIR_F32 = Primitive("philox_normal_pair_f32")
_PHILOX_NORMAL_PAIR_F64 = Primitive("philox_normal_pair_f64")
_PHILOX_ADVANCE = Primitive("philox_advance")
_PHILOX_JUMP = Primitive("philox_jump")
_PHILOX_NEW = Primitive("philox_new")


def create_philox_states(n: int | tuple[int], seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> Any:
    """A new device array of `n` states, one for each thread; see `init_philox_states`."""
    return _PHILOX.create(n, Origin(seed, state, subsequence_start), stream)


def init_philox_states(states: Any, seed: Any = None, subsequence_start: int = 0, stream: Any = 0, *, state: Iterable[int] | None = None) -> None:
    """Make `states[i]` the start of subsequence `subsequence_start + i` of a seed or a state.

    Subsequences do not overlap.

    The states are made on the GPU, at a cost that barely depends on `subsequence_start`. As in
    Numba, the work is queued on `stream`, or else on the array's own; with neither, it is done
    when this returns.
    """
    _PHILOX.init(states, Origin(seed, state, subsequence_start), stream)


def init_philox_states_cpu(states: Any, seed: Any = None, subsequence_start: int = 0, *, state: Iterable[int] | None = None) -> None:
    """As `init_philox_states`, for a NumPy array."""
    _PHILOX.init(states, Origin(seed, state, subsequence_start), 0)


@jitable
def philox_next(states: Any, index: int) -> Any:
    """The next raw word; advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], value = _PHILOX_BITS(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"])
    return value


@jitable
def philox_integers(states: Any, index: int, low: int, high: int) -> Any:
    """An int64 in [low, high), with no bias; advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], value = _PHILOX_INTEGERS(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], low, high)
    return value


@jitable
def philox_uniform_float32(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], value = _PHILOX_RANDOM_F32(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"])
    return value


@jitable
def philox_uniform_float64(states: Any, index: int) -> Any:
    """A uniform in [0, 1); advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], value = _PHILOX_RANDOM_F64(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"])
    return value


@jitable
def philox_uniform_in_float32(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], value = _PHILOX_UNIFORM_F32(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], low, high)
    return value


@jitable
def philox_uniform_in_float64(states: Any, index: int, low: float, high: float) -> Any:
    """A uniform in [low, high); advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], value = _PHILOX_UNIFORM_F64(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], low, high)
    return value


@jitable
def philox_normal_float32(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], value = _PHILOX_NORMAL_F32(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"])
    return value


@jitable
def philox_normal_float64(states: Any, index: int) -> Any:
    """A standard normal; advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], value = _PHILOX_NORMAL_F64(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"])
    return value


@jitable
def philox_normal_pair_float32(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], first, second = _PHILOX_NORMAL_PAIR_F32(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"])
    return first, second


@jitable
def philox_normal_pair_float64(states: Any, index: int) -> Any:
    """Two standard normals for the price of one; advances `states[index]`."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], first, second = _PHILOX_NORMAL_PAIR_F64(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"])
    return first, second


@jitable
def philox_advance(states: Any, index: int, steps: int) -> None:
    """Advance `states[index]` by this many words, in O(log steps)."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"] = _PHILOX_ADVANCE(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"], steps)


@jitable
def philox_jump(states: Any, index: int) -> None:
    """Advance `states[index]` to the same place in the next subsequence."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"] = _PHILOX_JUMP(None, state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"])


@jitable
def init_philox_state(states: Any, index: int, seed: Any) -> None:
    """Make `states[index]` the start of the seed's subsequence 0."""
    state = state_at(states, index)
    state["k0"], state["k1"], state["c0"], state["c1"], state["c2"], state["c3"], state["w0"], state["w1"], state["w2"], state["left"] = _PHILOX_NEW(None, truncate(seed))
