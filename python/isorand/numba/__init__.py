"""Random numbers inside Numba kernels.

Everything here works in numba-cuda and numba-cuda-mlir kernels, in CPU `@njit` code, under the
CUDA simulator and in plain Python, with the same bits.

- The names of `numba.cuda.random`, with the same numbers: change only the import.
- The same names for `xorshift128`, `lcg`, `xorwow`, `mrg32k3a` and `philox`.
- `Rng(seed, thread)`: a faster generator that needs no state array.
- `normal_at(seed, subsequence, position)` and the like: one element of a bulk fill.
"""

from typing import Any

from . import _compilers, _engines, _rng, _samplers, _xoroshiro
from ._engines import *  # noqa: F403
from ._rng import *  # noqa: F403
from ._samplers import *  # noqa: F403
from ._xoroshiro import *  # noqa: F403

__all__ = ["xoroshiro128p_type"]  # noqa: F405
__all__ += _rng.__all__
__all__ += _samplers.__all__
__all__ += _engines.__all__
__all__ += _xoroshiro.__all__

_compilers.register()


def __getattr__(name: str) -> Any:
    # Each compiler has types of its own, so this waits to see which one the program uses.
    if name == "xoroshiro128p_type":
        return _compilers.record_type(_engines.xoroshiro128p_dtype)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
