"""Times a program's first run in a new process, where its kernels are still to be compiled."""

import importlib
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context


def _timed(module: str, name: str, caches: str) -> float:
    os.environ.update(CUDA_CACHE_PATH=f"{caches}/cuda", TRITON_CACHE_DIR=f"{caches}/triton")
    program = importlib.import_module(module).programs()[name]
    start = time.perf_counter()
    program()
    return time.perf_counter() - start


def first_runs(module: str, name: str, processes: int = 1) -> list[float]:
    """The seconds of `module.programs()[name]`, in one process after another.

    The first finds the driver's and Triton's caches empty, and fills them for the rest.
    `programs` must make the CUDA context, so that it is not timed.
    """
    seconds = []
    with tempfile.TemporaryDirectory() as caches:
        for _ in range(processes):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                seconds.append(pool.submit(_timed, module, name, caches).result())
    return seconds
