"""docs/reproducibility.md, implemented a second time in exact rational arithmetic.

It shares no code with the Rust source and fits its own polynomials, so it can be the oracle for
the values that no other library produces. It is slow.
"""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import fit_polynomials
import mpmath as mp
import numpy as np

HALF = Fraction(1, 2)
TWO = Fraction(2)
WORD = 2**32
MULTIPLIERS = (0xD2511F53, 0xCD9E8D57)
KEY_STEPS = (0x9E3779B9, 0xBB67AE85)


def round_keys(key: int) -> list[tuple[int, int]]:
    return [
        ((key + k * KEY_STEPS[0]) % WORD, (key // WORD + k * KEY_STEPS[1]) % WORD)
        for k in range(10)
    ]


def philox(key: int, block: int, subsequence: int) -> list[int]:
    a, b, c, d = block % WORD, block // WORD, subsequence % WORD, subsequence // WORD
    for key0, key1 in round_keys(key):
        high0, low0 = divmod(a * MULTIPLIERS[0], WORD)
        high1, low1 = divmod(c * MULTIPLIERS[1], WORD)
        a, b, c, d = high1 ^ b ^ key0, low1, high0 ^ d ^ key1, low0
    return [a, b, c, d]


def philox_inverse(key: int, words: Sequence[int]) -> tuple[int, int]:
    """The block number and the subsequence that give `words`."""
    a, b, c, d = words
    for key0, key1 in reversed(round_keys(key)):
        first = d * pow(MULTIPLIERS[0], -1, WORD) % WORD
        third = b * pow(MULTIPLIERS[1], -1, WORD) % WORD
        high0, high1 = first * MULTIPLIERS[0] // WORD, third * MULTIPLIERS[1] // WORD
        a, b, c, d = first, a ^ high1 ^ key0, third, c ^ high0 ^ key1
    return a + b * WORD, c + d * WORD


def tag(name: str) -> int:
    if name == "bits_u32":
        return 0
    return int(hashlib.sha256(f"isorand {name}".encode()).hexdigest()[:16], 16)


def wide(words: Sequence[int]) -> list[int]:
    return [words[0] + words[1] * WORD, words[2] + words[3] * WORD]


def spawn(seed: int, subsequence: int, child: int) -> list[int]:
    return wide(philox(seed ^ tag("spawn"), child, subsequence))


def seed_hash(words: Sequence[int]) -> int:
    result, padded = 0, [*words, 0]
    for index in range(0, len(words), 2):
        piece = padded[index] + padded[index + 1] * WORD
        low, high = wide(philox(result ^ tag("seed_hash"), piece, len(words)))
        result = low ^ high
    return result


def binade(x: Fraction) -> int:
    """The e for which 2^e <= |x| < 2^(e + 1)."""
    estimate = x.numerator.bit_length() - x.denominator.bit_length()
    return estimate - (abs(x) < TWO**estimate)


@dataclass(frozen=True)
class Format:
    """A floating-point format. Calling it rounds to the nearest value, ties to even."""

    name: str
    precision: int
    least_exponent: int
    sqrt_half: Fraction

    def ulp(self, x: Fraction) -> Fraction:
        return TWO ** (max(binade(x), self.least_exponent) + 1 - self.precision)

    def __call__(self, x: Fraction | float) -> Fraction:
        x = Fraction(x)
        return round(x / self.ulp(x)) * self.ulp(x)

    def bits(self, x: Fraction) -> int:
        size = int(self.name[1:]) // 8
        return int(np.array(float(x), f"f{size}").view(f"u{size}"))

    def below(self, x: Fraction) -> Fraction:
        scalar = fit_polynomials.SCALAR[self.name]
        return Fraction(float(np.nextafter(scalar(float(x)), scalar(-math.inf))))

    def sqrt(self, x: Fraction) -> Fraction:
        return self(Fraction(math.isqrt(int(x * 4**200)), 2**200))

    def polynomial(self, name: str, x: Fraction) -> Fraction:
        total = Fraction(0)
        for coefficient in reversed(coefficients(name, self.name)):
            total = self(total * x + coefficient)
        return total

    def ln(self, x: Fraction) -> Fraction:
        exponent = binade(x / self.sqrt_half)
        f = x / TWO**exponent - 1
        if self.name == "f32":
            of_mantissa = self(self(self.polynomial("LN", f) * f) * f + f)
        else:
            s = self(f / self(f + 2))
            z = self(s * s)
            of_mantissa = self(self(self.polynomial("LN", z) * z - f) * s + f)
        return self(exponent * self(math.log(2)) + of_mantissa)

    def box_muller(self, exponential: Fraction, x: Fraction, opposite: int) -> list[Fraction]:
        radius = self.sqrt(2 * exponential) * (-1 if opposite else 1)
        w = self(HALF**2 - x * x)
        cos, sin = self(w * self.polynomial("COS", w)), self(x * self.polynomial("SIN", w))
        pair = [self(radius * cos), self(radius * sin)]
        true = mp.sqrt(2 * mp.mpf(exponential)) * mp.expjpi(mp.mpf(x) + opposite)
        error = abs(mp.mpc(*map(float, pair)) - true) / abs(true)
        assert error < 2.0 ** (3 - self.precision), "the transform is not Box-Muller's"
        return pair


F32 = Format("f32", 24, -126, Fraction(0xB504F3, 2**24))
F64 = Format("f64", 53, -1022, Fraction(0x16A09E, 2**21))
FORMATS = {"f32": F32, "f64": F64}


@cache
def coefficients(name: str, dtype: str) -> list[Fraction]:
    problem = next(p for p in fit_polynomials.PROBLEMS if p.name == name and dtype in p.terms)
    return [Fraction(value) for value in fit_polynomials.fit(problem, dtype)[0]]


def standard_uniforms(dtype: str, words: Sequence[int]) -> list[Fraction]:
    if dtype == "f32":
        return [Fraction(word >> 8, 2**24) for word in words]
    return [Fraction(word >> 11, 2**53) for word in wide(words)]


def standard_normals(dtype: str, words: Sequence[int]) -> list[Fraction]:
    if dtype == "f64":
        a, b = wide(words)
        u = F64(F64(a) * (1 - TWO**-53) / 2**64 + TWO**-65)
        return F64.box_muller(-F64.ln(u), Fraction(b % 2**52 | 1, 2**52) - HALF, b >> 63)
    values = []
    for a, b in (words[:2], words[2:]):
        signed = a - WORD * (a >> 31)
        point = F32(F32(signed) * (1 - TWO**-24) / 2**31 + (b % 512 + HALF) / 2**40)
        x = F32((1 + Fraction(b >> 9, 2**23)) * (1 - TWO**-24) - (3 * HALF - TWO**-23))
        values += F32.box_muller(-F32.ln(abs(point)), x, a >> 31)
    return values


def to_bits(name: str, dtype: str, parameters: Sequence[float], standard: Fraction) -> int:
    """The bits of a distribution's value, given its standard form's."""
    rounded, value = FORMATS[dtype], standard
    if name == "uniform":
        low, high = map(rounded, parameters)
        value = min(rounded(standard * rounded(high - low) + low), rounded.below(high))
    if name == "normal":
        loc, scale = map(rounded, parameters)
        value = rounded(standard * scale + loc)
    return rounded.bits(value)


def block_bits(name: str, dtype: str, parameters: Sequence[float], words: list[int]) -> list[int]:
    """The bits of the values that a block with these words yields."""
    if name == "bits":
        return words if dtype == "u32" else wide(words)
    standard = standard_normals if name.endswith("normal") else standard_uniforms
    return [to_bits(name, dtype, parameters, value) for value in standard(dtype, words)]


def sampler_tag(name: str, dtype: str) -> int:
    base = {"random": "uniform", "standard_normal": "normal"}.get(name, name)
    return tag(f"{base}_{dtype}")


def xoroshiro_normal_pair(dtype: str, first: int, second: int) -> list[Fraction]:
    u1, u2 = (F32(Fraction(word >> 11, 2**53)) for word in (first, second))
    exponential = max(-F32.ln(max(u1, TWO**-54)), TWO**-61)
    half_turns = round(2 * u2)
    return FORMATS[dtype].box_muller(exponential, 2 * u2 - half_turns, half_turns % 2)


class Rng:
    """The sequential generator."""

    def __init__(self, seed: int, subsequence: int, position: int) -> None:
        self.state = philox(seed ^ tag("rng"), position, subsequence)
        self.spares: dict[str, list[Fraction]] = {"f32": [], "f64": []}

    def word(self) -> int:
        a, b, c, counter = self.state
        output = (a + b + counter) % WORD
        self.state = [
            n % WORD for n in (b ^ b >> 9, 9 * c, (c << 21 | c >> 11) + output, counter + 1)
        ]
        return output

    def wide_word(self) -> int:
        return self.word() + self.word() * WORD

    def words(self, count: int) -> list[int]:
        """`count` words, padded to a block."""
        return [self.word() if index < count else 0 for index in range(4)]

    def normal_pair(self, dtype: str) -> list[Fraction]:
        return standard_normals(dtype, self.words(int(dtype[1:]) // 16))[:2]

    def integer(self, low: int, high: int) -> int:
        span = high - low
        if span <= 0:
            return -(2**63)
        draw, size = (self.word, WORD) if span < WORD else (self.wide_word, WORD**2)
        while True:
            value, rest = divmod(draw() * span, size)
            if rest >= size % span:
                return low + value

    def call(self, name: str, dtype: str, parameters: Sequence[float]) -> list[int]:
        """The bits of what a method returns. A child is shown by its first word."""
        if name == "spawn":
            return [Rng(self.wide_word(), self.wide_word(), 0).word()]
        if name == "integers":
            return [self.integer(*map(int, parameters)) % 2**64]
        if name == "normal_pair":
            return [FORMATS[dtype].bits(z) for z in self.normal_pair(dtype)]
        if name.endswith("normal"):
            self.spares[dtype] = self.spares[dtype] or self.normal_pair(dtype)
            return [to_bits(name, dtype, parameters, self.spares[dtype].pop(0))]
        return block_bits(name, dtype, parameters, self.words(int(dtype[1:]) // 32))[:1]
