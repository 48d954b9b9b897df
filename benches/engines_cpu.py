"""`Sequence` on one core, beside the library whose numbers each engine repeats.

The Rust benchmark has `rand_xorshift` and glibc, whose calls Python would slow down.
"""

import ctypes
from collections.abc import Iterator
from functools import partial
from typing import Any

import numba
import numpy as np
import timing
from cuda.pathfinder import load_nvidia_dynamic_lib
from numba.cuda import random

import isorand

LEN = 2**24
CURAND_ENGINES = {"xorwow": 101, "mrg32k3a": 121, "philox": 161}


def _numbas_words(states: Any, out: Any) -> None:
    for index in range(len(out)):
        out[index] = random.xoroshiro128p_next(states, 0)


def _oracles(narrow: Any, wide: Any) -> Iterator[tuple[str, str, Any, dict[str, timing.Work]]]:
    """Our engine, method and array, and the oracle's way to the same values."""
    states = np.ones(1, random.xoroshiro128p_dtype)
    yield "xoroshiro128p", "bits", wide, {"Numba": partial(numba.njit(_numbas_words), states, wide)}
    legacy = np.random.RandomState(1)
    yield "mt19937", "bits", narrow, {"NumPy": partial(legacy.randint, 2**32, size=LEN, dtype="u4")}
    doubles, modern = wide.view(np.float64), np.random.Generator(np.random.MT19937(1))
    yield "mt19937", "random", doubles, {"NumPy": partial(modern.random, out=doubles)}

    curand = ctypes.CDLL(load_nvidia_dynamic_lib("curand").abs_path)
    for engine, kind in CURAND_ENGINES.items():
        generator = ctypes.c_void_p()
        if status := curand.curandCreateGeneratorHost(ctypes.byref(generator), kind):
            raise RuntimeError(f"cuRAND returned {status}")
        out = ctypes.c_void_p(narrow.ctypes.data), ctypes.c_size_t(LEN)
        yield engine, "bits", narrow, {"cuRAND": partial(curand.curandGenerate, generator, *out)}


def run() -> None:
    timing.heading("`Sequence` from Python, one core, 2^24 elements", "M/s")
    for engine, method, out, works in _oracles(np.empty(LEN, np.uint32), np.empty(LEN, np.uint64)):
        works["isorand"] = partial(getattr(isorand.Sequence(engine, 1), method), out=out)
        seconds = timing.wall_seconds(works)
        timing.row(f"{engine}, {method} {out.dtype}", seconds, lambda s: LEN / s / 1e6, 2)

    timing.heading("`Sequence` from Python, small calls on the CPU", "ns")
    generators: dict[str, Any] = {
        "isorand": isorand.Sequence("mt19937", 1),
        "NumPy": np.random.RandomState(1),
    }
    for size in (None, 16, 1000):
        works = {name: partial(rng.random, size) for name, rng in generators.items()}
        timing.row(
            f"mt19937, `random({size})`", timing.wall_seconds(works, 2000), lambda s: s * 1e9, None
        )
