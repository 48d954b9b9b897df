"""What `Generator`, `Shard` and `Sequence` share: the basic samplers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypedDict

from . import _native
from ._positioned import Positioned, Sourced

if TYPE_CHECKING:
    from typing_extensions import Unpack

Size = SupportsIndex | float | Sequence[SupportsIndex | float] | None


class Destination(TypedDict, total=False):
    """The keywords of every sampler."""

    dtype: Any
    out: Any
    stream: Any


class Options(Destination, total=False):
    """The keywords of a sampler whose parameters broadcast."""

    check: bool


class Basic(Sourced):
    __slots__ = ()
    _source: _native.Source | _native.SequenceSource | _native.ShardSource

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
        self, low: Any = 0.0, high: Any = 1.0, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """Uniform on [low, high), and never `high`. The bounds are first rounded to the dtype."""
        return self._source.draw_with("uniform", (low, high), size, options)

    def standard_normal(
        self, size: Size = None, dtype: Any = None, out: Any = None, *, stream: Any = None
    ) -> Any:
        """Normal with mean 0 and standard deviation 1."""
        return self._source.draw("standard_normal", (), size, dtype, out, stream)

    def normal(
        self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None, **options: Unpack[Options]
    ) -> Any:
        """Normal with mean `loc` and standard deviation `scale`."""
        return self._source.draw_with("normal", (loc, scale), size, options)


class Stream(Basic, Positioned):
    __slots__ = ()
    _source: _native.Source | _native.SequenceSource

    @property
    def subsequence(self) -> int:
        """Which of the seed's streams this is."""
        return self._source.subsequence

    def _place(self) -> str:
        return f"subsequence={self.subsequence} position={self.position} device={self.device!r}"
