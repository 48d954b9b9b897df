"""`Rng` in CUDA C++ beside cuRAND's device API. It needs a GPU, CuPy and nvcc."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import timing

import isorand

SOURCE = Path(__file__).with_suffix(".cu")
GENERATORS = {"isorand": "Rng", "cuRAND XORWOW": "Xorwow", "cuRAND Philox": "Philox"}
LOOPS = {"plainly": "plain loop", "singly": "unrolled", "widely": "widest call"}
BLOCK = 256
THREADS = 2**20
DRAWS = 2**12
STATE_BYTES = 64


def compiled(source: Path, *flags: str) -> Any:
    import cupy

    with tempfile.TemporaryDirectory() as folder:
        cubin = str(Path(folder, "kernels.cubin"))
        options = ["-cubin", "-arch=native", "-I", isorand.get_include(), *flags]
        subprocess.run(["nvcc", *options, source, "-o", cubin], check=True)
        module = cupy.RawModule(path=cubin)
        module.compile()
    return module


def launcher(module: Any, name: str, threads: int) -> Any:
    return partial(module.get_function(name), (threads // BLOCK,), (BLOCK,))


def _draws(module: Any, work: str, kernel: str, least: float | None) -> None:
    import cupy

    arguments = (cupy.empty(THREADS, np.float32), np.int32(DRAWS))
    works = {
        name: partial(launcher(module, f"{kernel}_{state}", THREADS), arguments)
        for name, state in GENERATORS.items()
    }
    timing.row(work, timing.gpu_seconds(works), lambda time: THREADS * DRAWS / time / 1e9, least)


def _engine(module: Any, engine: str) -> None:
    import cupy

    names = {"isorand": engine, "cuRAND": f"curand_{engine}"}
    states = {who: cupy.zeros(THREADS * STATE_BYTES, np.uint8) for who in names}

    def works(kernel: str, *arguments: Any) -> dict[str, timing.Work]:
        return {
            who: partial(launcher(module, f"{kernel}_{name}", THREADS), (states[who], *arguments))
            for who, name in names.items()
        }

    def row(work: str, works: dict[str, timing.Work], least: float | None = None) -> None:
        timing.row(f"{engine}, {work}", timing.gpu_seconds(works), timing.milliseconds, least)

    create = partial(isorand.create_states, engine, THREADS, 1, device="cuda")
    row("`create_states`", works("init") | {"isorand": create}, 4 if engine == "xorwow" else None)
    row("the constructor", works("init"))
    for draw in ("uniform", "normal"):
        row(f"4,096 {draw}s each", works(draw, cupy.empty(THREADS, np.float32), np.int32(DRAWS)))


def run() -> None:
    module = compiled(SOURCE)
    timing.heading("`Rng` in CUDA C++", "G/s")
    for draw, least in [("Uniform", 1.05), ("Normal", 1.1)]:
        for loop, about in LOOPS.items():
            _draws(module, f"{draw.lower()} f32, {about}", f"{loop}_{draw}", least)
    # This flag makes cuRAND's logarithm and square root approximate, and leaves isorand's alone.
    fast_math = compiled(SOURCE, "--use_fast_math")
    _draws(fast_math, "normal f32, widest call, `--use_fast_math`", "widely_Normal", None)
    timing.heading("Classic engines in CUDA C++, 2^20 threads", "ms")
    for engine in ("xorwow", "mrg32k3a", "philox"):
        _engine(module, engine)


if __name__ == "__main__":
    run()
