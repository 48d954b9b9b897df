"""Making arrays of xoroshiro128+ states."""

from typing import Any

import numpy as np

from .. import _native
from .._arguments import stream_handle, whole
from . import _compilers
from ._primitives import Primitive
from ._xoroshiro import JUMP, NEW, truncate, xoroshiro128p_dtype

__all__ = [
    "create_xoroshiro128p_states",
    "init_xoroshiro128p_states",
    "init_xoroshiro128p_states_cpu",
]

_SKIP = Primitive("xoroshiro128p_skip_subsequences")


def create_xoroshiro128p_states(
    n: int | tuple[int], seed: Any, subsequence_start: int = 0, stream: Any = 0
) -> Any:
    """A new device array of `n` states, one for each thread; see `init_xoroshiro128p_states`."""
    shape = tuple(whole("n", length) for length in (n if isinstance(n, tuple) else [n]))
    states = _compilers.cuda().device_array(shape, dtype=xoroshiro128p_dtype, stream=stream)
    init_xoroshiro128p_states(states, seed, subsequence_start, stream)
    return states


def init_xoroshiro128p_states(
    states: Any, seed: Any, subsequence_start: int = 0, stream: Any = 0
) -> None:
    """Make `states[i]` the start of the seed's subsequence `subsequence_start + i`.

    Subsequences lie 2**64 steps apart. The states are made on the GPU, at a cost that barely
    depends on `subsequence_start`. As in Numba, the work is queued on `stream`, or else on the
    array's own; with neither, it is done when this returns.
    """
    _check_states(states)
    interface = getattr(states, "__cuda_array_interface__", None)
    if interface is None:
        # The simulator's array, which is in host memory.
        return init_xoroshiro128p_states_cpu(states, seed, subsequence_start)
    if len(states) > 1 and interface["strides"] not in (None, (xoroshiro128p_dtype.itemsize,)):
        raise ValueError("states must be contiguous")

    handle = stream_handle(stream) if stream else interface.get("stream")
    start = whole("subsequence_start", subsequence_start)
    _native.init_states(interface["data"][0], len(states), _seed(seed), start, handle or 0)
    if not handle:
        _compilers.cuda().default_stream().synchronize()


def init_xoroshiro128p_states_cpu(states: Any, seed: Any, subsequence_start: int) -> None:
    """As `init_xoroshiro128p_states`, for a NumPy array."""
    _check_states(states)
    made = np.empty(len(states), xoroshiro128p_dtype)
    start = whole("subsequence_start", subsequence_start)
    _native.init_states(made.ctypes.data, len(made), _seed(seed), start, None)
    states[:] = made


def init_states_in_turn(states: Any, seed: Any, subsequence_start: int) -> None:
    """What `init_xoroshiro128p_states_cpu` compiles to."""
    s0, s1 = NEW(None, truncate(seed))
    s0, s1 = _SKIP(None, s0, s1, truncate(subsequence_start))
    for index in range(len(states)):
        states[index]["s0"], states[index]["s1"] = s0, s1
        s0, s1 = JUMP(None, s0, s1)


def _check_states(states: Any) -> None:
    if getattr(states, "dtype", None) != xoroshiro128p_dtype:
        raise TypeError("states must be an array of xoroshiro128p_dtype")
    if len(states.shape) != 1:
        raise ValueError(f"states must have one axis, not shape {states.shape}")


def _seed(seed: Any) -> int:
    if not isinstance(seed, int | float | np.integer | np.floating):
        raise TypeError(f"seed must be a number, not {seed!r}")
    if not -(2**63) <= int(seed) < 2**64:
        raise ValueError(f"seed must fit in 64 bits, but is {seed}")
    return int(truncate(seed))
