"""The graph of a call: one blockwise layer, whose tasks each draw a shard."""

from dataclasses import dataclass
from typing import Any

import dask.array as da
import numpy as np
from dask.array.core import normalize_chunks
from dask.layers import ArraySliceDep
from dask.tokenize import normalize_token, tokenize

from .._generator import Generator
from ._call import Call

Chunks = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class DrawChunk:
    """The function of every task. It has no state, so a task can run again on any worker."""

    seed: int
    subsequence: int
    position: int
    device: str
    method: str
    keywords: dict[str, Any]
    array_names: tuple[str, ...]
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def __call__(self, box: tuple[slice, ...], *pieces: Any) -> Any:
        rng = Generator(self.seed, subsequence=self.subsequence).advance(self.position)
        shard = rng.shard(self.shape, box)
        out = empty(shard.shape, self.dtype, self.device)
        arrays = dict(zip(self.array_names, pieces, strict=True))
        try:
            return getattr(shard, self.method)(**self.keywords, **arrays, out=out)
        except (ValueError, OverflowError) as error:
            corner = [axis.start for axis in box]
            raise type(error)(f"{error} of the chunk that starts at {corner}") from None


class Pieces(ArraySliceDep):
    """Gives each task its piece of a NumPy array.

    `from_array` would cut every piece at once, and Dask expands a layer that reads two such arrays
    before it culls it.
    """

    def __init__(self, array: Any, chunks: Chunks) -> None:
        super().__init__(chunks)
        self.array, self.token = array, tokenize(array, chunks)

    def __getitem__(self, index: tuple[int, ...]) -> Any:
        return self.array[super().__getitem__(index)]


# Or Dask would name it as it does its base class, by the chunks alone.
normalize_token.register(Pieces, lambda pieces: pieces.token)


def empty(shape: tuple[int, ...], dtype: np.dtype[Any], device: str) -> Any:
    if device == "cpu":
        return np.empty(shape, dtype)
    import cupy

    # CuPy's allocator, since Dask's GPU workers set that one up and account for it.
    with cupy.cuda.Device(int(device.removeprefix("cuda:"))):
        return cupy.empty(shape, dtype)


def choose_chunks(call: Call, wanted: Any) -> Chunks:
    if isinstance(wanted, str) and wanted == "auto":
        # To follow a parameter spares it a rechunking.
        lazy = (array for array in call.arrays.values() if isinstance(array, da.Array))
        wanted = next((array.chunks for array in lazy if array.shape == call.shape), wanted)
    chunks: Chunks = normalize_chunks(wanted, call.shape, dtype=call.dtype)
    if tuple(map(sum, chunks)) != call.shape or any(min(axis) < 0 for axis in chunks):
        raise ValueError(f"chunks={wanted!r} does not divide up the shape {list(call.shape)}")
    if call.options.get("method") == "table" and not _are_runs(chunks, call.shape):
        raise ValueError(
            'method="table" needs chunks that are each one run of positions: split only axis 0'
        )
    return chunks


def _are_runs(chunks: Chunks, shape: tuple[int, ...]) -> bool:
    longest = tuple(map(max, chunks))
    first = next((axis for axis, length in enumerate(longest) if length > 1), len(shape))
    return 0 in shape or longest[first + 1 :] == shape[first + 1 :]


def build(call: Call, chunks: Chunks, rng: Generator) -> da.Array:
    """The array that `rng` would give next. It does not move `rng`."""
    axes = tuple(range(len(call.shape)))
    inputs: list[Any] = [ArraySliceDep(chunks), axes]
    for array in call.arrays.values():
        own_axes = axes[len(axes) - array.ndim :]
        own_chunks = tuple(
            (1,) if length == 1 else chunks[axis]
            for axis, length in zip(own_axes, array.shape, strict=True)
        )
        is_lazy = isinstance(array, da.Array)
        inputs += [array.rechunk(own_chunks) if is_lazy else Pieces(array, own_chunks), own_axes]
    draw = DrawChunk(
        rng.seed,
        rng.subsequence,
        rng.position,
        rng.device,
        call.method,
        call.numbers | call.options,
        tuple(call.arrays),
        call.shape,
        call.dtype,
    )
    name = f"{call.method}-{tokenize(vars(draw), inputs)}"
    meta = empty((0,) * len(axes), call.dtype, rng.device)
    drawn: da.Array = da.blockwise(draw, axes, *inputs, name=name, meta=meta, align_arrays=False)
    return drawn
