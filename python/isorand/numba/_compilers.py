"""Which of Numba's compilers are there, and which one the program uses."""

import importlib
from importlib.util import find_spec
from typing import Any

import numpy as np


def register() -> None:
    """Teaches the installed compilers every primitive and jitable function."""
    if find_spec("numba") is None:
        raise ModuleNotFoundError(
            "isorand.numba needs Numba: pip install 'isorand[numba]'", name="numba"
        )
    importlib.import_module("._llvm", __package__)


def cuda() -> Any:
    """The `cuda` module whose arrays the program's kernels take."""
    return importlib.import_module("numba.cuda")


def record_type(dtype: np.dtype[Any]) -> Any:
    return importlib.import_module("numba").from_dtype(dtype)
