"""Fills of every size on one core, beside NumPy's."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import timing

import isorand


def lengths(longest: int) -> Iterator[int]:
    """Odd ones, each about 31 times the one before."""
    yield from (length for power in range(7) if (length := 31**power) < longest)
    yield longest


def compare(
    title: str, length: int, works: dict[str, timing.Work], finish: Callable[[], object]
) -> None:
    calls, samples = min(max(10**7 // length, 1), 500), timing.SAMPLES if length < 10**9 else 1
    seconds = timing.wall_seconds(works, calls, finish, samples)
    timing.row(f"{title}, {length:,}", seconds, timing.microseconds, None)


def run(only: str = "", length: int = 10**8 + 7) -> None:
    timing.heading("Python, one core, float32 into an array", "µs a call")
    ours, theirs = isorand.default_rng(1), np.random.Generator(np.random.SFC64(1))
    room = np.empty(length, np.float32)
    samplers: list[tuple[str, Any, Any]] = [
        ("uniform", ours.random, theirs.random),
        ("normal", ours.standard_normal, theirs.standard_normal),
        ("gamma(7.7)", partial(ours.gamma, 7.7), partial(theirs.standard_gamma, 7.7)),
    ]
    for title, own, peer in samplers:
        for count in lengths(length) if timing.is_picked(only, title) else ():
            works: dict[str, timing.Work] = {
                "isorand": partial(own, out=room[:count]),
                "NumPy": partial(peer, dtype=np.float32, out=room[:count]),
            }
            compare(title, count, works, lambda: None)
