"""What bounds each kernel, by Nsight Compute's counters. It needs `ncu` and `nvcc`."""

import csv
import itertools
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cupy
import kernels_cpp
import kernels_numba
import numpy as np
import timing

import isorand.numba

LEN = 2**27
MARKER = "next_work"
PEAK = ".avg.pct_of_peak_sustained_elapsed"
# Each is given as a share of its peak. Integer multiplications run on the heavy FMA unit.
UNITS = {
    "Memory": f"dram__throughput{PEAK}",
    "Issue": f"smsp__issue_active{PEAK}",
    "ALU": f"sm__pipe_alu_cycles_active{PEAK}",
    "Heavy FMA": f"sm__pipe_fmaheavy_cycles_active{PEAK}",
    "f64": f"sm__pipe_fp64_cycles_active{PEAK}",
    "L1 and shared": f"l1tex__throughput{PEAK}",
}
TIME, WARP_INSTRUCTIONS = "gpu__time_duration.sum", "smsp__inst_executed.sum"

FILLS = [
    ("random", (), "float32"),
    ("standard_normal", (), "float32"),
    ("standard_normal", (), "float64"),
    ("normal", (1, 2), "float16"),
    ("lognormal", (0, 1), "float32"),
    ("exponential", (1,), "float32"),
    ("exponential", (1,), "float64"),
    ("bernoulli", (0.3,), "bool"),
    ("gamma", (2.5,), "float32"),
    ("gamma", (2.5,), "float64"),
    ("beta", (2, 3), "float64"),
    ("poisson", (4,), "int32"),
    ("poisson", (500,), "int32"),
]


def works() -> Iterator[tuple[str, int, Callable[[], Any]]]:
    """Each title, how many values it makes, and the call."""
    rng, counts = isorand.default_rng(1, device="cuda"), cupy.empty(LEN, "int32")
    for method, arguments, dtype in FILLS:
        fill = partial(getattr(rng, method), *arguments, out=cupy.empty(LEN, dtype))
        yield f"{timing.call_title(method, arguments)} {dtype}", LEN, fill
    yield "poisson(500), table", LEN, partial(rng.poisson, 500, method="table", out=counts)
    for rate in (4, 500):
        rates = rng.uniform(0.9 * rate, 1.1 * rate, out=cupy.empty(LEN, "float32"))
        yield f"poisson, rates near {rate}", LEN, partial(rng.poisson, rates, out=counts)
    weights = np.linspace(1, 10, 1000) / 5500
    yield "choice from 1,000 weights", LEN, partial(rng.choice, 1000, LEN, p=weights)
    points = counts.view("float32").reshape(-1, 32)
    yield "Sobol float32", LEN, partial(isorand.Sobol(32, 1).random, out=points)
    for engine in ("xorwow", "xoroshiro128p", "mt19937"):
        fill = partial(isorand.Sequence(engine, 1).bits, out=counts.view("uint32"))
        yield f"`Sequence` {engine}", LEN, fill
    create = partial(isorand.create_states, "xoroshiro128p", 2**24, 1, device="cuda")
    yield "2^24 xoroshiro states", 2**24, create

    threads, draws = kernels_cpp.THREADS, 1024
    module, sums = kernels_cpp.compiled(kernels_cpp.SOURCE), cupy.empty(threads, "float32")
    for draw in ("Uniform", "Normal"):
        kernel = kernels_cpp.launcher(module, f"widely_{draw}_Rng", threads)
        work = partial(kernel, (sums, np.int32(draws)))
        yield f"`Rng` in CUDA C++, {draw.lower()}", threads * draws, work
    states = isorand.numba.create_xoroshiro128p_states(threads, 1)
    for title, kernel in {
        "π": kernels_numba.counting_hits(isorand.numba.xoroshiro128p_uniform_float32),
        "normal": kernels_numba.summing(isorand.numba.xoroshiro128p_normal_float32, np.float32),
    }.items():
        work = partial(kernel[threads // 256, 256], states, draws, sums)
        yield f"Numba's drop-in, {title}", threads * draws, work


def profiled() -> None:
    """Runs each work once to warm it and once for the profiler, with a marker after it."""
    marker = cupy.RawKernel(f'extern "C" __global__ void {MARKER}() {{}}', MARKER)
    for title, count, work in works():
        work()
        cupy.cuda.profiler.start()
        work()
        marker((1,), (1,), ())
        cupy.cuda.profiler.stop()
        print(count, title)


def run() -> None:
    metrics = ",".join([TIME, WARP_INSTRUCTIONS, *UNITS.values()])
    options = "--clock-control none --profile-from-start off --csv --page raw --print-units base"
    command = ["ncu", *options.split(), "--metrics", metrics, sys.executable, __file__]
    lines = subprocess.check_output(command, text=True).splitlines()
    titles = [line.split(" ", 1) for line in lines if line[:1].isdigit()]
    _units, *launches = csv.DictReader(line for line in lines if line.startswith('"'))
    runs = itertools.groupby(launches, lambda launch: launch["Kernel Name"] == MARKER)

    def number(launch: dict[str, str], metric: str) -> float:
        return float(launch[metric].replace(",", ""))

    longest = [
        max(own, key=partial(number, metric=TIME)) for is_marker, own in runs if not is_marker
    ]
    print("\n### Each work's longest kernel, by the profiler's counters\n")
    print(f"| Work | Instructions a value | {' | '.join(UNITS)} |\n|---|--:|{'--:|' * len(UNITS)}")
    for (count, title), launch in zip(titles, longest, strict=True):
        instructions = 32 * number(launch, WARP_INSTRUCTIONS) / int(count)
        shares = " | ".join(f"{number(launch, metric):.0f}%" for metric in UNITS.values())
        print(f"| {title} | {instructions:.0f} | {shares} |")


if __name__ == "__main__":
    profiled()
