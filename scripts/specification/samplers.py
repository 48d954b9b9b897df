"""Every sampler by its name and dtype, at an address or in a sequence. Values are their bits."""

import math
from collections.abc import Sequence
from fractions import Fraction

from . import continuous, discrete
from .blocks import tag
from .floats import F32, FORMATS, HALVES, Format, Real, exact
from .noise import Address, Noise, Rng

CONTINUOUS = {sampler.__name__: sampler for sampler in continuous.SAMPLERS}
DISCRETE = {sampler.__name__: sampler for sampler in discrete.SAMPLERS}
BASES = {
    "random": "uniform",
    "standard_normal": "normal",
    "chisquare": "gamma",
    "log_gamma": "gamma",
}


def width(dtype: str) -> int:
    """The bits that a value takes in memory."""
    return 8 if dtype == "bool" else int(dtype.lstrip("bfiu"))


def sampler_tag(name: str, dtype: str) -> int:
    if name in DISCRETE:
        return tag(name)
    return tag(f"{BASES.get(name, name)}_{'f32' if dtype in HALVES else dtype}")


def block_len(name: str, dtype: str) -> int:
    """How many elements share a block."""
    if name in DISCRETE:
        return {"bernoulli": 8, "negative_binomial": 2}.get(name, 4)
    return 4 if dtype in HALVES else 128 // width(dtype)


def to_half(half: Format, value: Real, bounds: Sequence[Real]) -> int:
    """Rounds an f32, and keeps it within [low, high) if it has such bounds."""
    rounded = half(exact(value))
    if bounds:
        low, high = (exact(min(max(bound, -F32.greatest), F32.greatest)) for bound in bounds)
        greatest = half.floor(F32.below(high) if low < high else low)
        rounded = min(max(rounded, -half.floor(-low)), greatest)
    return half.bits(rounded or math.copysign(0, value))


def draw(name: str, dtype: str, parameters: Sequence[float], noise: Noise) -> int:
    if name == "bits":
        return noise.first.word(width(dtype))
    if name in DISCRETE:
        return DISCRETE[name](noise, *parameters) % (1 << width(dtype))
    t = FORMATS.get(dtype, F32)
    arguments = [t.of(parameter) for parameter in parameters]
    value = CONTINUOUS[name](noise, t, *arguments)
    assert type(value) is type(t.of(Fraction(0)))
    if dtype not in HALVES:
        return t.bits(value)
    supports = {
        "random": [t.of(0), t.of(1)],
        "uniform": arguments,
        "truncated_normal": arguments[:2],
    }
    return to_half(HALVES[dtype], value, supports.get(name, []))


def fill(
    name: str, dtype: str, parameters: Sequence[float], address: Address, count: int
) -> list[int]:
    base = sampler_tag(name, dtype)
    return [draw(name, dtype, parameters, Noise.at(base, address.offset(n))) for n in range(count)]


def call(rng: Rng, name: str, dtype: str, parameters: Sequence[float]) -> list[int]:
    """What a method of a sequential generator returns. A child is shown by its first word."""
    if name == "spawn":
        return [rng.spawn().word()]
    if name == "normal_pair":
        return [FORMATS[dtype].bits(z) for z in rng.normal_pair(FORMATS[dtype])]
    return [draw(name, dtype, parameters, Noise(rng, rng))]
