"""GPU fills from Python, beside cuRAND, PyTorch and memset."""

import ctypes
from functools import partial

import cupy
import timing
import torch
from cuda.pathfinder import load_nvidia_dynamic_lib
from numba import cuda

import isorand

LEN = 2**28
CURAND_ENGINES = {"XORWOW": 101, "MRG32k3a": 121, "MTGP32": 141, "MT19937": 142, "Philox": 161}
CURAND_DYNAMIC_ORDERING = 104

# Our method, the dtype, cuRAND's function, PyTorch's method, and the least ratios to the best of
# those and to memset.
OUTPUTS = {
    "u32": ("bits", torch.uint32, "curandGenerate", None, None, 0.97),
    "uniform f32": ("random", torch.float32, "curandGenerateUniform", "uniform_", None, 0.97),
    "uniform f64": ("random", torch.float64, "curandGenerateUniformDouble", "uniform_", None, 0.97),
    "normal f32": ("standard_normal", torch.float32, "curandGenerateNormal", "normal_", 1.3, None),
    "normal f64": (
        "standard_normal",
        torch.float64,
        "curandGenerateNormalDouble",
        "normal_",
        1.3,
        None,
    ),
}


class Curand:
    """cuRAND's host API, each engine in its fastest ordering."""

    def __init__(self) -> None:
        self.library = ctypes.CDLL(load_nvidia_dynamic_lib("curand").abs_path)
        self.engines = {name: ctypes.c_void_p() for name in CURAND_ENGINES}
        for name, engine in self.engines.items():
            self.call("curandCreateGenerator", ctypes.byref(engine), CURAND_ENGINES[name])
            if name != "MT19937":
                self.call("curandSetGeneratorOrdering", engine, CURAND_DYNAMIC_ORDERING)

    def call(self, function: str, *arguments: object) -> None:
        if status := getattr(self.library, function)(*arguments):
            raise RuntimeError(f"{function} returned {status}")

    def fills(
        self, function: str, out: torch.Tensor, engines: dict[str, ctypes.c_void_p] | None = None
    ) -> dict[str, timing.Work]:
        real = ctypes.c_double if function.endswith("Double") else ctypes.c_float
        parameters = [real(0), real(1)] if "Normal" in function else []
        arguments = [ctypes.c_void_p(out.data_ptr()), ctypes.c_size_t(out.numel()), *parameters]
        return {
            f"cuRAND {name}": partial(self.call, function, engine, *arguments)
            for name, engine in (engines or self.engines).items()
        }


def rate(seconds: float) -> float:
    return LEN / seconds / 1e9


def large_fills(rng: isorand.Generator) -> None:
    timing.heading(f"Python, {torch.cuda.get_device_name()}, 2^28 elements", "G/s")
    curand = Curand()
    for work, (method, dtype, function, torch_method, to_peer, to_memset) in OUTPUTS.items():
        out = torch.empty(LEN, dtype=dtype, device="cuda")
        works = curand.fills(function, out)
        works["isorand"] = partial(getattr(rng, method), out=out)
        works["memset"] = partial(cupy.cuda.runtime.memsetAsync, out.data_ptr(), 90, out.nbytes, 0)
        if torch_method:
            works["PyTorch"] = getattr(out, torch_method)
        seconds = timing.gpu_seconds(works)
        memset = {"isorand": seconds["isorand"], "memset": seconds.pop("memset")}
        timing.row(work, seconds, rate, to_peer)
        timing.row(work, memset, rate, to_memset)

    new_arrays: dict[str, timing.Work] = {
        "isorand": lambda: torch.from_dlpack(rng.standard_normal(LEN, "f32")),
        "PyTorch": lambda: torch.randn(LEN, device="cuda"),
    }
    timing.row("normal f32, a new tensor", timing.gpu_seconds(new_arrays), rate, None)


def small_calls(rng: isorand.Generator) -> None:
    timing.heading("Python, 1,024 normals on the GPU", "µs a call")
    tensor = torch.empty(1024, device="cuda")
    arrays = {
        "PyTorch": tensor,
        "CuPy": cupy.empty(1024, "f4"),
        "Numba": cuda.device_array(1024, "f4"),
    }

    def compare(work: str, ours: timing.Work, theirs: timing.Work, least: float | None) -> None:
        seconds = timing.wall_seconds(
            {"isorand": ours, "PyTorch": theirs}, 2000, torch.cuda.synchronize
        )
        timing.row(work, seconds, timing.microseconds, least)

    for library, out in arrays.items():
        compare(
            f"into a {library} array", partial(rng.standard_normal, out=out), tensor.normal_, 1.0
        )
    new = partial(rng.standard_normal, 1024, "f32")
    compare("into a new array", new, partial(torch.randn, 1024, device="cuda"), None)


def run() -> None:
    rng = isorand.default_rng(1, device="cuda")
    large_fills(rng)
    small_calls(rng)
