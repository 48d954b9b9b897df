"""Bulk draws, with the names and arguments of `numpy.random.Generator`."""

from typing import Any

from . import _native
from ._arguments import whole
from ._array_draws import ArrayDraws
from ._continuous import Continuous
from ._discrete import Discrete
from ._seeds import to_seed
from ._shard import Shard
from ._stream import Size


class Generator(Continuous, Discrete, ArrayDraws):
    """Fills arrays from one random stream, on the CPU or a GPU. `default_rng` makes one.

    A value depends only on the seed, the subsequence, its position, and the distribution and dtype
    asked for. Drawing n values moves the position by n. Threads may share a generator.

    Every sampler takes:

    size
        The shape. With neither `size` nor `out`, it is that of the parameters, which may be
        arrays on any device that broadcast as NumPy's do; or else the result is one Python number.
    dtype
        Such as `np.float32`, `"float32"`, `"f32"` or `torch.float32`. It defaults to that of `out`,
        and then to float64, int64 or bool.
    out
        An array to fill and return, of NumPy, CuPy, PyTorch, Numba or any library with DLPack,
        with any strides. The work runs where it lives. Without it the CPU returns a NumPy array,
        and a GPU a `DeviceArray`.
    stream
        The CUDA stream to queue the work on, in place of the current stream of `out`'s library.
    check
        False skips the look at parameter arrays, which waits for a GPU that holds any. An element
        with a bad parameter is then NaN, or an integer sentinel.

    A call that raises has moved nothing.
    """

    __slots__ = ()
    _source: _native.Source

    def __init__(
        self,
        seed: Any = None,
        *,
        subsequence: int = 0,
        device: Any = "cpu",
        capturable: bool = False,
    ) -> None:
        self._source = _native.Source(to_seed(seed), whole("subsequence", subsequence))
        self.device = device
        if capturable:
            self._source.make_capturable()

    @property
    def capturable(self) -> bool:
        """Whether its fills can be captured in a CUDA graph. A copy or a child is not."""
        return self._source.capturable

    @property
    def seed(self) -> int:
        """The 64-bit seed: pass it to a kernel, or keep it to repeat a run seeded with None."""
        return self._source.seed

    def spawn(self, n_children: int) -> "list[Generator]":
        """New generators, independent of this one, of each other and of earlier children."""
        return [
            self._around(child) for child in self._source.spawn(whole("n_children", n_children))
        ]

    def shard(self, global_shape: Size, slices: Any) -> Shard:
        """The samplers of the box `array[slices]` of an array that has `global_shape`.

        `rng.shard(shape, slices).normal()` equals `rng.normal(size=shape)[slices]` at the cost of
        the box, and moves the position as far. `slices` has slices with positive steps, integers
        and `...`: `np.s_[:100, 50:]` spells one.
        """
        return Shard(self._source, global_shape, slices)

    def __repr__(self) -> str:
        return f"<isorand.Generator seed={self.seed} {self._place()}>"


# Pickles name the class by this, so that private modules are free to move.
Generator.__module__ = "isorand"


def default_rng(
    seed: Any = None, *, subsequence: int = 0, device: Any = "cpu", capturable: bool = False
) -> Generator:
    """A new `Generator`.

    seed
        An integer below 2**64 is used as it is. A wider one, a sequence of integers or a
        `SeedSequence` is hashed to 64 bits, and None takes them from the system. As in NumPy, a
        `Generator` is returned as it is.
    subsequence
        Which of the seed's 2**64 independent streams to draw from.
    device
        Where new arrays are made: "cpu", "cuda" or "cuda:N". The values are the same.
    capturable
        Keeps the position on the GPU, so that fills can be captured in a CUDA graph and each replay
        draws the next values. Reading or setting the position then waits for the GPU.
    """
    if not isinstance(seed, Generator):
        return Generator(seed, subsequence=subsequence, device=device, capturable=capturable)
    if subsequence != 0 or device != "cpu" or capturable:
        raise ValueError("seed is a Generator, which has its own subsequence and device")
    return seed
