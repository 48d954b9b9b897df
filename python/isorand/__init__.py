"""Random numbers for CUDA GPUs and CPUs, with the same bits on both.

>>> import isorand
>>> rng = isorand.default_rng(42)  # or device="cuda"
>>> rng.standard_normal((2, 3), dtype="float32").shape
(2, 3)

`Sobol` makes quasirandom points. `Sequence` and `create_states` have the classic engines. `save`
and `load` keep checkpoints, and `isorand.dask` makes lazy arrays. For kernels, see
`isorand.numba`, `isorand.triton` and `get_include`.
"""

import os

from ._checkpoint import load, save
from ._generator import Generator, default_rng
from ._native import VERSION, DeviceArray
from ._sequence import Sequence, create_states
from ._shard import Shard
from ._sobol import Sobol

__all__ = [
    "DeviceArray",
    "Generator",
    "Sequence",
    "Shard",
    "Sobol",
    "create_states",
    "default_rng",
    "get_include",
    "load",
    "save",
]
__version__ = VERSION


def get_include() -> str:
    """The folder of `isorand.cuh`, for a CUDA C++ compiler's `-I`."""
    return os.path.join(os.path.dirname(__file__), "include")
