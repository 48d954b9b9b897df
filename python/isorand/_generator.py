"""Bulk draws, with the names and arguments of `numpy.random.Generator`."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from . import _native
from ._arguments import whole
from ._seeds import to_seed

Size = SupportsIndex | float | Sequence[SupportsIndex | float] | None

_END = 2**64


class Generator:
    """Fills arrays from one random stream, on the CPU or a GPU. `default_rng` makes one.

    A value depends only on the seed, the subsequence, its position, and the distribution and dtype
    asked for. Drawing n values moves the position by n. Threads may share a generator.

    Every sampler takes:

    size
        The shape. With neither `size` nor `out`, the result is one Python number.
    dtype
        Such as `np.float32`, `"float32"`, `"f32"` or `torch.float32`. It defaults to that of `out`,
        and then to float64.
    out
        An array to fill and return, of NumPy, CuPy, PyTorch, Numba or any library with DLPack,
        with any strides. The work runs where it lives. Without it the CPU returns a NumPy array,
        and a GPU a `DeviceArray`.
    stream
        The CUDA stream to queue the work on, in place of the current stream of `out`'s library.

    A call that raises has moved nothing.
    """

    __slots__ = ("__weakref__", "_source")

    def __init__(self, seed: Any = None, *, subsequence: int = 0, device: Any = "cpu") -> None:
        self._source = _native.Source(to_seed(seed), whole("subsequence", subsequence))
        self.device = device

    @property
    def seed(self) -> int:
        """The 64-bit seed: pass it to a kernel, or keep it to repeat a run seeded with None."""
        return self._source.seed

    @property
    def subsequence(self) -> int:
        """Which of the seed's 2**64 independent streams this is."""
        return self._source.subsequence

    @property
    def position(self) -> int:
        """The position of the next value. Setting it costs nothing."""
        return self._source.position

    @position.setter
    def position(self, position: int) -> None:
        self._source.position = whole("position", position, _END)

    @property
    def device(self) -> str:
        """Where new arrays are made: "cpu" or "cuda:N". Setting it changes no value."""
        return self._source.device

    @device.setter
    def device(self, device: Any) -> None:
        self._source.device = str(device)

    def advance(self, count: int) -> "Generator":
        """Skip `count` values, and return this generator."""
        self._source.advance(whole("count", count, _END))
        return self

    def spawn(self, n_children: int) -> "list[Generator]":
        """New generators, independent of this one, of each other and of earlier children."""
        return [
            self._around(child) for child in self._source.spawn(whole("n_children", n_children))
        ]

    @classmethod
    def _around(cls, source: _native.Source) -> "Generator":
        rng = cls.__new__(cls)
        rng._source = source
        return rng

    def __getstate__(self) -> tuple[str, str]:
        """The Rust crate's saved form, which holds the format's version, and the device."""
        return self._source.save(), self.device

    def __setstate__(self, state: tuple[str, str]) -> None:
        self._source = _native.Source.load(*state)

    def __repr__(self) -> str:
        return (
            f"<isorand.Generator seed={self.seed} subsequence={self.subsequence} "
            f"position={self.position} device={self.device!r}>"
        )

    def bits(
        self, size: Size = None, dtype: Any = None, out: Any = None, *, stream: Any = None
    ) -> Any:
        """Raw words: uint32, the default and the standard Philox4x32-10 stream, or uint64."""
        return self._source.draw("bits", (), size, dtype, out, stream)

    def random(
        self, size: Size = None, dtype: Any = None, out: Any = None, *, stream: Any = None
    ) -> Any:
        """Uniform on [0, 1)."""
        return self._source.draw("random", (), size, dtype, out, stream)

    def uniform(
        self,
        low: float = 0.0,
        high: float = 1.0,
        size: Size = None,
        *,
        dtype: Any = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Uniform on [low, high), and never `high`. The bounds are first rounded to the dtype."""
        return self._source.draw("uniform", (low, high), size, dtype, out, stream)

    def standard_normal(
        self, size: Size = None, dtype: Any = None, out: Any = None, *, stream: Any = None
    ) -> Any:
        """Normal with mean 0 and standard deviation 1. It reaches ±7.54, or ±9.49 in float64."""
        return self._source.draw("standard_normal", (), size, dtype, out, stream)

    def normal(
        self,
        loc: float = 0.0,
        scale: float = 1.0,
        size: Size = None,
        *,
        dtype: Any = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Normal with mean `loc` and standard deviation `scale`."""
        return self._source.draw("normal", (loc, scale), size, dtype, out, stream)


# Pickles name the class by this, so that private modules are free to move.
Generator.__module__ = "isorand"


def default_rng(seed: Any = None, *, subsequence: int = 0, device: Any = "cpu") -> Generator:
    """A new `Generator`.

    seed
        An integer below 2**64 is used as it is. A wider one, a sequence of integers or a
        `SeedSequence` is hashed to 64 bits, and None takes them from the system. As in NumPy, a
        `Generator` is returned as it is.
    subsequence
        Which of the seed's 2**64 independent streams to draw from.
    device
        Where new arrays are made: "cpu", "cuda" or "cuda:N". The values are the same.
    """
    if not isinstance(seed, Generator):
        return Generator(seed, subsequence=subsequence, device=device)
    if subsequence != 0 or device != "cpu":
        raise ValueError("seed is a Generator, which has its own subsequence and device")
    return seed
