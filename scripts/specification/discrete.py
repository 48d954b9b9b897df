"""The distributions of integers. Their arithmetic is in f64, whatever the dtype."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import fit_poisson
import mpmath as mp
from scipy import special

from .continuous import Gamma
from .floats import F64
from .noise import Noise, Tail, unit

LARGE_MEAN = 32
NO_INTEGER = -(2**63)
fma = F64.fma


def integers(noise: Noise, low: int, high: int) -> int:
    """Lemire's method."""
    span = high - low
    if span <= 0:
        return NO_INTEGER
    if noise.first is not noise.rng:
        word, size = (
            (noise.first.fraction(), 2**64) if span > 2**24 else (noise.first.word(), 2**32)
        )
        value, rest = divmod(word * span, size)
        if rest >= size % span:
            return low + value
    return low + noise.rng.below(span)


def bernoulli(noise: Noise, p: float) -> int:
    lane, (whole, rest) = noise.first.word(16), divmod(p * 2**16, 1)
    return int(noise.rng.unit(F64) < rest if lane == whole else lane < whole)


def geometric(noise: Noise, p: float) -> int:
    rest = ((2**64 - 1 - noise.first.fraction() >> 14) + 0.5) / 2**50
    per_log = 1 / F64.ln_1p(-p) if p < 1 else 0
    return 1 + round(float(fma(F64.ln(rest), per_log, -0.5)))


def invert(fraction: int, rarity: float, first: float, step: float) -> int:
    """Searches a CDF in which P(0) = exp(-rarity) and P(k) / P(k - 1) = (first + (k - 1) step) / k.

    In place of a division, step k multiplies both sides by k / 64.
    """
    target = unit(F64, fraction) * (F64.exp(rarity) * (1 - 2**-43))
    count, total, term, factor = 0, 1.0, 1.0, first / 64
    while target >= total and count < 500:
        count, term = count + 1, term * factor
        target, total = target * (count / 64), fma(total, count / 64, term)
        factor += step / 64
    return count


def stirling(n: float) -> float:
    """What Stirling's formula lacks of ln(n!)."""
    if n <= 3:
        return float(mp.loggamma(n + 1) - (n + 0.5) * mp.log(n) + n - mp.log(2 * mp.pi) / 2)
    series = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188]
    return float(1 / n * F64.horner(series, 1 / n * (1 / n)))


def deviance(n: float, mean: float) -> float:
    """A Poisson count of n - 1 has probability √(n / 2π) / mean * exp(-deviance)."""
    excess, ratio = n - mean, n * (1 / mean)
    lost = fma(excess, 1 / mean, 1 - ratio)
    return float(fma(n, F64.ln(ratio), fma(lost, mean, -excess)) + stirling(n))


class Hat(NamedTuple):
    """Hörmann's transformed rejection."""

    a: float
    b: float
    area: float
    mean: float

    def propose(self, fraction: int) -> tuple[int, float]:
        """A count, and the distance of its uniform from the nearer end."""
        u = unit(F64, fraction) - (0.5 - 2**-54)
        edge, base = 0.5 - abs(u), round(self.mean)
        offset = fma(2 * self.a / edge + self.b, u, self.mean - base)
        return base + round(min(max(float(offset), -1e15), 1e15)), edge

    def accepts(self, edge: float, test: int, factor: float, deviance: float, true: mp.mpf) -> bool:
        """Tests a count of probability `√factor * exp(-deviance)`, whose logarithm is `true`."""
        if deviance < 300:
            assert abs(math.log(factor) / 2 - deviance - true) < 1e-6, "not the probability"
        bar = (test + 0.5) / 2**32 * self.area * (edge * edge)
        slope = fma(self.b, edge * edge, self.a)
        squared = factor * F64.exp(-2 * min(deviance, 300.0))
        return bool(bar * bar <= slope * slope * squared)


@cache
def poisson_terms() -> list[list[float]]:
    return fit_poisson.fit(fit_poisson.EXACT)[0]


def poisson_quantile(rate: float, fraction: int) -> int:
    """By a search, or by a polynomial in the normal at that fraction."""
    if rate < fit_poisson.EXACT.least_rate:
        return invert(fraction, rate, rate, 0)
    tail = Tail.of(F64, fraction)
    z = tail.signed(F64.normal_quantile(tail.distance))
    terms = [F64.horner(row, 1 / rate) for row in poisson_terms()]
    share = F64.horner(terms, z * math.sqrt(1 / rate))
    count = round(rate) + round(float(fma(share, rate, rate - round(rate) - 0.5)))
    # Above this SciPy's CDF is too coarse to tell.
    if rate < 1e6:
        below, through = special.pdtr([count - 1, count], rate)
        assert below - 1e-12 <= fraction / 2**64 <= through + 1e-12, "not the quantile"
    return count


def poisson(noise: Noise, lam: float) -> int:
    return poisson_quantile(lam, noise.first.fraction())


def binomial_attempt(n: int, p: float, fraction: int, test: int) -> int | None:
    """For a p of at most a half."""
    mean, rest = n * p, n - n * p
    if mean < LARGE_MEAN:
        odds = p / (1 - p)
        return min(invert(fraction, -n * F64.ln_1p(-p), n * odds, -odds), n)
    b = fma(math.sqrt(mean * (1 - p)), 2.53, 1.15)
    hat = Hat(fma(b, 0.0248, fma(p, 0.01, -0.0873)), b, 1.13 + 2.1 / b, mean)
    count, edge = hat.propose(fraction)
    if not 0 <= count <= n:
        return None
    own, other, per_both = count + 1.0, n - count + 1.0, 1 / mean * (1 / rest)
    factor = own * other * (per_both * per_both * (n * (1 / math.tau)))
    both = deviance(own, mean) + deviance(other, rest) - stirling(n)
    true = mp.log(mp.binomial(n, count)) + count * mp.log(p) + (n - count) * mp.log1p(-p)
    return count if hat.accepts(edge, test, factor, both, true) else None


def binomial(noise: Noise, n: int, p: float) -> int:
    rarer = 1 - p if p > 0.5 else p
    counts = (binomial_attempt(n, rarer, s.fraction(), s.word()) for s in noise.attempts())
    count = next(count for count in counts if count is not None)
    return n - count if p > 0.5 else count


def negative_binomial(noise: Noise, n: float, p: float) -> int:
    """By a search if the tail is short, and otherwise a Poisson count whose rate is a gamma."""
    fraction = noise.first.word(64)
    gamma, odds = Gamma.attempt(noise.first, F64, F64.of(n)), (1 - p) / p
    if n * odds < LARGE_MEAN and p >= 0.15:
        return invert(fraction, -n * F64.ln(p), n * (1 - p), 1 - p)
    while not gamma.is_accepted:
        gamma = Gamma.attempt(noise.rng, F64, F64.of(n))
    return poisson_quantile(float(gamma.value * odds), fraction)


SAMPLERS: list[Callable[..., int]] = [
    *(integers, bernoulli, geometric, poisson, binomial, negative_binomial)
]
