"""The classic engines: arrays in their serial order, and arrays of their states."""

import secrets
from collections.abc import Iterable
from typing import Any

from . import _native
from ._arguments import whole
from ._stream import Stream


class Sequence(Stream):
    """Fills arrays with what a loop over a classic engine would draw, on the CPU or a GPU.

    engine
        "xoroshiro128p", "xorshift128", "lcg", "xorwow", "mt19937", "mrg32k3a" or "philox".
    seed
        An integer for the engine's own seeding: 32 bits for "lcg" and "mt19937", and 64 for the
        others. None takes one from the system.
    subsequence
        Which of the engine's non-overlapping streams to draw from. The LCG has only one.
    state
        The words to start from, in place of a seed.

    The position counts raw words. A uniform takes one word, or two 32-bit ones for a float64, and
    a normal twice as many. The samplers' other arguments are those of `Generator`'s.
    """

    __slots__ = ()
    _source: _native.SequenceSource

    def __init__(
        self,
        engine: str,
        seed: int | None = None,
        subsequence: int = 0,
        device: Any = "cpu",
        *,
        state: Iterable[int] | None = None,
    ) -> None:
        if seed is None and state is None:
            seed = secrets.randbits(_native.seed_bits(engine))
        subsequence = whole("subsequence", subsequence)
        self._source = _native.SequenceSource(engine, start_of(seed, state), subsequence)
        self.device = device

    @property
    def engine(self) -> str:
        """The engine's name."""
        return self._source.engine

    @property
    def seed(self) -> int | None:
        """The seed, or None if it started from a state."""
        start = self._source.start
        return start if isinstance(start, int) else None

    def __repr__(self) -> str:
        return f"<isorand.Sequence {self.engine} seed={self.seed} {self._place()}>"


# Pickles name the class by this, so that private modules are free to move.
Sequence.__module__ = "isorand"


def create_states(
    engine: str,
    n: int,
    seed: int | None = None,
    subsequence_start: int = 0,
    *,
    draws: int | None = None,
    state: Iterable[int] | None = None,
    device: Any = "cpu",
    stream: Any = None,
) -> Any:
    """One state of a classic engine for each of `n` threads, as a row of words each.

    State i starts subsequence `subsequence_start + i`, from a `seed` or a `state` as in `Sequence`.
    The array passes straight to a CUDA C++ kernel; `isorand.numba` makes the arrays for Numba's.

    draws
        For the LCG only: how many raw words each state may give before it meets the next one's.
    """
    plan = plan_states(engine, whole("n", n), start_of(seed, state), subsequence_start, draws)
    return plan.create(str(device), stream)


def plan_states(
    engine: str, n: int, start: int | list[int], subsequence_start: int, draws: int | None
) -> _native.StatePlan:
    first = whole("subsequence_start", subsequence_start)
    return _native.StatePlan(
        engine, n, start, first, None if draws is None else whole("draws", draws)
    )


def start_of(seed: int | None, state: Iterable[int] | None) -> int | list[int]:
    if (seed is None) == (state is None):
        raise TypeError("give either a seed or a state")
    return whole("seed", seed) if state is None else [whole("state", word) for word in state]
