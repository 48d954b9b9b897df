"""Sobol's quasirandom sequence."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import whole
from ._positioned import Positioned
from ._seeds import to_seed
from ._stream import Destination, Size

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Sobol(Positioned):
    """Points that cover the unit cube far more evenly than random ones, on the CPU or a GPU.

    d
        The dimensions, up to 21,201.
    seed
        Anything that `default_rng` takes. It decides the scramble.
    scramble
        A random linear scramble and shift, so that estimates have no bias. Without it the points
        are those of `scipy.stats.qmc.Sobol`.

    The position counts points, and moves at no cost. Take a power of two of them from the start,
    or they lose their balance. `dtype`, `out` and `stream` are as for `Generator`'s samplers.
    """

    __slots__ = ()
    _source: _native.SobolSource

    def __init__(
        self, d: int, seed: Any = None, scramble: bool = True, device: Any = "cpu"
    ) -> None:
        self._source = _native.SobolSource(whole("d", d), to_seed(seed) if scramble else None)
        self.device = device

    @property
    def d(self) -> int:
        """How many coordinates a point has."""
        return self._source.dimensions

    @property
    def seed(self) -> int | None:
        """The 64-bit seed of the scramble, or None for the plain sequence."""
        return self._source.seed

    def random(self, n: Size = None, **options: Unpack[Destination]) -> Any:
        """The next `n` points in [0, 1), a row each. The default is one, or all of `out`."""
        return self._source.draw(False, _points(n, options), **options)

    def standard_normal(self, n: Size = None, **options: Unpack[Destination]) -> Any:
        """The same points through the normal quantile function. Every value is finite."""
        return self._source.draw(True, _points(n, options), **options)

    def __repr__(self) -> str:
        place = f"position={self.position} device={self.device!r}"
        return f"<isorand.Sobol d={self.d} seed={self.seed} {place}>"


def _points(n: Size, options: Destination) -> Size:
    return 1 if n is None and options.get("out") is None else n


# Pickles name the class by this, so that private modules are free to move.
Sobol.__module__ = "isorand"
