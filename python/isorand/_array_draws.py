"""`Generator`'s draws of whole arrays and of rows."""

from __future__ import annotations

import operator
from collections.abc import Callable, MutableSequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._arguments import shape, whole
from ._arrays import describe, on_gpu, on_host, parameter, reals
from ._stream import Destination, Size, Stream

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Writes int64 indices to an array, on a stream.
DrawIndices = Callable[[Any, Any], Any]


class ArrayDraws(Stream):
    __slots__ = ()
    _source: _native.Source

    def permutation(self, x: Any, axis: int = 0, **options: Unpack[Destination]) -> Any:
        """A permutation of `range(x)`, or a copy of the array `x` shuffled along `axis`."""
        if type(x) is int and 0 <= x < 2**63:
            return self._source.draw_array("permutation", (x,), x, **options)
        population = _Population("x", x, axis)
        return self._pick(population, "permutation", population.len, [population.len], options)

    def shuffle(self, x: Any, axis: int = 0, *, stream: Any = None) -> None:
        """Puts an array or a list in the order of `permutation`, in place."""
        if isinstance(x, MutableSequence):
            _axis(axis, 1)
            order = self.permutation(len(x), out=np.empty(len(x), np.int64), stream=stream)
            for index, item in enumerate([x[index] for index in order.tolist()]):
                x[index] = item
        elif description := on_gpu(x):
            axis = _axis(axis, len(description[1]))
            draw = self._indices("permutation", description[1][axis])
            _native.shuffle(x, description, axis, draw, stream)
        elif hasattr(x, "__dlpack__"):
            array = _writable(x)
            _axis(axis, array.ndim)
            array[...] = self.permutation(array, axis, stream=stream)
        else:
            raise TypeError(
                "shuffle works in place, so x must be an array or a mutable sequence, "
                f"not {type(x).__name__}; permutation returns a shuffled copy"
            )

    def choice(
        self,
        a: Any,
        size: Size = None,
        replace: bool = True,
        p: Any = None,
        axis: int = 0,
        shuffle: bool = True,
        **options: Unpack[Destination],
    ) -> Any:
        """A sample of `range(a)`, or of the array `a` along `axis`, with probabilities `p`.

        A sample of an array is made where that array is. The order is always random, whatever
        `shuffle` says.
        """
        population = _Population("a", a, axis)
        lengths = None if size is None else shape(size)
        if p is not None:
            weights = parameter("p", p)
            if not isinstance(weights, tuple) or len(weights[1][1]) != 1:
                raise ValueError("p must be 1-dimensional")
            if (count := weights[1][1][0]) != population.len:
                raise ValueError(f"p has {count} elements, but a has {population.len}")
            name = "weighted" if replace else "weighted_subset"
            return self._pick(population, name, weights, lengths, options)
        if population.len == 0 and (lengths is None or 0 not in lengths):
            raise ValueError("a cannot be empty unless no samples are taken")
        name = "integers" if replace else "permutation"
        return self._pick(population, name, population.len, lengths, options)

    def multinomial(
        self, n: Any, pvals: Any, size: Size = None, **options: Unpack[Destination]
    ) -> Any:
        """Rows of how often each category comes up in `n` trials.

        `n` broadcasts with all but the last axis of `pvals`. Both are read on the host.
        """
        chances = reals("pvals", pvals)
        if type(n) is int and chances.ndim == 1:
            return self._source.draw_array("multinomial", (n, chances), size, **options)
        trials = reals("n", n)
        if chances.ndim == 0:
            raise ValueError("pvals must have at least 1 dimension")
        if trials.ndim or chances.ndim > 1:
            if size is None and (out := options.get("out")) is not None:
                size = tuple(out.shape)[:-1]
            own = np.broadcast_shapes(trials.shape, chances.shape[:-1])
            size = lengths = own if size is None else tuple(shape(size))
            if np.broadcast_shapes(lengths, own) != lengths:
                raise ValueError(f"n and pvals have shape {own}, which is not within {size}")
            # The rows go round each list, which need only cover the axes that it has.
            trials = np.broadcast_to(trials, lengths[len(lengths) - trials.ndim :]).copy()
            rows = lengths[len(lengths) + 1 - chances.ndim :]
            chances = np.broadcast_to(chances, (*rows, chances.shape[-1])).copy()
        return self._source.draw_array("multinomial", (trials, chances), size, **options)

    def dirichlet(self, alpha: Any, size: Size = None, **options: Unpack[Destination]) -> Any:
        """Rows that sum to 1, with means in proportion to `alpha`."""
        return self._source.draw_array("dirichlet", (reals("alpha", alpha, 1),), size, **options)

    def multivariate_normal(
        self,
        mean: Any,
        cov: Any,
        size: Size = None,
        check_valid: str = "warn",
        tol: float = 1e-8,
        *,
        method: str = "svd",
        **options: Unpack[Destination],
    ) -> Any:
        """Rows of correlated normals.

        `cov` must be symmetric and positive semidefinite to within `tol`, whatever `check_valid`
        says. Each of NumPy's names for `method` means one factorisation here, which has the same
        bits on every machine.
        """
        if check_valid not in ("warn", "raise", "ignore"):
            raise ValueError(
                f'check_valid must be "warn", "raise" or "ignore", not {check_valid!r}'
            )
        if method not in ("svd", "eigh", "cholesky"):
            raise ValueError(f'method must be "svd", "eigh" or "cholesky", not {method!r}')
        mean, cov = reals("mean", mean, 1), reals("cov", cov, 2)
        if cov.shape != mean.shape * 2:
            raise ValueError(f"cov must have shape {mean.shape * 2}, not {cov.shape}")
        return self._source.draw_array("multivariate_normal", (mean, cov, tol), size, **options)

    def bytes(self, length: int) -> bytes:
        """Random bytes: `bits` with dtype uint8, on the host."""
        out = np.empty(whole("length", length), np.uint8)
        self.bits(out=out)
        return out.tobytes()

    def _draw_indices(self, name: str, argument: Any, size: Any, options: Destination) -> Any:
        if name == "integers":
            # An empty population gives only an empty sample.
            return self._source.draw(name, (0, max(argument, 1)), size, **options)
        return self._source.draw_array(name, (argument,), size, **options)

    def _indices(self, name: str, argument: Any) -> DrawIndices:
        return lambda out, stream: self._draw_indices(
            name, argument, None, {"out": out, "stream": stream}
        )

    def _pick(
        self,
        population: _Population,
        name: str,
        argument: Any,
        size: list[int] | None,
        options: Destination,
    ) -> Any:
        """Draws indices, and takes those slices of the population if it is an array."""
        if population.array is None:
            return self._draw_indices(name, argument, size, options)
        return population.take(self._indices(name, argument), size, **options)


class _Population:
    """What is chosen from: the integers below `len`, or an array's slices along an axis."""

    def __init__(self, name: str, items: Any, axis: int) -> None:
        self.description = on_gpu(items)
        self.array = items if self.description else on_host(items)
        self.shape = list(self.description[1] if self.description else self.array.shape)
        if self.shape:
            self.axis = _axis(axis, len(self.shape))
            self.len = self.shape[self.axis]
        else:
            self.array, self.len = None, whole(name, items)

    def take(
        self,
        draw: DrawIndices,
        size: list[int] | None,
        dtype: Any = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        if dtype is not None:
            raise TypeError("dtype is for drawing integers: a sample of an array has that array's")
        before, after = self.shape[: self.axis], self.shape[self.axis + 1 :]
        out_description = None if out is None else on_gpu(out)
        if size is None and out is not None:
            size = list(out.shape)[len(before) : len(out.shape) - len(after)]
        if self.description or out_description:
            source = (None, self.description) if self.description else parameter("a", self.array)
            assert isinstance(source, tuple)
            return _native.take(source[1], self.axis, size or [], draw, out, stream)

        indices = np.empty(size or [], np.int64)
        target = None if out is None else _writable(out)
        wanted = ((*before, *indices.shape, *after), self.array.dtype)
        if target is not None and (target.shape, target.dtype) != wanted:
            raise ValueError("out must have shape {} and dtype {}".format(*wanted))
        draw(indices, stream)
        taken = self.array.take(indices[()] if size is None else indices, self.axis, target)
        return taken if out is None else out


def _axis(axis: int, axes: int) -> int:
    if not -axes <= operator.index(axis) < axes:
        raise ValueError(f"axis {axis} is out of bounds for an array of dimension {axes}")
    return axis % axes


def _writable(array: Any) -> Any:
    """A NumPy view of a host array that may be written."""
    if not isinstance(array, np.ndarray):
        describe(array)
        array = on_host(array)
    if not array.flags.writeable:
        raise ValueError("the array is read-only")
    return array
