"""examples/options_numba.py beside the same kernel on `numba.cuda.random`."""

from functools import partial
from typing import Any

import options_numba as example
import timing
from first_run import first_runs
from numba import cuda, njit
from numba.cuda.random import create_xoroshiro128p_states, xoroshiro128p_normal_float32

# Numba makes its states one after another on the host, so it does best with few threads.
THREADS = [2**power for power in range(13, 18)]


def _own_normal(states: Any, path: int, fixing: int) -> Any:
    return xoroshiro128p_normal_float32(states, cuda.grid(1))


def numbas_pricer(fastmath: bool) -> Any:
    normal = cuda.jit(_own_normal, device=True, fastmath=fastmath)
    return example.pricer(njit(lambda states, path: path), normal, fastmath=fastmath)


PRICERS = {"Numba": numbas_pricer(False), "Numba, `fastmath`": numbas_pricer(True)}


def _on_states(price: Any, paths: int, threads: int) -> None:
    example.check(price(create_xoroshiro128p_states(threads, example.SEED), paths, threads))


def programs(paths: int = 2**24) -> dict[str, timing.Work]:
    cuda.device_array(1)
    works: dict[str, timing.Work] = {
        f"{name}, {threads:,} states": partial(_on_states, price, paths, threads)
        for name, price in PRICERS.items()
        for threads in THREADS
    }
    return works | {"isorand": lambda: example.check(example.pseudorandom(example.SEED, paths))}


def run() -> None:
    timing.heading("Options in a Numba kernel, end to end", "ms")
    for paths in (2**20, 2**24):
        seconds = timing.wall_seconds(programs(paths), samples=3)
        timing.row(f"{timing.count_title(paths)} paths", seconds, timing.milliseconds, 2)
    peer = min(seconds.keys() - {"isorand"}, key=seconds.__getitem__)
    first = {name: first_runs(__name__, name)[0] for name in ("isorand", peer)}
    timing.row("2^24 paths, first run", first, timing.milliseconds, 2)
