"""Runs one body of code in each place where `isorand.numba` works."""

import importlib
import os

import numpy as np
import pytest
from kernel_samplers import WIDTH, samplers_of

import isorand.numba
from isorand._device_functions import NUMPY_NAMES

SIMULATED = os.environ.get("NUMBA_ENABLE_CUDASIM") == "1"


def define(source, name, **names):
    exec(source, names)
    return names[name]


def table_source(dtype):
    """`body(row, *table.arrays)`, for a `kernel_samplers.Table`."""
    source = (
        "def body(row, which, addresses, reals, wholes, out, after):\n"
        "    seed, stream, position = addresses[row, 0], addresses[row, 1], addresses[row, 2]\n"
        "    rng = Rng(seed, stream, position)\n"
    )
    for number, sampler in enumerate(samplers_of(dtype)):
        name, length = sampler.family, f"np.uint64({sampler.block_length})"
        rest = ", ".join([*sampler.arguments("{array}[row, {n}]"), f"np.{NUMPY_NAMES[dtype]}"])
        source += (
            f"    if which[row] == {number}:\n"
            f"        out[row, 0] = {name}_at(seed, stream, position, {rest})\n"
            f"        block{number} = {name}_block(seed, stream, position // {length}, {rest})\n"
            f"        out[row, 1] = block{number}[np.int64(position % {length})]\n"
            f"        for n in range(2, {WIDTH}):\n"
            f"            out[row, n] = rng.{name}({rest})\n"
        )
    return source + "    after[row] = rng.bits()\n"


def table_body(dtype):
    names = {name: getattr(isorand.numba, name) for name in isorand.numba._samplers.__all__}
    return define(table_source(dtype), "body", np=np, Rng=isorand.numba.Rng, **names)


class Interpreter:
    def function(self, body):
        return body

    def run(self, body, threads, *arrays):
        """Calls `body(thread, *arrays)` for each thread; the NumPy arrays change in place."""
        body = self.function(body)
        for thread in range(threads):
            body(thread, *arrays)


class Njit(Interpreter):
    def function(self, body):
        return importlib.import_module("numba").njit(body)


class Kernels:
    def __init__(self, module, **options):
        self.cuda, self.options = pytest.importorskip(module), options

    def function(self, body):
        return self.cuda.jit(body, device=True, **self.options)

    def run(self, body, threads, *arrays):
        names = ", ".join(f"array{number}" for number in range(len(arrays)))
        source = (
            f"def kernel({names}):\n"
            f"    if cuda.grid(1) < {threads}:\n"
            f"        body(cuda.grid(1), {names})"
        )
        kernel = define(source, "kernel", cuda=self.cuda, body=self.function(body))
        on_device = [self.cuda.to_device(array) for array in arrays]
        block = min(threads, 128)
        self.cuda.jit(kernel, **self.options)[-(-threads // block), block](*on_device)
        for array, result in zip(arrays, on_device, strict=True):
            np.copyto(array, result.copy_to_host())


GPU = [] if SIMULATED else [pytest.mark.gpu]
NUMBA_CUDA = pytest.param(lambda: Kernels("numba.cuda"), id="numba-cuda", marks=GPU)
MLIR = pytest.param(lambda: Kernels("numba_cuda_mlir.cuda"), id="mlir", marks=GPU)
FAST_MATH = [
    pytest.param(lambda m=module: Kernels(m, fastmath=True), id=f"{name}-fastmath", marks=GPU)
    for name, module in (("numba-cuda", "numba.cuda"), ("mlir", "numba_cuda_mlir.cuda"))
]
CPU = [pytest.param(Interpreter, id="python"), pytest.param(Njit, id="njit")]


def on(*hosts):
    """Gives a test a `make_host` for each of these; under the simulator, for that alone."""
    return pytest.mark.parametrize("make_host", [NUMBA_CUDA] if SIMULATED else hosts)


in_kernels = on(NUMBA_CUDA, MLIR)
everywhere = on(*CPU, NUMBA_CUDA, MLIR)
everywhere_and_with_fast_math = on(*CPU, NUMBA_CUDA, MLIR, *FAST_MATH)
