"""`Rng`'s distributions in CUDA C++, beside cuRAND's device API and textbook methods on it."""

import math
from functools import partial
from pathlib import Path

import cupy
import numpy as np
import timing
from kernels_cpp import GENERATORS, THREADS, compiled, launcher

DRAWS = 256

# The distribution, its parameters and its mean.
CASES: list[tuple[str, tuple[float, ...], float]] = [
    ("exponential", (1,), 1),
    ("lognormal", (0, 1), math.exp(0.5)),
    ("gamma", (2.5, 1), 2.5),
    ("gamma", (0.3, 1), 0.3),
    ("beta", (2, 3), 0.4),
    ("poisson", (4,), 4),
    ("poisson", (500,), 500),
    ("binomial", (20, 0.3), 6),
    ("binomial", (100, 0.3), 30),
    ("binomial", (10_000, 0.3), 3000),
]
# cuRAND's device API lacks these.
TEXTBOOK = {"gamma", "beta", "binomial"}


def run(only: str = "") -> None:
    module, sums = compiled(Path(__file__).with_suffix(".cu")), cupy.empty(THREADS, np.float32)
    timing.heading("`Rng`'s distributions in CUDA C++, floats in f32", "G/s")
    for method, parameters, mean in CASES:
        work = timing.call_title(method, parameters)
        if not timing.is_picked(only, work):
            continue
        arguments = (sums, np.int32(DRAWS), *map(np.float64, (*parameters, 0)[:2]))
        works: dict[str, timing.Work] = {}
        for name, state in GENERATORS.items():
            who = f"textbook on {name}" if method in TEXTBOOK and name != "isorand" else name
            works[who] = partial(launcher(module, f"{method}_{state}", THREADS), arguments)
            works[who]()
            timing.check_mean(f"{work} by {who}", sums.get().mean() / DRAWS, mean)
        show = partial(timing.rate, THREADS * DRAWS / 1e9)
        timing.row(work, timing.gpu_seconds(works, calls=2), show, None)
