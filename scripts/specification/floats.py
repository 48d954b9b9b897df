"""Floating-point formats, and the elementary functions in each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

import fit_polynomials
import mpmath as mp
import numpy as np

# A NumPy scalar. Its operators round once in its format, and round a Python float to that first.
Real: TypeAlias = Any
assert type(np.float32(1) * 0.1) is np.float32, "NumPy 2 is needed"

HALF = Fraction(1, 2)
TWO = Fraction(2)


def exact(x: Real) -> Fraction:
    return Fraction(*x.as_integer_ratio())


def binade(x: Fraction) -> int:
    """The e for which 2^e <= |x| < 2^(e + 1)."""
    top, bottom = abs(x.numerator), x.denominator
    estimate = top.bit_length() - bottom.bit_length()
    return estimate - (top << max(-estimate, 0) < bottom << max(estimate, 0))


@cache
def power_of_two(exponent: int) -> Fraction:
    return TWO**exponent


@dataclass(frozen=True)
class Format:
    """A floating-point format. Calling it rounds to the nearest value, ties to even."""

    name: str
    precision: int
    least_exponent: int

    def ulp(self, x: Fraction) -> Fraction:
        return power_of_two(max(binade(x), self.least_exponent) + 1 - self.precision)

    def __call__(self, x: Fraction | float) -> Fraction:
        x = Fraction(x)
        ulp = self.ulp(x)
        return round(x / ulp) * ulp

    def floor(self, x: Fraction) -> Fraction:
        return x // self.ulp(x) * self.ulp(x)

    def bits(self, x: Fraction | float) -> int:
        """The bits of a value that the format holds."""
        if self.name == "bf16":
            return F32.bits(x) >> 16
        size = int(self.name[1:]) // 8
        return int(np.array(float(x), f"f{size}").view(f"u{size}"))


@dataclass(frozen=True)
class Arithmetic(Format):
    """A format that samplers compute in."""

    sqrt_half: Fraction

    def of(self, x: Fraction | float) -> Real:
        """The nearest value."""
        return fit_polynomials.SCALAR[self.name](float(self(x) if isinstance(x, Fraction) else x))

    def by_width(self, narrow: float, wide: float) -> Real:
        return self.of(narrow if self.name == "f32" else wide)

    @property
    def greatest(self) -> Real:
        return np.finfo(fit_polynomials.SCALAR[self.name]).max

    def below(self, x: Fraction) -> Fraction:
        return exact(np.nextafter(self.of(x), self.of(-math.inf)))

    def fma(self, *terms: Real) -> Real:
        """`a * b + c`, rounded once."""
        a, b, c = map(self.of, terms)
        total = exact(a) * exact(b) + exact(c) if all(map(math.isfinite, terms)) else 0
        # Infinities, and the sign of an exact zero, are as with two roundings.
        return self.of(math.copysign(self(total), total)) if total else a * b + c

    def horner(self, coefficients: Sequence[float], x: Real) -> Real:
        """The polynomial with these coefficients, lowest power first."""
        total = self.of(coefficients[-1])
        for coefficient in reversed(coefficients[:-1]):
            total = self.fma(total, x, coefficient)
        return total

    def fitted(self, name: str, x: Real) -> Real:
        return self.horner(coefficients(name, self.name), x)

    def ln(self, x: Real) -> Real:
        exponent = binade(exact(x) / self.sqrt_half)
        f = self.of(exact(x) / power_of_two(exponent) - 1)
        if self.name == "f32":
            of_mantissa = self.fma(self.fitted("LN", f) * f, f, f)
        else:
            s = f / (f + 2)
            of_mantissa = self.fma(self.fma(self.fitted("LN", s * s), s * s, -f), s, f)
        return self.fma(exponent, math.log(2), of_mantissa)

    def ln_1p(self, x: Real) -> Real:
        total = 1 + self.of(x)
        return self.ln(total) + (x - (total - 1)) / total

    def reduce(self, x: Real) -> tuple[int, Real]:
        """The k and the e^r - 1 for which x = k ln 2 + r."""
        k = round(exact(x) * self(math.log2(math.e)))
        rest = mp.ln2 - float(self(math.log(2)))
        r = self.fma(-k, float(rest), self.fma(-k, math.log(2), x))
        return k, self.fma(self.fitted("EXP", r) * r, r, r)

    def exp(self, x: Real) -> Real:
        k, less_one = self.reduce(max(x, self.by_width(-110, -750)))
        return self.of(exact(less_one + 1) * power_of_two(k))

    def exp_m1(self, x: Real) -> Real:
        k, less_one = self.reduce(x)
        scale = self.of(power_of_two(k))
        return self.fma(less_one, scale, scale - 1)

    def sin_cos_pi(self, x: Real) -> tuple[Real, Real]:
        w = self.fma(x, -x, 0.25)
        return x * self.fitted("SIN", w), w * self.fitted("COS", w)

    def box_muller(self, exponential: Real, x: Fraction, opposite: int) -> list[Fraction]:
        radius = np.sqrt(2 * self.of(exponential)) * (-1 if opposite else 1)
        sin, cos = self.sin_cos_pi(self.of(x))
        pair = [exact(radius * cos), exact(radius * sin)]
        true = mp.sqrt(2 * mp.mpf(float(exponential))) * mp.expjpi(mp.mpf(x) + opposite)
        error = abs(mp.mpc(*map(float, pair)) - true) / abs(true)
        assert error < 2.0 ** (3 - self.precision), "the transform is not Box-Muller's"
        return pair

    def normal_quantile(self, tail: Real) -> Real:
        """The z >= 0 beyond which a standard normal falls with probability `tail`."""
        w = -self.ln(2 * tail * (2 - 2 * tail))
        if w < 6.25:
            factor = self.fitted("QUANTILE_MIDDLE", w - 3.125)
        else:
            factor = self.fitted("QUANTILE_TAIL", np.sqrt(w) - self.by_width(3.625, 4.5625))
        z = (1 - 2 * tail) * factor
        true = mp.sqrt(2) * mp.erfinv(1 - 2 * mp.mpf(float(tail)))
        assert abs(float(z) - true) <= true * 2.0 ** (6 - self.precision), "not the quantile"
        return z


F32 = Arithmetic("f32", 24, -126, Fraction(0xB504F3, 2**24))
F64 = Arithmetic("f64", 53, -1022, Fraction(0x16A09E, 2**21))
FORMATS = {"f32": F32, "f64": F64}
HALVES = {"f16": Format("f16", 11, -14), "bf16": Format("bf16", 8, -126)}


@cache
def coefficients(name: str, dtype: str) -> list[float]:
    problem = next(p for p in fit_polynomials.PROBLEMS if p.name == name and dtype in p.terms)
    return fit_polynomials.fit(problem, dtype)[0]
