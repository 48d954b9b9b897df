"""Where samplers get their noise: an element's planes, or a sequential generator."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, repeat
from typing import NamedTuple

from .blocks import WORD, philox, tag, wide
from .floats import F32, F64, HALF, TWO, Arithmetic, Real

RETRY_PLANE = 4


class Address(NamedTuple):
    seed: int
    subsequence: int
    position: int

    def offset(self, elements: int) -> "Address":
        return self._replace(position=self.position + elements)


def plane_tag(base: int, plane: int) -> int:
    return base * (2 * plane + 1) % 2**64


def standard_normals(dtype: str, words: Sequence[int]) -> list[Fraction]:
    """The normals of a block."""
    if dtype == "f64":
        return list(normal_pair(F64, *wide(words)))
    return [*normal_pair(F32, *words[:2]), *normal_pair(F32, *words[2:])]


@cache
def normal_pair(t: Arithmetic, a: int, b: int) -> Sequence[Fraction]:
    if t is F64:
        x = Fraction(b % 2**52 | 1, 2**52) - HALF
        return F64.box_muller(Wait(F64, a).value(), x, b >> 63)
    signed = a - WORD * (a >> 31)
    point = F32(F32(signed) * (1 - TWO**-24) / 2**31 + (b % 512 + HALF) / 2**40)
    x = F32((1 + Fraction(b >> 9, 2**23)) * (1 - TWO**-24) - (3 * HALF - TWO**-23))
    return F32.box_muller(-F32.ln(abs(point)), x, a >> 31)


def word_bits(t: Arithmetic) -> int:
    return 32 if t is F32 else 64


def unit(t: Arithmetic, word: int) -> Real:
    """The top 24 or 53 bits of a word of the format's width, as a fraction."""
    return t.of((word >> word_bits(t) - t.precision) / 2**t.precision)


class Tail(NamedTuple):
    """A point u of (0, 1), held as its distance from the nearer end."""

    t: Arithmetic
    distance: Real
    is_high: bool

    @staticmethod
    def of(t: Arithmetic, word: int) -> "Tail":
        """The middle of the word's cell."""
        size = 2 ** word_bits(t)
        is_high = word >= size // 2
        signed = word - size * is_high
        start = F32(signed) if t is F32 else signed
        return Tail(t, abs(t.of((start + HALF) / size)), is_high)

    def refined(self, rng: "Rng") -> "Tail":
        """Within 2^-16 of an end, one more word divides an f32's cell."""
        if self.t is F64 or self.distance >= 2**-16:
            return self
        within = F32.fma(rng.word(), 2**-64, 2**-65)
        return self._replace(distance=self.distance - 2**-33 + within)

    def signed(self, size: Real) -> Real:
        return size if self.is_high else -size


class Wait(NamedTuple):
    """A word that stands for -ln of itself as a fraction."""

    t: Arithmetic
    word: int

    def value(self) -> Real:
        if self.t is F64:
            return -F64.ln(F64(F64(self.word) * (1 - TWO**-53) / 2**64 + TWO**-65))
        odd = self.word | 1
        doublings = 32 - odd.bit_length()
        f = F32.of(Fraction(odd << doublings, WORD) - 1)
        return F32.fma(doublings, math.log(2), -F32.fma(F32.fitted("LN_BELOW_ONE", f) * f, f, f))

    def refined(self, rng: "Rng") -> Real:
        """Within 2^-16 of an end, one more word divides an f32's cell."""
        if self.t is F64 or 2**16 <= self.word < WORD - 2**16:
            return self.value()
        _, distance, is_high = Tail.of(F32, self.word).refined(rng)
        return F32.fma(distance * 0.5, distance, distance) if is_high else -F32.ln(distance)


class Source(ABC):
    """Gives one piece of noise after another."""

    @abstractmethod
    def word(self, bits: int = 32) -> int:
        """8, 16, 32 or 64 random bits."""

    @abstractmethod
    def normal(self, t: Arithmetic) -> Real:
        """A standard normal."""

    def unit(self, t: Arithmetic) -> Real:
        return unit(t, self.word(word_bits(t)))

    def tail(self, t: Arithmetic) -> Tail:
        return Tail.of(t, self.word(word_bits(t)))

    def wait(self, t: Arithmetic) -> Wait:
        return Wait(t, self.word(word_bits(t)))

    def fraction(self) -> int:
        """64 bits from two pieces, the high half first."""
        return self.word() * WORD + self.word()


class Planes(Source):
    """The noise of an element's first attempt. Each piece is its lane of the next plane."""

    def __init__(self, base: int, address: Address) -> None:
        self.base, self.address, self.plane = base, address, 0

    def next_block(self, bits: int) -> tuple[list[int], int]:
        seed, subsequence, position = self.address
        block, lane = divmod(position, 128 // bits)
        assert self.plane < RETRY_PLANE
        key = seed ^ plane_tag(self.base, self.plane)
        self.plane += 1
        return philox(key, block, subsequence), lane

    def word(self, bits: int = 32) -> int:
        words, lane = self.next_block(bits)
        low, high = wide(words)
        return (high << 64 | low) >> lane * bits & (1 << bits) - 1

    def normal(self, t: Arithmetic) -> Real:
        words, lane = self.next_block(word_bits(t))
        return t.of(standard_normals(t.name, words)[lane])

    def retries(self) -> "Rng":
        return Rng(*self.address, base=plane_tag(self.base, RETRY_PLANE))


class Rng(Source):
    """The sequential generator: sfc32, seeded by the block at a position."""

    def __init__(self, seed: int, subsequence: int, position: int, base: int = tag("rng")) -> None:
        self.state = philox(seed ^ base, position, subsequence)
        self.spares: dict[Arithmetic, list[Fraction]] = {F32: [], F64: []}

    def word(self, bits: int = 32) -> int:
        if bits == 64:
            return self.word() + self.word() * WORD
        a, b, c, counter = self.state
        output = (a + b + counter) % WORD
        self.state = [
            n % WORD for n in (b ^ b >> 9, 9 * c, (c << 21 | c >> 11) + output, counter + 1)
        ]
        return output >> 32 - bits

    def normal_pair(self, t: Arithmetic) -> list[Fraction]:
        return list(normal_pair(t, self.word(word_bits(t)), self.word(word_bits(t))))

    def normal(self, t: Arithmetic) -> Real:
        self.spares[t] = self.spares[t] or self.normal_pair(t)
        return t.of(self.spares[t].pop(0))

    def below(self, span: int) -> int:
        bits = 32 if span < WORD else 64
        while True:
            value, rest = divmod(self.word(bits) * span, 1 << bits)
            if rest >= (1 << bits) % span:
                return value

    def spawn(self) -> "Rng":
        return Rng(self.word(64), self.word(64), 0)


class Noise(NamedTuple):
    """What one value is drawn from. In a sequence, both are the same generator."""

    first: Source
    rng: Rng

    @staticmethod
    def at(base: int, address: Address) -> "Noise":
        planes = Planes(base, address)
        return Noise(planes, planes.retries())

    def attempts(self) -> Iterator[Source]:
        """The source of each attempt. The chance that they all fail is below 2^-120."""
        return chain([self.first], repeat(self.rng, 128))

    def tail(self, t: Arithmetic) -> Tail:
        """The point at which a CDF is inverted."""
        return self.first.tail(t).refined(self.rng)

    def exponential(self, t: Arithmetic) -> Real:
        return self.first.wait(t).refined(self.rng)
