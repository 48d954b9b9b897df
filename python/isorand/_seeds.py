"""Whatever NumPy takes as a seed, as 64 bits. These rules are frozen."""

import secrets
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _native
from ._arguments import U64_MAX


def to_seed(seed: Any) -> int:
    if seed is None:
        return secrets.randbits(64)
    if isinstance(seed, int | np.integer) and 0 <= int(seed) <= U64_MAX:
        return int(seed)
    if isinstance(seed, int | np.integer | list | tuple | range | np.ndarray):
        return _native.hash_seed(list(_words(seed)))
    if isinstance(seed, np.random.bit_generator.ISeedSequence):
        return _native.hash_seed(seed.generate_state(4).tolist())
    if isinstance(seed, np.random.BitGenerator | np.random.Generator | np.random.RandomState):
        source = np.random.Generator(seed) if isinstance(seed, np.random.BitGenerator) else seed
        return int.from_bytes(source.bytes(8), "little")
    raise TypeError(f"seed must be an integer or a sequence of integers, not {seed!r}")


def _words(seed: Any) -> Iterator[int]:
    """Each integer as its number of 32-bit words and then those words, so that no two lists of
    integers give the same words."""
    if isinstance(seed, str):
        seed = int(seed, 0)
    if isinstance(seed, int | np.integer):
        number = int(seed)
        if number < 0:
            raise ValueError(f"seed must not be negative, but is {number}")
        count = (number.bit_length() + 31) // 32
        yield count
        yield from np.frombuffer(number.to_bytes(4 * count, "little"), "<u4").tolist()
    elif np.iterable(seed):
        for part in seed:
            yield from _words(part)
    else:
        raise TypeError(f"seed must be made of integers, not {seed!r}")
