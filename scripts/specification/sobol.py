"""Sobol's sequence, from SciPy's copy of Joe and Kuo's numbers. Coordinates have 64 bits."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from importlib.resources import files
from operator import xor

import numpy as np

from .blocks import tag
from .floats import Arithmetic, Real
from .noise import Rng, Tail, unit, word_bits

DIGITS = 64


@cache
def joe_and_kuo() -> tuple[list[int], list[list[int]]]:
    with (files("scipy.stats") / "_sobol_direction_numbers.npz").open("rb") as file:
        data = np.load(file)
        return data["poly"].tolist(), data["vinit"].tolist()


def directions(dimension: int) -> list[int]:
    polynomials, first_numbers = joe_and_kuo()
    polynomial = polynomials[dimension]
    degree = polynomial.bit_length() - 1
    m = first_numbers[dimension][:degree] if degree else [1] * DIGITS
    while len(m) < DIGITS:
        terms = (m[-k] << k for k in range(1, degree + 1) if polynomial >> degree - k & 1)
        m.append(reduce(xor, terms, m[-degree]))
    return [odd << DIGITS - 1 - j for j, odd in enumerate(m)]


def product(columns: Sequence[int], vector: int) -> int:
    """A matrix times a vector over GF(2). Bit j of the vector selects column j."""
    return reduce(xor, (column for j, column in enumerate(columns) if vector >> j & 1), 0)


def coordinates(dimension: int, seed: int | None, indices: Iterable[int]) -> list[int]:
    """With a seed, Matoušek's linear scramble and a shift."""
    numbers, shift = directions(dimension), 0
    if seed is not None:
        rng = Rng(seed, 0, dimension, base=tag("sobol"))
        matrix = [(rng.word(64) | 1 << 63) >> digit for digit in range(DIGITS)][::-1]
        numbers, shift = [product(matrix, number) for number in numbers], rng.word(64)
    return [shift ^ product(numbers, index ^ index >> 1) for index in indices]


def points(
    t: Arithmetic, dimensions: int, seed: int | None, indices: range, is_normal: bool
) -> list[Real]:
    """The points' coordinates in C order, or the normal quantiles of their cells' middles."""

    def value(fraction: int) -> Real:
        word = fraction >> DIGITS - word_bits(t)
        if not is_normal:
            return unit(t, word)
        tail = Tail.of(t, word)
        return tail.signed(t.normal_quantile(tail.distance))

    columns = [coordinates(dimension, seed, indices) for dimension in range(dimensions)]
    return [value(fraction) for point in zip(*columns, strict=True) for fraction in point]
