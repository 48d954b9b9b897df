"""examples/cuda_cpp/langevin.cuh beside the same kernel on cuRAND. It needs CuPy and nvcc."""

import ctypes
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import timing

import isorand

STORED = {
    "cuRAND XORWOW": "xorwow",
    "cuRAND XORWOW, in place": "xorwow_in_place",
    "cuRAND Philox": "philox",
    "cuRAND Philox, in place": "philox_in_place",
}
ANEW = {"cuRAND Philox, anew": "anew", "cuRAND Philox, anew, `--use_fast_math`": "anew"}
# A `Particle`'s 32-bit words, and which of them is its id.
WORDS, ID = 8, 3


@cache
def _compiled(fast_math: bool) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_suffix(".cu"), f"{folder}/langevin.so"
        options = ["-O2", "-shared", "-Xcompiler=-fPIC", "-arch=native"]
        options += ["-I", isorand.get_include(), *["--use_fast_math"] * fast_math]
        subprocess.run(["nvcc", *options, source, "-o", library], check=True)
        return ctypes.CDLL(library)


def _functions(prefix: str) -> dict[str, Any]:
    noises = {"isorand": "isorand"} | STORED | ANEW
    return {
        name: _compiled("fast_math" in name)[f"{prefix}_{noise}"] for name, noise in noises.items()
    }


def _end_to_end(count: int, steps: int) -> dict[str, float]:
    def program(name: str, function: Any) -> None:
        function.restype = ctypes.c_bool
        if not function(ctypes.c_size_t(count), ctypes.c_uint64(steps)):
            raise RuntimeError(f"Langevin dynamics on {name} has the wrong statistics")

    works = {name: partial(program, name, f) for name, f in _functions("end_to_end").items()}
    return timing.wall_seconds(works, samples=3)


def _step(count: int) -> dict[str, float]:
    import cupy

    particles = cupy.zeros((count, WORDS), cupy.uint32)
    particles[:, ID] = cupy.arange(count, dtype=cupy.uint32)
    arguments = (ctypes.c_void_p(particles.data.ptr), ctypes.c_size_t(count))
    steps = {name: partial(step, *arguments) for name, step in _functions("step").items()}
    seconds = timing.gpu_seconds({name: partial(step, False) for name, step in steps.items()}, 20)
    for step in steps.values():
        step(True)
    return seconds


def _rows(work: str, seconds: Mapping[str, float], least_over_stored: float) -> None:
    for peers, least in [(STORED, least_over_stored), (ANEW, 1)]:
        chosen = {name: seconds[name] for name in ("isorand", *peers)}
        timing.row(work, chosen, timing.milliseconds, least)


def run() -> None:
    timing.heading("Langevin dynamics in CUDA C++", "ms")
    _rows("2^22 particles, 1,000 steps, end to end", _end_to_end(2**22, 1000), 1)
    _rows("2^24 particles, one step", _step(2**24), 2)
