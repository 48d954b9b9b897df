"""Compiles and launches CUDA C++ that includes isorand.cuh."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import isorand

INCLUDE = f"-I{isorand.get_include()}"
HEADER = '#include "isorand.cuh"\nusing namespace isorand;\n'
STRICT = ["--Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror"]


def run_nvcc(*arguments):
    wheel = [Path(folder, "nvidia/cu13") for folder in sys.path]
    nvcc = next(filter(None, (shutil.which(root / "bin/nvcc") for root in wheel)), None)
    nvcc = nvcc or shutil.which("nvcc") or pytest.skip("needs nvcc")
    # The wheel keeps its libraries where its nvcc does not look.
    libraries = f"-L{Path(nvcc).parent.parent / 'lib'}"
    done = subprocess.run([nvcc, INCLUDE, libraries, *arguments], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stderr


def nvcc(source, cubin, options):
    """Writes the cubin and returns the compiler's log."""
    cubin.with_suffix(".cu").write_text(source)
    return run_nvcc("-cubin", *STRICT, *options, cubin.with_suffix(".cu"), "-o", cubin)


def nvrtc(source, cubin, options):
    api = pytest.importorskip("cuda.bindings.nvrtc")
    options = [option.encode() for option in [INCLUDE, *options]]
    _, program = api.nvrtcCreateProgram(source.encode(), b"test.cu", 0, [], [])
    (failed,) = api.nvrtcCompileProgram(program, len(options), options)
    log = bytearray(api.nvrtcGetProgramLogSize(program)[1])
    api.nvrtcGetProgramLog(program, log)
    if failed:
        raise RuntimeError(log.decode())
    code = bytearray(api.nvrtcGetCUBINSize(program)[1])
    api.nvrtcGetCUBIN(program, code)
    api.nvrtcDestroyProgram(program)
    cubin.write_bytes(code)
    return log.decode().rstrip("\0")


each_compiler = pytest.mark.parametrize("compiler", [nvcc, nvrtc])


def kernel(name, parameters, body):
    return f'extern "C" __global__ void {name}({parameters}) {{\n{body}\n}}\n'


HELPERS = """
__device__ u64 thread() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ void put(u64*& out, u32 value) { *out++ = value; }
__device__ void put(u64*& out, u64 value) { *out++ = value; }
__device__ void put(u64*& out, i64 value) { *out++ = value; }
__device__ void put(u64*& out, f32 value) { *out++ = __float_as_uint(value); }
__device__ void put(u64*& out, f64 value) { *out++ = __double_as_longlong(value); }
__device__ void put(u64*& out, Rng child) { put(out, child.bits()); }
template <class T, int N> __device__ void put(u64*& out, Array<T, N> values) {
    for (T value : values) put(out, value);
}
"""


def launcher(cubin):
    """Runs a kernel on NumPy arrays, which it updates. A Python integer is passed as a u64."""
    cupy = pytest.importorskip("cupy")
    module = cupy.RawModule(path=str(cubin))

    def upload(argument):
        if isinstance(argument, np.ndarray):
            return cupy.asarray(argument)
        return np.uint64(argument) if isinstance(argument, int) else argument

    def run(name, threads, *arguments):
        uploaded = tuple(map(upload, arguments))
        block = int(np.gcd(threads, 64))
        module.get_function(name)((threads // block,), (block,), uploaded)
        for array, copy in zip(arguments, uploaded, strict=True):
            if isinstance(array, np.ndarray):
                array[...] = copy.get()

    return run


def words(*shape):
    return np.zeros(shape, np.uint64)
