"""The generator of lazy arrays."""

import copy
import math
import threading
from typing import Any

import dask.array as da

from .. import _generator
from .._generator import Generator as Plain
from .._stream import Size
from . import _call, _graph
from ._signatures import lazy

# Reading a position and moving it are two steps. One lock for all leaves generators picklable.
_CLAIMING = threading.Lock()


class Generator:
    """Makes lazy arrays with the values that an `isorand.Generator` would give.

    `default_rng` makes one. An array takes its positions when it is made, not when it is computed.
    Every sampler takes:

    size
        The shape. Without it, it is that of the parameters, which may be NumPy or Dask arrays that
        broadcast.
    chunks
        Any of Dask's forms. It changes no value. "auto" follows a Dask parameter that has the
        whole shape, if there is one.
    dtype, check
        As for `isorand.Generator`.

    A call that raises has moved nothing. An error that depends on the values of a Dask parameter
    is raised when the array is computed.
    """

    __slots__ = ("_plain",)

    def __init__(self, seed: Any = None, *, subsequence: int = 0, device: Any = "cpu") -> None:
        self._plain = _generator.default_rng(seed, subsequence=subsequence, device=device)

    bits = lazy(Plain.bits)
    random = lazy(Plain.random)
    uniform = lazy(Plain.uniform)
    standard_normal = lazy(Plain.standard_normal)
    normal = lazy(Plain.normal)
    truncated_normal = lazy(Plain.truncated_normal)
    lognormal = lazy(Plain.lognormal)
    standard_exponential = lazy(Plain.standard_exponential)
    exponential = lazy(Plain.exponential)
    standard_gamma = lazy(Plain.standard_gamma)
    gamma = lazy(Plain.gamma)
    chisquare = lazy(Plain.chisquare)
    beta = lazy(Plain.beta)
    standard_t = lazy(Plain.standard_t)
    f = lazy(Plain.f)
    standard_cauchy = lazy(Plain.standard_cauchy)
    cauchy = lazy(Plain.cauchy)
    laplace = lazy(Plain.laplace)
    logistic = lazy(Plain.logistic)
    gumbel = lazy(Plain.gumbel)
    weibull = lazy(Plain.weibull)
    pareto = lazy(Plain.pareto)
    rayleigh = lazy(Plain.rayleigh)
    triangular = lazy(Plain.triangular)
    integers = lazy(Plain.integers)
    bernoulli = lazy(Plain.bernoulli)
    binomial = lazy(Plain.binomial)
    geometric = lazy(Plain.geometric)
    negative_binomial = lazy(Plain.negative_binomial)
    poisson = lazy(Plain.poisson)

    @property
    def seed(self) -> int:
        """The 64-bit seed."""
        return self._plain.seed

    @property
    def subsequence(self) -> int:
        """Which of the seed's streams this is."""
        return self._plain.subsequence

    @property
    def position(self) -> int:
        """The position of the next value. It can be set."""
        return self._plain.position

    @position.setter
    def position(self, position: int) -> None:
        self._plain.position = position

    @property
    def device(self) -> str:
        """Where each worker makes its chunks: "cpu" or "cuda:N". Setting it changes no value."""
        return self._plain.device

    @device.setter
    def device(self, device: Any) -> None:
        self._plain.device = device

    def advance(self, count: int) -> "Generator":
        """Move the position on by `count`, and return this object."""
        with _CLAIMING:
            self._plain.advance(count)
        return self

    def spawn(self, n_children: int) -> "list[Generator]":
        """New generators, independent of this one, of each other and of earlier children."""
        return [Generator(child) for child in self._plain.spawn(n_children)]

    def _draw(
        self,
        method: str,
        parameters: dict[str, Any],
        options: dict[str, Any],
        size: Size,
        chunks: Any,
    ) -> da.Array:
        call = _call.parse(method, parameters, options, size)
        chunks = _graph.choose_chunks(call, chunks)
        with _CLAIMING:
            array = _graph.build(call, chunks, self._plain)
            self._plain.advance(math.prod(call.shape))
        return array

    def __reduce__(self) -> tuple[type["Generator"], tuple[Plain]]:
        # A copy, so that `copy.copy` gives a generator with a position of its own.
        return Generator, (copy.copy(self._plain),)

    def __repr__(self) -> str:
        return f"<isorand.dask.Generator seed={self.seed} {self._plain._place()}>"


# Pickles name the class by this, so that private modules are free to move.
Generator.__module__ = "isorand.dask"


def default_rng(seed: Any = None, *, subsequence: int = 0, device: Any = "cpu") -> Generator:
    """A new `Generator` of lazy arrays.

    seed, subsequence
        As for `isorand.default_rng`. Given an `isorand.Generator`, the two share one position.
    device
        "cpu" for chunks of NumPy, or "cuda" or "cuda:N" for chunks of CuPy.
    """
    if not isinstance(seed, Generator):
        return Generator(seed, subsequence=subsequence, device=device)
    if subsequence != 0 or device != "cpu":
        raise ValueError("seed is a Generator, which has its own subsequence and device")
    return seed
