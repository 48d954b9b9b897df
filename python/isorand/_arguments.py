"""Counts, shapes, dtypes and streams, as people spell them."""

import operator
from typing import Any

import numpy as np

U64_MAX = 2**64 - 1


def whole(name: str, value: Any, most: int = U64_MAX) -> int:
    """`value` as an integer in [0, most]. A float such as 1e9 will do if it is one."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if number < 0:
        raise ValueError(f"{name} must not be negative, but is {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}, but is {number}")
    return number


def shape(size: Any) -> list[int]:
    lengths = size if np.iterable(size) and not isinstance(size, str | bytes) else [size]
    return [whole("size", length) for length in lengths]


def dtype_name(dtype: Any) -> str:
    """NumPy's name for a dtype of NumPy, PyTorch, JAX or Numba; its code if it is byte-swapped."""
    library = type(dtype).__module__.partition(".")[0]
    if library == "torch" or library.startswith("numba"):
        return str(dtype).removeprefix("torch.")
    parsed = np.dtype(dtype)
    return str(parsed.name if parsed.isnative else parsed.str)


def stream_handle(stream: Any) -> int:
    """The driver's handle for a stream of PyTorch, CuPy, Numba or cuda.core, or for a handle."""
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    # PyTorch and CuPy took up that protocol only lately.
    handle = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
    if isinstance(handle, bool) or not isinstance(handle, int | np.integer):
        raise TypeError(f"stream must be a CUDA stream or its handle, not {stream!r}")
    return whole("stream", handle)
