"""The device functions that `@njit` code inlines, beside the same ones in the extension."""

import numba
import numpy as np
import pytest
from numba_hosts import define

import isorand.numba as ours
from isorand._device_functions import NUMPY_TYPES
from isorand.numba._primitives import PRIMITIVES, takes_rng
from isorand.numba._replay import can_replay

# Those of an `Rng` are called through its methods.
REPLAYED = [
    pytest.param(primitive, function, id=function.name)
    for primitive in PRIMITIVES
    for function in primitive.functions
    if can_replay(function) and not takes_rng(function) and not function.name.startswith("rng_")
]


def calls_the_extension(compiled):
    return "@isorand_" in compiled.inspect_llvm(compiled.signatures[0])


@pytest.mark.parametrize(("primitive", "function"), REPLAYED)
def test_property_inlined_code_gives_the_extensions_bits_under_fastmath(primitive, function):
    assert primitive.functions == [function]
    names = ", ".join(f"word{number}" for number in range(len(function.inputs)))
    source = f"def call({names}):\n    return primitive(None, {names})"
    compiled = numba.njit(define(source, "call", primitive=primitive), fastmath=True)
    rng, types = np.random.default_rng(1), [NUMPY_TYPES[kind] for kind in function.inputs]
    edges = [0, 1, 2**63, 2**64 - 2**39, 2**64 - 1]
    rows = [[edge] * len(types) for edge in edges] + [[0] * (len(types) - 1) + [2**64 - 1]]
    for row in [*rows, *rng.integers(2**64, size=(200, len(types)), dtype=np.uint64)]:
        words = [np.uint64(word).astype(own) for word, own in zip(row, types, strict=True)]
        assert compiled(*words) == primitive(None, *words)
    assert not calls_the_extension(compiled)


@pytest.mark.parametrize("draw", ["bits()", "random(np.float32)", "random(np.float64)"])
def test_an_rng_is_inlined_too(draw):
    source = f"def draws(rng):\n    return [rng.{draw} for _ in range(100)]"
    draws = define(source, "draws", np=np)
    inner = numba.njit(draws, fastmath=True)
    assert numba.njit(lambda: inner(ours.Rng(1, 2)))() == draws(ours.Rng(1, 2))
    assert not calls_the_extension(inner)


def test_the_uniform_of_the_drop_in_is_inlined_and_its_normal_is_called():
    states = np.ones(1, ours.xoroshiro128p_dtype)
    uniform = numba.njit(lambda states: ours.xoroshiro128p_uniform_float32(states, 0))
    normal = numba.njit(lambda states: ours.xoroshiro128p_normal_float32(states, 0))
    uniform(states), normal(states)
    assert (calls_the_extension(uniform), calls_the_extension(normal)) == (False, True)
