"""Saves and restores generators, sequences and arrays of states."""

import os
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from . import _native
from ._arrays import CPU, DEFAULT_STREAM, Description, describe
from ._generator import Generator
from ._positioned import Positioned
from ._sequence import Sequence
from ._sobol import Sobol

File = str | os.PathLike[str] | BinaryIO

_CLASSES: dict[type, type[Positioned]] = {
    _native.Source: Generator,
    _native.SequenceSource: Sequence,
    _native.SobolSource: Sobol,
}


def save(item: Any, file: File, *, engine: str | None = None) -> None:
    """Write a checkpoint of a `Generator`, a `Sequence`, a `Sobol` or an array of states.

    file
        A path, or a file that is open for bytes. A path's earlier file stays whole until the new
        one is.
    engine
        For an array with a row of words for each state, as `create_states` makes: its engine's
        name, or "rng" for stored `Rng`s. An array of `isorand.numba`'s records needs none.

    An array on a GPU is read after the work on its library's current stream.
    """
    if not isinstance(item, Positioned):
        saved = _native.Saved.of_states(*_words("item", item, engine))
    elif engine is None:
        saved = item._source.save()
    else:
        raise TypeError("engine is only for an array of states")
    if isinstance(file, str | os.PathLike):
        saved.write_file(file)
    else:
        saved.write_to(file)


def load(file: File, *, device: Any = "cpu", out: Any = None, capturable: bool = False) -> Any:
    """What `save`, or Rust's `Checkpoint`, wrote. It carries on exactly, on any device.

    States come as an array with a row of words for each, unless `out` is an array of as many to
    restore them in, such as Numba's. A damaged or later checkpoint raises `ValueError`.
    `capturable` is for a `Generator`, as in `default_rng`.
    """
    if isinstance(file, str | os.PathLike):
        saved = _native.Saved(Path(file).read_bytes())
    else:
        saved = _native.Saved(file.read())
    if capturable and out is not None:
        raise TypeError("capturable is only for a Generator, and out only for states")
    if out is not None:
        engine, count = saved.engine_and_count()
        words = _words("out", out, engine, is_written=True)[1]
        if words[1][0] != count:
            raise ValueError(f"the checkpoint has {count} states, but out has {words[1][0]}")
        saved.write_states(words)
        return out
    opened = saved.open(str(device))
    kind = _CLASSES.get(type(opened))
    if capturable and kind is not Generator:
        raise TypeError("capturable is only for a Generator, which this checkpoint does not hold")
    if kind is None:
        return opened
    item = kind._around(opened)
    # Unlike a pickle's, this device was asked for, so it must be there.
    item.device = device
    if capturable:
        opened.make_capturable()
    return item


def _words(
    name: str, states: Any, engine: str | None, *, is_written: bool = False
) -> tuple[str, Description]:
    """The engine of an array of states, and a description of it as rows of words."""
    fields = getattr(getattr(states, "dtype", None), "names", None)
    if fields is None and engine is None:
        raise TypeError(
            f"{name} must be a Generator, a Sequence, a Sobol, an array of isorand.numba's states,"
            " or an array of words with its engine named"
        )
    address, shape, strides, dtype, gpu, stream = _description(name, states, is_written)
    for own, word, own_fields in _native.state_layouts(engine):
        width, record = len(own_fields), np.dtype([(field, word) for field in own_fields])
        steps: tuple[int, ...]
        if fields is None:
            spelled = np.dtype(dtype).name if isinstance(dtype, str) else str(dtype)
            # Some libraries keep words only in signed integers.
            is_of_words = spelled.removeprefix("torch.") in (word.name, word.name[1:])
            fits, steps = is_of_words and shape[1:] == (width,), (record.itemsize, word.itemsize)
        else:
            fits, steps = states.dtype == record and len(shape) == 1, (record.itemsize,)
        if not fits:
            continue
        if 0 not in shape and any(
            length > 1 and stride != step
            for length, stride, step in zip(shape, strides or steps, steps, strict=True)
        ):
            raise ValueError(f"{name} must be contiguous")
        return own, (address, (shape[0], width), None, word, gpu, stream)
    raise ValueError(
        f"{name}, of {dtype} and shape {shape}, is not states of {engine or 'an engine'}"
    )


def _description(name: str, array: Any, is_written: bool) -> Description:
    # Numba's simulator keeps a NumPy array.
    array = getattr(array, "_ary", array)
    if isinstance(array, np.ndarray):
        if is_written and not array.flags.writeable:
            raise ValueError(f"{name} is read-only")
        return array.ctypes.data, array.shape, array.strides, array.dtype, CPU, DEFAULT_STREAM
    description = describe(array, is_written)
    if description is None:
        raise TypeError(f"{name} must be an array of NumPy, CuPy, PyTorch or Numba")
    return description[0], tuple(description[1]), *description[2:]
