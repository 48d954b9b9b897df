"""π in a Numba kernel, twice: on `numba.cuda.random`'s states, and with no states at all."""

import math
from typing import Any

import numpy as np
from numba import config, cuda

from isorand.numba import Rng, create_xoroshiro128p_states, xoroshiro128p_uniform_float32

# The simulator is a million times slower than a GPU.
BLOCKS, THREADS, POINTS = (2, 8, 500) if config.ENABLE_CUDASIM else (24, 64, 10_000)


def with_states(states: Any, hits: Any) -> None:
    thread = cuda.grid(1)
    for _ in range(POINTS):
        x = xoroshiro128p_uniform_float32(states, thread)
        y = xoroshiro128p_uniform_float32(states, thread)
        hits[thread] += x * x + y * y <= 1


def without_states(seed: int, hits: Any) -> None:
    thread = cuda.grid(1)
    rng = Rng(seed, thread)
    for _ in range(POINTS):
        x, y = rng.uniform(), rng.uniform()
        hits[thread] += x * x + y * y <= 1


for kernel, source in [
    (with_states, create_xoroshiro128p_states(BLOCKS * THREADS, seed=1)),
    (without_states, 1),
]:
    hits = cuda.to_device(np.zeros(BLOCKS * THREADS, np.int64))
    cuda.jit(kernel)[BLOCKS, THREADS](source, hits)
    estimate = 4 * hits.copy_to_host().mean() / POINTS
    print(f"{kernel.__name__}: π ≈ {estimate:.6f}")
    standard_error = math.sqrt(math.pi * (4 - math.pi) / (BLOCKS * THREADS * POINTS))
    assert abs(estimate - math.pi) < 4.5 * standard_error
