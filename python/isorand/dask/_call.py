"""A call of a sampler: its parameters, and what can be known of its result before it is made."""

import math
import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import dask.array as da
import numpy as np

from .. import _arguments, _arrays
from .._generator import Generator
from .._stream import Size

# Small arrays may broadcast to a vast one. Up to this many combinations are checked at once.
_FEW_COMBINATIONS = 2**20


@dataclass(frozen=True)
class Call:
    method: str
    # The parameters that are numbers, and keywords such as `endpoint`.
    numbers: dict[str, Any]
    options: dict[str, Any]
    # The parameters that are arrays, of NumPy or Dask.
    arrays: dict[str, Any]
    shape: tuple[int, ...]
    dtype: np.dtype[Any]


def parse(method: str, parameters: dict[str, Any], options: dict[str, Any], size: Size) -> Call:
    """Raises what the plain generator would, as far as that can be told without computing."""
    values = {name: _parameter(name, value) for name, value in parameters.items()}
    arrays = {name: value for name, value in values.items() if hasattr(value, "shape")}
    numbers = {name: value for name, value in values.items() if name not in arrays}
    shape = _shape(arrays, size)
    empties = {name: np.empty(0, array.dtype) for name, array in arrays.items()}
    dtype = _rehearse(method, numbers | empties | options, (0,)).dtype
    arrays = {name: _compact(array) for name, array in arrays.items()}
    call = Call(method, numbers, options | {"dtype": dtype.name}, arrays, shape, dtype)
    if arrays:
        _check_values(call)
    return call


def _parameter(name: str, value: Any) -> Any:
    """A Python number, None, or an array of NumPy or Dask."""
    if isinstance(value, da.Array):
        if math.isnan(value.size):
            raise ValueError(f"{name} has unknown chunk sizes: call its compute_chunk_sizes()")
        return value
    if value is None or type(value) in (int, float):
        return value
    if _arrays.on_gpu(value):
        import cupy

        # The graph goes through a scheduler, which may have no GPU.
        value = cupy.asarray(value).get()
    converted = _arrays.parameter(name, value)
    return _arrays.on_host(converted[0]) if isinstance(converted, tuple) else converted


def _compact(array: Any) -> Any:
    """The array as the graph keeps it: a copy, since its owner may change it before it is used."""
    if isinstance(array, da.Array):
        # Dask does not rechunk an empty array.
        return array if array.size else np.empty(array.shape, array.dtype)
    unstretched = array[tuple(slice(None if stride else 1) for stride in array.strides)]
    # Dask hashes in memory order, which gives a square array the token of its transpose.
    return np.array(unstretched, order="C")


def _shape(arrays: dict[str, Any], size: Size) -> tuple[int, ...]:
    if size is None:
        # NumPy's `broadcast_shapes` would not name the parameter that is at odds.
        axes = zip_longest(*(array.shape[::-1] for array in arrays.values()), fillvalue=1)
        shape = [next((length for length in axis if length != 1), 1) for axis in axes][::-1]
    else:
        shape = _arguments.shape(size)
    for name, array in arrays.items():
        pairs = zip(array.shape[::-1], shape[::-1], strict=False)
        if array.ndim > len(shape) or any(own not in (1, length) for own, length in pairs):
            raise ValueError(
                f"{name} has shape {list(array.shape)}, which does not broadcast to {shape}"
            )
    return tuple(shape)


def _rehearse(method: str, keywords: dict[str, Any], size: tuple[int, ...]) -> Any:
    return getattr(Generator(0), method)(size=size, **keywords)


def _check_values(call: Call) -> None:
    known = {name: array for name, array in call.arrays.items() if isinstance(array, np.ndarray)}
    most = max([_FEW_COMBINATIONS, *(array.size for array in known.values())])
    if math.prod(_shape(known, None)) > most:
        known = {}
    unknown = call.arrays.keys() - known.keys()
    keywords = call.numbers | known | call.options
    if not unknown:
        return _check(call, keywords, _shape(known, None))
    # An error names every parameter that it depends on, so one that names no unknown array holds
    # whatever stands in for them. The numbers stand in too, to get past a test of `low <= high`.
    for stand_in in {1, *call.numbers.values()} - {None}:
        try:
            _check(call, keywords | dict.fromkeys(unknown, stand_in), _shape(known, None))
        except (ValueError, OverflowError) as error:
            if unknown.isdisjoint(re.findall(r"\w+", str(error))):
                raise


def _check(call: Call, keywords: dict[str, Any], shape: tuple[int, ...]) -> None:
    """With an empty axis in front, the parameters are checked and nothing is drawn."""
    try:
        _rehearse(call.method, keywords, (0, *shape))
        return
    except (ValueError, OverflowError):
        pass
    # This raises the same, with an index that has as many axes as the result.
    _rehearse(call.method, keywords, (1,) * (len(call.shape) - len(shape)) + shape)
