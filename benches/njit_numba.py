"""`isorand.numba` beside `numba.cuda.random`, in CPU code."""

from functools import partial
from typing import Any

import numba
import numpy as np
import timing
from numba.cuda import random as numba_random

import isorand.numba

DRAWS = 10**6


def summing(draw: Any) -> Any:
    def total(states: Any) -> float:
        result = 0.0
        for _ in range(DRAWS):
            result += draw(states, 0)
        return result

    return numba.njit(total)


def run() -> None:
    timing.heading("Numba: draws in `@njit` code", "ns")
    states = np.empty(1, isorand.numba.xoroshiro128p_dtype)
    isorand.numba.init_xoroshiro128p_states_cpu(states, 1, 0)
    for name in ("xoroshiro128p_uniform_float32", "xoroshiro128p_normal_float32"):
        works: dict[str, timing.Work] = {
            library: partial(summing(getattr(module, name)), states)
            for library, module in [("isorand", isorand.numba), ("Numba", numba_random)]
        }
        timing.row(f"`{name}`", timing.wall_seconds(works), lambda s: s / DRAWS * 1e9, None)
