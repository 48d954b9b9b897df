"""Every distribution's in-kernel forms.

Generated from isorand-core by `cargo xtask ptx`: do not edit.
"""

from typing import Any

from ._primitives import Primitive, jitable

__all__ = [
    "bits_at",
    "bits_block",
    "normal_at",
    "normal_block",
    "random_at",
    "random_block",
    "standard_normal_at",
    "standard_normal_block",
    "uniform_at",
    "uniform_block",
]

_BITS_AT = Primitive("bits_{}_at", ["u32", "u64"])
_BITS_BLOCK = Primitive("bits_{}_block", ["u32", "u64"])
_BITS_NEXT = Primitive("rng_bits_{}", ["u32", "u64"])
_RANDOM_AT = Primitive("random_{}_at", ["f32", "f64"])
_RANDOM_BLOCK = Primitive("random_{}_block", ["f32", "f64"])
_RANDOM_NEXT = Primitive("rng_random_{}", ["f32", "f64"])
_UNIFORM_AT = Primitive("uniform_{}_at", ["f32", "f64"])
_UNIFORM_BLOCK = Primitive("uniform_{}_block", ["f32", "f64"])
_UNIFORM_NEXT = Primitive("rng_uniform_{}", ["f32", "f64"])
_STANDARD_NORMAL_AT = Primitive("standard_normal_{}_at", ["f32", "f64"])
_STANDARD_NORMAL_BLOCK = Primitive("standard_normal_{}_block", ["f32", "f64"])
_STANDARD_NORMAL_NEXT = Primitive("rng_standard_normal_{}", ["f32", "f64"])
_NORMAL_AT = Primitive("normal_{}_at", ["f32", "f64"])
_NORMAL_BLOCK = Primitive("normal_{}_block", ["f32", "f64"])
_NORMAL_NEXT = Primitive("rng_normal_{}", ["f32", "f64"])


@jitable
def bits_at(seed: int, subsequence: int, position: int, dtype: Any = None) -> Any:
    """Raw random words: the element that a bulk fill puts at this address.

    `dtype` is u32 unless given.
    """
    return _BITS_AT(dtype, seed, subsequence, position)


@jitable
def bits_block(seed: int, subsequence: int, block: int, dtype: Any = None) -> Any:
    """Raw random words: the elements from position n * block on; n is 4 in u32, 2 in u64.

    `dtype` is u32 unless given.
    """
    return _BITS_BLOCK(dtype, seed, subsequence, block)


@jitable
def random_at(seed: int, subsequence: int, position: int, dtype: Any = None) -> Any:
    """Uniform on [0, 1): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _RANDOM_AT(dtype, seed, subsequence, position)


@jitable
def random_block(seed: int, subsequence: int, block: int, dtype: Any = None) -> Any:
    """Uniform on [0, 1): the elements from position n * block on; n is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _RANDOM_BLOCK(dtype, seed, subsequence, block)


@jitable
def uniform_at(seed: int, subsequence: int, position: int, low: float = 0.0, high: float = 1.0, dtype: Any = None) -> Any:
    """Uniform on [low, high): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    if low == 0.0 and high == 1.0:
        return _RANDOM_AT(dtype, seed, subsequence, position)
    return _UNIFORM_AT(dtype, seed, subsequence, position, low, high)


@jitable
def uniform_block(seed: int, subsequence: int, block: int, low: float = 0.0, high: float = 1.0, dtype: Any = None) -> Any:
    """Uniform on [low, high): the elements from position n * block on; n is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    if low == 0.0 and high == 1.0:
        return _RANDOM_BLOCK(dtype, seed, subsequence, block)
    return _UNIFORM_BLOCK(dtype, seed, subsequence, block, low, high)


@jitable
def standard_normal_at(seed: int, subsequence: int, position: int, dtype: Any = None) -> Any:
    """Normal with mean 0 and standard deviation 1: the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    return _STANDARD_NORMAL_AT(dtype, seed, subsequence, position)


@jitable
def standard_normal_block(seed: int, subsequence: int, block: int, dtype: Any = None) -> Any:
    """Normal with mean 0 and standard deviation 1: the elements from position n * block on; n is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    return _STANDARD_NORMAL_BLOCK(dtype, seed, subsequence, block)


@jitable
def normal_at(seed: int, subsequence: int, position: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Normal (Gaussian): the element that a bulk fill puts at this address.

    `dtype` is f32 unless given.
    """
    if loc == 0.0 and scale == 1.0:
        return _STANDARD_NORMAL_AT(dtype, seed, subsequence, position)
    return _NORMAL_AT(dtype, seed, subsequence, position, loc, scale)


@jitable
def normal_block(seed: int, subsequence: int, block: int, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
    """Normal (Gaussian): the elements from position n * block on; n is 4 in f32, 2 in f64.

    `dtype` is f32 unless given.
    """
    if loc == 0.0 and scale == 1.0:
        return _STANDARD_NORMAL_BLOCK(dtype, seed, subsequence, block)
    return _NORMAL_BLOCK(dtype, seed, subsequence, block, loc, scale)


class Samplers:
    """The methods that `Rng` has for each distribution."""

    def bits(self, dtype: Any = None) -> Any:
        """Raw random words: the next value.

        `dtype` is u32 unless given.
        """
        return _BITS_NEXT(dtype, self)

    def random(self, dtype: Any = None) -> Any:
        """Uniform on [0, 1): the next value.

        `dtype` is f32 unless given.
        """
        return _RANDOM_NEXT(dtype, self)

    def uniform(self, low: float = 0.0, high: float = 1.0, dtype: Any = None) -> Any:
        """Uniform on [low, high): the next value.

        `dtype` is f32 unless given.
        """
        if low == 0.0 and high == 1.0:
            return _RANDOM_NEXT(dtype, self)
        return _UNIFORM_NEXT(dtype, self, low, high)

    def standard_normal(self, dtype: Any = None) -> Any:
        """Normal with mean 0 and standard deviation 1: the next value.

        `dtype` is f32 unless given.
        """
        return _STANDARD_NORMAL_NEXT(dtype, self)

    def normal(self, loc: float = 0.0, scale: float = 1.0, dtype: Any = None) -> Any:
        """Normal (Gaussian): the next value.

        `dtype` is f32 unless given.
        """
        if loc == 0.0 and scale == 1.0:
            return _STANDARD_NORMAL_NEXT(dtype, self)
        return _NORMAL_NEXT(dtype, self, loc, scale)
