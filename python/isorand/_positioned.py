"""What `Generator`, `Sequence` and `Sobol` share: a position, a device and a saved form."""

from typing import Any, TypeVar

from . import _native
from ._arguments import whole

Itself = TypeVar("Itself", bound="Positioned")

_END = 2**64


class Sourced:
    """The Python face of an object of the Rust crate."""

    __slots__ = ("__weakref__", "_source")


class Positioned(Sourced):
    __slots__ = ()
    _source: _native.Source | _native.SequenceSource | _native.SobolSource

    @classmethod
    def _around(cls: type[Itself], source: Any) -> Itself:
        made = cls.__new__(cls)
        made._source = source
        return made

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

    def __getstate__(self) -> tuple[bytes, str]:
        """Its checkpoint, and its device, which is not opened until it is used."""
        return self._source.save().to_bytes(), self.device

    def __setstate__(self, state: tuple[bytes, str]) -> None:
        self._source = _native.Saved(state[0]).open(state[1])
