"""`Rng`'s distributions in a Numba kernel, beside textbook methods on `numba.cuda.random`."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import timing
from kernels_numba import BLOCKS, THREADS, summing, summing_rng
from numba import cuda
from numba.cuda.random import xoroshiro128p_normal_float32 as normal
from numba.cuda.random import xoroshiro128p_uniform_float32 as uniform
from numpy import float32

import isorand.numba
from isorand.numba import Rng

DRAWS = 256
SHAPE, RATE = 2.5, 4

# Numba would do arithmetic with a plain number in float64.
ONE, HALF, SQUEEZE = float32(1), float32(0.5), float32(0.0331)
D, C = float32(SHAPE - 1 / 3), float32(1 / math.sqrt(9 * SHAPE - 3))
CHANCE_OF_NONE = float32(math.exp(-RATE))


def exponential(states: Any, thread: int) -> Any:
    # Numba's float32 uniform can round up to 1, so `1 - u` could be 0. Its own is almost never 0.
    return -math.log(uniform(states, thread))


def lognormal(states: Any, thread: int) -> Any:
    return math.exp(normal(states, thread))


def gamma(states: Any, thread: int) -> Any:
    """Marsaglia and Tsang's rejection."""
    while True:
        z = normal(states, thread)
        root = ONE + C * z
        if root > float32(0):
            v, u, square = root * root * root, uniform(states, thread), z * z
            if u < ONE - SQUEEZE * square * square:
                return D * v
            if math.log(u) < HALF * square + D * (ONE - v + math.log(v)):
                return D * v


def poisson(states: Any, thread: int) -> Any:
    """Knuth's product of uniforms."""
    count, product = float32(0), uniform(states, thread)
    while product > CHANCE_OF_NONE:
        count += ONE
        product *= uniform(states, thread)
    return count


# The title, our draw, the textbook's, and their mean.
CASES: list[tuple[str, Callable[[Rng], Any], Callable[[Any, int], Any], float]] = [
    ("exponential(1)", lambda rng: rng.exponential(), exponential, 1),
    ("lognormal(0, 1)", lambda rng: rng.lognormal(), lognormal, math.exp(0.5)),
    (f"gamma({SHAPE})", lambda rng: rng.gamma(SHAPE), gamma, SHAPE),
    (f"poisson({RATE})", lambda rng: float32(rng.poisson(RATE)), poisson, RATE),
]


def run(only: str = "") -> None:
    timing.heading("Numba: `Rng`'s distributions in a kernel, floats in f32", "G/s")
    states = isorand.numba.create_xoroshiro128p_states(BLOCKS * THREADS, seed=1)
    out = cuda.device_array(BLOCKS * THREADS, float32)
    for work, ours, theirs, mean in CASES:
        if not timing.is_picked(only, work):
            continue
        works: dict[str, timing.Work] = {}
        for who, kernel in [
            ("isorand", summing_rng(ours)),
            ("textbook on Numba", summing(cuda.jit(theirs, device=True), float32)),
        ]:
            works[who] = partial(kernel[BLOCKS, THREADS], states, DRAWS, out)
            works[who]()
            timing.check_mean(f"{work} by {who}", out.copy_to_host().mean() / DRAWS, mean)
        show = partial(timing.rate, len(out) * DRAWS / 1e9)
        timing.row(work, timing.gpu_seconds(works, calls=2), show, None)
