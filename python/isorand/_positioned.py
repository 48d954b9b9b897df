"""What `Generator`, `Sequence` and `Sobol` share: a position, a device and a saved form."""

from typing import Any, TypeVar

from . import _native
from ._arguments import whole

Itself = TypeVar("Itself", bound="Positioned")

_END = 2**64


class Positioned:
    __slots__ = ("__weakref__", "_source")
    _source: _native.Source | _native.SequenceSource | _native.SobolSource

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
