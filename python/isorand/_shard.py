"""A box of a larger array."""

from __future__ import annotations

import operator
from typing import Any, SupportsIndex

from . import _native
from ._arguments import shape
from ._continuous import Continuous
from ._discrete import Discrete


class Shard(Continuous, Discrete):
    """Has a generator's element-wise samplers, for one box of a larger array.

    `Generator.shard` makes one. A draw needs no `size`. It gives what a draw of the whole array
    would put in the box, at the cost of the box, and moves the generator past the whole array.

    Arrays of parameters line up with the whole array's axes. On each, they have length 1, the
    box's length, or the whole array's.
    """

    __slots__ = ()
    _source: _native.ShardSource

    def __init__(self, source: _native.Source, global_shape: Any, slices: Any) -> None:
        whole, cuts, lengths = shape(global_shape), [], []
        for axis, (index, length) in enumerate(zip(_each_axis(slices, whole), whole, strict=True)):
            if isinstance(index, slice):
                picked = range(length)[index]
                if picked.step < 0:
                    raise ValueError(f"a shard's steps must be positive, not {picked.step}")
                lengths.append(len(picked))
                cuts.append((picked.start, max(picked.start, picked.stop), picked.step))
            elif -length <= (number := _integer(index)) < length:
                cuts.append((number % length, number % length + 1, 1))
            else:
                raise IndexError(f"index {number} is outside axis {axis}, of length {length}")
        self._source = _native.ShardSource(source, whole, cuts, lengths)

    @property
    def shape(self) -> tuple[int, ...]:
        """The box's."""
        return tuple(self._source.shape)

    def __repr__(self) -> str:
        return f"<isorand.Shard shape={self.shape}>"


Shard.__module__ = "isorand"


def _each_axis(slices: Any, whole: list[int]) -> list[Any]:
    """As in NumPy, the axes that are left out, or that `...` stands for, are taken whole."""
    given = list(slices) if isinstance(slices, tuple) else [slices]
    gap = next((place for place, index in enumerate(given) if index is ...), len(given))
    before, after = given[:gap], given[gap + 1 :]
    if (missing := len(whole) - len(before) - len(after)) < 0:
        raise IndexError(f"{slices!r} has too many indices for shape {tuple(whole)}")
    return [*before, *[slice(None)] * missing, *after]


def _integer(index: Any) -> int:
    if isinstance(index, bool) or not isinstance(index, SupportsIndex):
        raise TypeError(f"a shard takes a tuple of slices, integers and one ..., not {index!r}")
    return operator.index(index)
