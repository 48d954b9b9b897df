"""What `Generator` and `Sequence` share: a position, a device, and the basic samplers."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeVar

from . import _native
from ._arguments import whole

Size = SupportsIndex | float | Sequence[SupportsIndex | float] | None

Itself = TypeVar("Itself", bound="Stream")

_END = 2**64


class Stream:
    __slots__ = ("__weakref__", "_source")
    _source: _native.Source | _native.SequenceSource

    @property
    def subsequence(self) -> int:
        """Which of the seed's streams this is."""
        return self._source.subsequence

    @property
    def position(self) -> int:
        """The position of the next value. It can be set."""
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

    def advance(self: Itself, count: int) -> Itself:
        """Move the position on by `count`, and return this object."""
        self._source.advance(whole("count", count, _END))
        return self

    def __getstate__(self) -> tuple[str, str]:
        """The Rust crate's saved form, which holds the format's version, and the device."""
        return self._source.save(), self.device

    def _place(self) -> str:
        return f"subsequence={self.subsequence} position={self.position} device={self.device!r}"

    def bits(
        self, size: Size = None, dtype: Any = None, out: Any = None, *, stream: Any = None
    ) -> Any:
        """Raw words, uint32 or uint64. The default is the engine's own width."""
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
        """Normal with mean 0 and standard deviation 1."""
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
