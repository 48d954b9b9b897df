"""Lazy normals beside `dask.array.random`: the graph is built, and then its sum is computed."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import dask.array as da
import numpy as np
import timing

import isorand.dask

LEN, GPU_LEN = 2**26, 2**30
LEAST = 2.0
# With shorter chunks Dask's own cost for each task is most of the time, whatever fills them.
LEAST_CHUNK_LEN = 2**18

# Each makes a generator from a seed.
Sources = dict[str, Callable[[int], Any]]


def cpu_sources() -> Sources:
    return {
        "isorand": isorand.dask.default_rng,
        "Dask, PCG64": da.random.default_rng,
        "Dask, SFC64": lambda seed: da.random.default_rng(np.random.SFC64(seed)),
    }


def gpu_sources() -> Sources:
    import cupy

    return {
        "isorand": partial(isorand.dask.default_rng, device="cuda"),
        "Dask, XORWOW": lambda seed: da.random.Generator(cupy.random.XORWOW(seed)),
        "Dask, Philox": lambda seed: da.random.Generator(cupy.random.Philox4x3210(seed)),
        "Dask, cuRAND": partial(da.random.RandomState, RandomState=cupy.random.RandomState),
    }


def has_gpu() -> bool:
    try:
        isorand.default_rng(device="cuda")
    except RuntimeError:
        return False
    return find_spec("cupy") is not None


def layouts(length: int) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Shapes and their chunks: a large array in few and in many, then ever smaller ones."""
    for shrink, count in [(1, 4), (1, 64), (16, 16), (64, 16), (2**16, 1)]:
        total = max(length // shrink, count)
        yield (total,), (total // count,)
        side = math.isqrt(total)
        yield (side, side), (side // math.isqrt(count),) * 2
    # The worst case: every few values of a chunk are at another place in the stream.
    rows = max(length // 256, 1)
    yield (rows, 16), (rows, 4)


def title(shape: tuple[int, ...]) -> str:
    return " by ".join(map(timing.count_title, shape))


def build(source: Callable[[int], Any], **keywords: Any) -> Any:
    return source(1).standard_normal(**keywords)


def total(source: Callable[[int], Any], **keywords: Any) -> float:
    # `float` waits for a GPU.
    return float(build(source, **keywords).sum().compute(scheduler="threads"))


def time_sums(where: str, sources: Sources, only: str, length: int, has_least: bool) -> None:
    timing.heading(f"The sum of a Dask array of normals, {where}", "ms")
    for shape, chunks in layouts(length):
        for dtype in ("float64", "float32"):
            work = f"{dtype}, {title(shape)} in chunks of {title(chunks)}"
            if not timing.is_picked(only, work, where):
                continue
            works = {
                name: partial(total, source, size=shape, chunks=chunks, dtype=dtype)
                for name, source in sources.items()
            }
            least = LEAST if has_least and math.prod(chunks) >= LEAST_CHUNK_LEN else None
            timing.row(work, timing.wall_seconds(works), timing.milliseconds, least)


def time_graphs(only: str) -> None:
    timing.heading("A terabyte of lazy normals, in Dask's default chunks", "ms")
    for shape in [(2**37,), (2**19, 2**18)]:
        corner = (slice(-8, None),) * len(shape)
        builds = {name: partial(build, s, size=shape) for name, s in cpu_sources().items()}
        reads = {name: partial(read, array, corner) for name, array in builds.items()}
        for task, works in [("build", builds), ("build, and compute a corner of", reads)]:
            if timing.is_picked(only, work := f"{task} {title(shape)}"):
                timing.row(work, timing.wall_seconds(works, samples=5), timing.milliseconds, None)


def read(array: Callable[[], Any], box: tuple[slice, ...]) -> Any:
    return array()[box].compute(scheduler="threads")


def run(only: str = "", length: int | None = None) -> None:
    time_sums("NumPy chunks, a thread a core", cpu_sources(), only, length or LEN, not length)
    time_graphs(only)
    if has_gpu():
        time_sums("CuPy chunks", gpu_sources(), only, length or GPU_LEN, not length)
