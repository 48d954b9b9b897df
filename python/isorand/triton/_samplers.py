"""Every distribution's addressed forms.

Generated from isorand-core by `cargo xtask ptx`: do not edit.
"""

# mypy: allow-untyped-decorators

import triton
import triton.language as tl

from ._builtins import draw, is_constant, sampler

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

_BITS_AT = sampler("bits", "at", ["u32", "u64"])
_BITS_BLOCK = sampler("bits", "block", ["u32", "u64"])
_RANDOM_AT = sampler("random", "at", ["f32", "f64"])
_RANDOM_BLOCK = sampler("random", "block", ["f32", "f64"])
_UNIFORM_AT = sampler("uniform", "at", ["f32", "f64"])
_UNIFORM_BLOCK = sampler("uniform", "block", ["f32", "f64"])
_STANDARD_NORMAL_AT = sampler("standard_normal", "at", ["f32", "f64"])
_STANDARD_NORMAL_BLOCK = sampler("standard_normal", "block", ["f32", "f64"])
_NORMAL_AT = sampler("normal", "at", ["f32", "f64"])
_NORMAL_BLOCK = sampler("normal", "block", ["f32", "f64"])


@triton.jit
def bits_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, dtype: tl.constexpr = tl.uint32) -> tl.tensor:
    """Raw random words: the elements that a bulk fill puts at these addresses."""
    return draw(_BITS_AT, dtype, seed=seed, subsequence=subsequence, position=position)


@triton.jit
def bits_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, dtype: tl.constexpr = tl.uint32) -> tl.tuple:
    """Raw random words: a tuple of the elements from position n * block on; n is 4 in uint32, 2 in uint64."""
    return draw(_BITS_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)


@triton.jit
def random_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Uniform on [0, 1): the elements that a bulk fill puts at these addresses."""
    return draw(_RANDOM_AT, dtype, seed=seed, subsequence=subsequence, position=position)


@triton.jit
def random_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Uniform on [0, 1): a tuple of the elements from position n * block on; n is 4 in float32, 2 in float64."""
    return draw(_RANDOM_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)


@triton.jit
def uniform_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, low: tl.tensor = 0.0, high: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Uniform on [low, high): the elements that a bulk fill puts at these addresses."""
    if is_constant(low, 0.0) and is_constant(high, 1.0):
        return draw(_RANDOM_AT, dtype, seed=seed, subsequence=subsequence, position=position)
    else:
        return draw(_UNIFORM_AT, dtype, seed=seed, subsequence=subsequence, position=position, low=low, high=high)


@triton.jit
def uniform_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, low: tl.tensor = 0.0, high: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Uniform on [low, high): a tuple of the elements from position n * block on; n is 4 in float32, 2 in float64."""
    if is_constant(low, 0.0) and is_constant(high, 1.0):
        return draw(_RANDOM_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)
    else:
        return draw(_UNIFORM_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, low=low, high=high)


@triton.jit
def standard_normal_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Normal with mean 0 and standard deviation 1: the elements that a bulk fill puts at these addresses."""
    return draw(_STANDARD_NORMAL_AT, dtype, seed=seed, subsequence=subsequence, position=position)


@triton.jit
def standard_normal_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Normal with mean 0 and standard deviation 1: a tuple of the elements from position n * block on; n is 4 in float32, 2 in float64."""
    return draw(_STANDARD_NORMAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)


@triton.jit
def normal_at(seed: tl.tensor, subsequence: tl.tensor, position: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tensor:
    """Normal (Gaussian): the elements that a bulk fill puts at these addresses."""
    if is_constant(loc, 0.0) and is_constant(scale, 1.0):
        return draw(_STANDARD_NORMAL_AT, dtype, seed=seed, subsequence=subsequence, position=position)
    else:
        return draw(_NORMAL_AT, dtype, seed=seed, subsequence=subsequence, position=position, loc=loc, scale=scale)


@triton.jit
def normal_block(seed: tl.tensor, subsequence: tl.tensor, block: tl.tensor, loc: tl.tensor = 0.0, scale: tl.tensor = 1.0, dtype: tl.constexpr = tl.float32) -> tl.tuple:
    """Normal (Gaussian): a tuple of the elements from position n * block on; n is 4 in float32, 2 in float64."""
    if is_constant(loc, 0.0) and is_constant(scale, 1.0):
        return draw(_STANDARD_NORMAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block)
    else:
        return draw(_NORMAL_BLOCK, dtype, seed=seed, subsequence=subsequence, block=block, loc=loc, scale=scale)
