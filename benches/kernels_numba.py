"""`isorand.numba` beside `numba.cuda.random`, in the same kernels."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import timing
from numba import cuda
from numba.cuda import random as numba_random

import isorand.numba
from isorand.numba import Rng

MODULES = {"isorand": isorand.numba, "Numba": numba_random}
BLOCKS, THREADS, DRAWS = 4224, 256, 4096

FIRST_CALL = """
import time
from numba import cuda
from {} import create_xoroshiro128p_states
cuda.device_array(1)
start = time.perf_counter()
create_xoroshiro128p_states(1536, seed=1)
cuda.synchronize()
print(time.perf_counter() - start)
"""


def set_up() -> None:
    timing.heading("Numba: making states", "ms")

    def first_call(module: Any) -> float:
        command = [sys.executable, "-c", FIRST_CALL.format(module.__name__)]
        return float(subprocess.check_output(command, env=os.environ | {"CUDA_CACHE_DISABLE": "1"}))

    first = {name: first_call(module) for name, module in MODULES.items()}
    timing.row("the first call in a process, empty driver cache", first, timing.milliseconds, 2.0)

    def create(module: Any, count: int) -> float:
        start = time.perf_counter()
        states = module.create_xoroshiro128p_states(count, seed=1)
        cuda.synchronize()
        seconds = time.perf_counter() - start
        del states
        cuda.current_context().deallocations.clear()
        return seconds

    for work, count, least in [("1,536 states", 1536, None), ("2^24 states", 2**24, 1000.0)]:
        create(numba_random, 1)
        ours = float(np.median([create(isorand.numba, count) for _ in range(9)]))
        seconds = {"isorand": ours, "Numba": create(numba_random, count)}
        timing.row(f"{work}, allocation included", seconds, timing.milliseconds, least)


def counting_hits(uniform: Any) -> Any:
    def kernel(states: Any, draws: int, out: Any) -> None:
        thread, hits = cuda.grid(1), 0
        for _ in range(draws // 2):
            x, y = uniform(states, thread), uniform(states, thread)
            if x**2 + y**2 <= 1.0:
                hits += 1
        out[thread] = hits

    return cuda.jit(kernel)


def summing(draw: Any, dtype: Any) -> Any:
    def kernel(states: Any, draws: int, out: Any) -> None:
        thread, total = cuda.grid(1), dtype(0)
        for _ in range(draws):
            total += draw(states, thread)
        out[thread] = total

    return cuda.jit(kernel)


def summing_in_fours(make: Any, draw: Any) -> Any:
    """A pass of Numba's `range` loop takes five instructions: half as many as a draw from `Rng`."""
    make, draw = (cuda.jit(function, device=True) for function in (make, draw))

    def kernel(states: Any, draws: int, out: Any) -> None:
        thread, total = cuda.grid(1), np.float32(0)
        source = make(states, thread)
        for _ in range(draws // 4):
            total += draw(source, thread) + draw(source, thread)
            total += draw(source, thread) + draw(source, thread)
        out[thread] = total

    return cuda.jit(kernel)


def summing_rng(draw: Callable[[Rng], Any]) -> Any:
    inlined = cuda.jit(draw, device=True)

    def kernel(states: Any, draws: int, out: Any) -> None:
        thread, total = cuda.grid(1), np.float32(0)
        rng = Rng(1, thread)
        for _ in range(draws):
            total += inlined(rng)
        out[thread] = total

    return cuda.jit(kernel)


def kernels() -> None:
    timing.heading("Numba: draws in a kernel", "G/s")
    states = isorand.numba.create_xoroshiro128p_states(BLOCKS * THREADS, seed=1)
    out = cuda.device_array(BLOCKS * THREADS, np.float32)

    def compare(work: str, ours: Any, theirs: Any, least: float | None) -> None:
        works: dict[str, timing.Work] = {
            name: partial(kernel[BLOCKS, THREADS], states, DRAWS, out)
            for name, kernel in [("isorand", ours), ("Numba", theirs)]
        }
        timing.row(work, timing.gpu_seconds(works, 2), lambda s: len(out) * DRAWS / s / 1e9, least)

    def both(make: Callable[[Any], Any], name: str) -> list[Any]:
        return [make(getattr(module, f"xoroshiro128p_{name}")) for module in MODULES.values()]

    pi = both(counting_hits, "uniform_float32")
    uniform = both(partial(summing, dtype=np.float32), "uniform_float32")
    normal = both(partial(summing, dtype=np.float32), "normal_float32")
    wide = both(partial(summing, dtype=np.float64), "normal_float64")
    compare("the π kernel, only the import changed", pi[0], pi[1], 0.97)
    compare("normal f32, only the import changed", normal[0], normal[1], 2.0)
    compare("normal f64, only the import changed", wide[0], wide[1], 1.0)

    def in_fours(ours: Callable[[Rng, int], Any], theirs: Any) -> tuple[Any, Any]:
        with_rng = summing_in_fours(lambda _, thread: Rng(1, thread), ours)
        return with_rng, summing_in_fours(lambda states, _: states, theirs.py_func)

    fours = in_fours(lambda rng, _: rng.uniform(), numba_random.xoroshiro128p_uniform_float32)
    compare("`Rng`, uniform f32, four a pass", *fours, 2.0)
    fours = in_fours(lambda rng, _: rng.normal(), numba_random.xoroshiro128p_normal_float32)
    compare("`Rng`, normal f32, four a pass", *fours, 5.0)
    compare("`Rng`, uniform f32, one a pass", summing_rng(lambda r: r.uniform()), uniform[1], None)
    compare("`Rng`, normal f32, one a pass", summing_rng(lambda r: r.normal()), normal[1], None)


def run() -> None:
    set_up()
    kernels()
