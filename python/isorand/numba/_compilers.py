"""Which of Numba's compilers are there, and which one the program uses."""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from ._import_hook import when_imported

_MLIR = "numba_cuda_mlir"
_EXTRAS = "pip install 'isorand[numba]' for numba-cuda, or 'isorand[numba-mlir]'"


def register() -> None:
    """Teaches each compiler every primitive and jitable function, if the program imports it."""
    if not (find_spec("numba") or find_spec(_MLIR)):
        raise ModuleNotFoundError(f"isorand.numba needs a compiler: {_EXTRAS}", name="numba")
    when_imported("numba", lambda: import_module("._llvm", __package__))
    # Its entry point for extensions is not run ahead of `compile_ptx`, so that will not do.
    when_imported(f"{_MLIR}.cuda", lambda: import_module("._mlir", __package__))


def _uses_mlir(rival: str) -> bool:
    """Whether to choose numba-cuda-mlir over the package `rival`: by which of them the program
    has imported, and failing that by which is installed."""
    if not find_spec(_MLIR):
        return False
    return not find_spec(rival) or (_MLIR in sys.modules and "numba.cuda" not in sys.modules)


def cuda() -> Any:
    """The `cuda` module whose arrays the program's kernels take.

    A program that uses both compilers gets numba-cuda's arrays, which both take.
    """
    if _uses_mlir("numba_cuda"):
        return import_module(f"{_MLIR}.cuda")
    if not find_spec("numba_cuda"):
        raise ModuleNotFoundError(
            f"states on a GPU need a CUDA package: {_EXTRAS}", name="numba_cuda"
        )
    return import_module("numba.cuda")


def record_type(dtype: np.dtype[Any]) -> Any:
    """The type of a structured dtype, for signatures."""
    module = f"{_MLIR}.numba_cuda.np.numpy_support" if _uses_mlir("numba") else "numba"
    return import_module(module).from_dtype(dtype)
