"""The arithmetic that the classic engines' answers need."""

from collections.abc import Sequence
from fractions import Fraction

from .continuous import stretch_uniform
from .floats import F32, FORMATS, TWO


def to_bits(name: str, dtype: str, parameters: Sequence[float], standard: Fraction) -> int:
    """The bits of a distribution's value, given its standard form's."""
    t = FORMATS[dtype]
    value = t.of(standard)
    if name == "uniform":
        value = stretch_uniform(t, value, *map(t.of, parameters))
    if name == "normal":
        loc, scale = parameters
        value = t.fma(value, scale, loc)
    return t.bits(value)


def xoroshiro_normal_pair(dtype: str, first: int, second: int) -> list[Fraction]:
    u1, u2 = (F32(Fraction(word >> 11, 2**53)) for word in (first, second))
    exponential = max(-F32.ln(max(u1, TWO**-54)), 2**-61)
    half_turns = round(2 * u2)
    return FORMATS[dtype].box_muller(exponential, 2 * u2 - half_turns, half_turns % 2)
