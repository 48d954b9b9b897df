"""Arrays of per-thread states, for any engine."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import _native
from .._arguments import stream_handle, whole
from .._sequence import plan_states, start_of
from . import _compilers
from ._primitives import check_index, jitable

# Each engine's record, for the compilers that must be taught its layout.
DTYPES: list[np.dtype[Any]] = []


@dataclass(frozen=True)
class Origin:
    """Where the first state of an array starts, as the caller gave it."""

    seed: Any
    state: Iterable[int] | None
    subsequence_start: int
    draws: int | None = None


class StateArrays:
    """Makes arrays of one engine's states."""

    def __init__(self, engine: str, dtype: np.dtype[Any]) -> None:
        self._engine, self._dtype = engine, dtype
        DTYPES.append(dtype)

    def create(self, n: int | tuple[int], origin: Origin, stream: Any) -> Any:
        shape = tuple(whole("n", length) for length in (n if isinstance(n, tuple) else [n]))
        plan = self._plan(shape, origin)
        states = _compilers.cuda().device_array(shape, dtype=self._dtype, stream=stream)
        self._write(plan, states, stream)
        return states

    def init(self, states: Any, origin: Origin, stream: Any) -> None:
        if getattr(states, "dtype", None) != self._dtype:
            raise TypeError(f"states must be an array of {self._engine}_dtype")
        self._write(self._plan(states.shape, origin), states, stream)

    def _plan(self, shape: tuple[int, ...], origin: Origin) -> _native.StatePlan:
        if len(shape) != 1:
            raise ValueError(f"states must have one axis, not shape {shape}")
        start = start_of(
            origin.seed if origin.state is not None else _seed(origin.seed), origin.state
        )
        return plan_states(self._engine, shape[0], start, origin.subsequence_start, origin.draws)

    def _write(self, plan: _native.StatePlan, states: Any, stream: Any) -> None:
        interface = getattr(states, "__cuda_array_interface__", None)
        if interface is None:
            # A NumPy array, or the simulator's.
            states[:] = plan.create("cpu", None).view(self._dtype)[:, 0]
            return
        if len(states) > 1 and interface["strides"] not in (None, (self._dtype.itemsize,)):
            raise ValueError("states must be contiguous")
        handle = stream_handle(stream) if stream else interface.get("stream")
        plan.write(interface["data"][0], handle or 0)
        if not handle:
            _compilers.cuda().default_stream().synchronize()


@jitable
def state_at(states: Any, index: int) -> Any:
    # Numba's own functions take any number as an index.
    position = np.int64(index)
    check_index(states, position)
    return states[position]


@jitable
def truncate(number: Any) -> Any:
    """As Numba's `uint64(number)`: negatives wrap, and a float such as `time.time()` is cut."""
    return np.uint64(np.int64(number)) if number < 0 else np.uint64(number)


def _seed(seed: Any) -> int:
    if not isinstance(seed, int | float | np.integer | np.floating):
        raise TypeError(f"seed must be a number, not {seed!r}")
    if not -(2**63) <= int(seed) < 2**64:
        raise ValueError(f"seed must fit in 64 bits, but is {seed}")
    return int(truncate(seed))
