"""Fills of every size on one core, beside NumPy's."""

from functools import partial
from typing import Any

import numpy as np
import timing

import isorand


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
        for count in timing.lengths(length) if timing.is_picked(only, title) else ():
            works: dict[str, timing.Work] = {
                "isorand": partial(own, out=room[:count]),
                "NumPy": partial(peer, dtype=np.float32, out=room[:count]),
            }
            timing.row_of_size(title, count, works, lambda: None)
