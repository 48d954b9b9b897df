"""π on Dask. The estimate is the same, to the last digit, for any chunks and any workers."""

import math

import isorand.dask

POINTS = 20_000_000


def estimate(chunks: int) -> float:
    rng = isorand.dask.default_rng(1)  # or device="cuda"
    x = rng.random(POINTS, chunks=chunks)
    y = rng.random(POINTS, chunks=chunks)
    hits = (x * x + y * y <= 1).sum()
    return 4 * int(hits.compute()) / POINTS


pi = estimate(chunks=1_000_000)
print(f"π ≈ {pi:.6f}")
assert pi == estimate(chunks=777_777)
assert abs(pi - math.pi) < 4.5 * math.sqrt(math.pi * (4 - math.pi) / POINTS)
