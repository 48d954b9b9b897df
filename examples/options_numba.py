"""Prices a European and a geometric Asian call in a Numba kernel, on `Rng` and on Sobol points.

Without a GPU the same code runs on the CPU, with fewer paths.
"""

# mypy: allow-untyped-decorators

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import numpy as np
from numba import cuda, njit
from numpy.typing import NDArray

import isorand
from isorand.numba import Rng

SPOT, STRIKE, RATE, VOLATILITY, YEARS, FIXINGS = 100.0, 100.0, 0.05, 0.2, 1.0, 252
# From one fixing to the next, the log of the price moves by DRIFT + NOISE * normal.
DRIFT = (RATE - VOLATILITY**2 / 2) * YEARS / FIXINGS
NOISE = VOLATILITY * math.sqrt(YEARS / FIXINGS)
DISCOUNT = math.exp(-RATE * YEARS)

DEVICE = "cuda" if cuda.is_available() else "cpu"
SEED, THREADS, BLOCK = 2027, 2**16, 128

Prices = NDArray[np.float64]


def pricer(start: Any, normal: Any, **options: Any) -> Callable[..., Prices]:
    """Simulates paths whose moves are `normal(source, start(source, path), fixing)`."""

    @njit
    def simulate(source: Any, paths: int, thread: int, sums: Any) -> None:
        european = asian = 0.0
        for path in range(thread, paths, sums.shape[1]):
            state = start(source, path)
            last = total = np.float32(0)
            for fixing in range(FIXINGS):
                last += np.float32(DRIFT) + np.float32(NOISE) * normal(source, state, fixing)
                total += last
            european += max(SPOT * math.exp(last) - STRIKE, 0.0)
            asian += max(SPOT * math.exp(total / FIXINGS) - STRIKE, 0.0)
        sums[0, thread], sums[1, thread] = european, asian

    @cuda.jit(**options)
    def kernel(source: Any, paths: int, sums: Any) -> None:
        simulate(source, paths, cuda.grid(1), sums)

    def price(source: Any, paths: int, threads: int = THREADS) -> Prices:
        """Each thread's estimates, a row for each option. Both counts are powers of two."""
        threads = min(threads, paths)
        sums = np.empty((2, threads))
        if DEVICE == "cuda":
            on_gpu = cuda.device_array_like(sums)
            kernel[threads // BLOCK, BLOCK](source, paths, on_gpu)
            on_gpu.copy_to_host(sums)
        else:
            for thread in range(threads):
                simulate(source, paths, thread, sums)
        return sums * (DISCOUNT * threads / paths)

    return price


# A path has its own subsequence, so the number of threads does not change it.
pseudorandom = pricer(
    start=njit(lambda seed, path: Rng(seed, path)),
    normal=njit(lambda seed, rng, fixing: rng.normal()),
)
from_table = pricer(
    start=njit(lambda table, path: path),
    normal=njit(lambda table, path, fixing: table[path, fixing]),
)


def sobol(seed: int, paths: int) -> Prices:
    """Its paths are not independent: judge the error from several seeds."""
    points = isorand.Sobol(FIXINGS, seed, device=DEVICE)
    return from_table(points.standard_normal(paths, dtype=np.float32), paths)


def lognormal_call(mean: float, variance: float) -> float:
    """The price of a call on SPOT * exp(x), for a normal x."""
    cdf, spread = NormalDist().cdf, math.sqrt(variance)
    d = (math.log(SPOT / STRIKE) + mean) / spread
    return DISCOUNT * (SPOT * math.exp(mean + variance / 2) * cdf(d + spread) - STRIKE * cdf(d))


EXACT = {
    "European": lognormal_call(DRIFT * FIXINGS, NOISE**2 * FIXINGS),
    "geometric Asian": lognormal_call(
        DRIFT * (FIXINGS + 1) / 2, NOISE**2 * (FIXINGS + 1) * (2 * FIXINGS + 1) / (6 * FIXINGS)
    ),
}


def check(estimates: Prices) -> str:
    """Holds the mean of each row of independent estimates to 4.5 standard errors."""
    lines = []
    for (name, exact), row in zip(EXACT.items(), estimates, strict=True):
        mean, error = row.mean(), row.std(ddof=1) / math.sqrt(len(row))
        lines.append(f"  {name}: {mean:.4f} ± {error:.4f}, exact {exact:.6f}")
        assert abs(mean - exact) < 4.5 * error, lines[-1]
    return "\n".join(lines)


def main() -> None:
    paths, scrambles = 2**24 if DEVICE == "cuda" else 2**18, 32
    print(f"{paths:,} pseudorandom paths on {DEVICE}")
    print(check(pseudorandom(SEED, paths)))
    print(f"As many Sobol paths, in {scrambles} scrambles")
    estimates = [sobol(SEED + n, paths // scrambles).mean(axis=1) for n in range(scrambles)]
    print(check(np.transpose(estimates)))


if __name__ == "__main__":
    main()
