"""The continuous distributions. Each takes noise, a format, and its parameters in that format."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .floats import Arithmetic, Real
from .noise import Noise, Source

LEAST_RADICAND = 2**-60


def greatest_below(t: Arithmetic, low: Real, high: Real) -> Real:
    return np.nextafter(high, t.of(-math.inf)) if low < high else low


def stretch_uniform(t: Arithmetic, u: Real, low: Real, high: Real) -> Real:
    return min(t.fma(u, high - low, low), greatest_below(t, low, high))


def random(noise: Noise, t: Arithmetic) -> Real:
    return noise.first.unit(t)


def uniform(noise: Noise, t: Arithmetic, low: Real, high: Real) -> Real:
    return stretch_uniform(t, noise.first.unit(t), low, high)


def standard_normal(noise: Noise, t: Arithmetic) -> Real:
    return noise.first.normal(t)


def normal(noise: Noise, t: Arithmetic, loc: Real, scale: Real) -> Real:
    return t.fma(noise.first.normal(t), scale, loc)


def lognormal(noise: Noise, t: Arithmetic, mean: Real, sigma: Real) -> Real:
    return t.exp(normal(noise, t, mean, sigma))


def exponential(noise: Noise, t: Arithmetic, scale: Real) -> Real:
    return noise.exponential(t) * scale


def cauchy(noise: Noise, t: Arithmetic, loc: Real, scale: Real) -> Real:
    tail = noise.tail(t)
    sin, cos = t.sin_cos_pi(tail.distance)
    return t.fma(tail.signed(cos / sin), scale, loc)


def laplace(noise: Noise, t: Arithmetic, loc: Real, scale: Real) -> Real:
    tail = noise.tail(t)
    return t.fma(tail.signed(-t.ln(2 * tail.distance)), scale, loc)


def logistic(noise: Noise, t: Arithmetic, loc: Real, scale: Real) -> Real:
    tail = noise.tail(t)
    return t.fma(tail.signed(t.ln((1 - tail.distance) / tail.distance)), scale, loc)


def gumbel(noise: Noise, t: Arithmetic, loc: Real, scale: Real) -> Real:
    return t.fma(-t.ln(noise.exponential(t)), scale, loc)


def weibull(noise: Noise, t: Arithmetic, a: Real) -> Real:
    logarithm = t.ln(noise.exponential(t))
    return t.exp(logarithm * (1 / a)) if a else t.of(0)


def pareto(noise: Noise, t: Arithmetic, a: Real) -> Real:
    return t.exp_m1(noise.exponential(t) * (1 / a))


def rayleigh(noise: Noise, t: Arithmetic, scale: Real) -> Real:
    return np.sqrt(max(2 * noise.exponential(t), t.of(LEAST_RADICAND))) * scale


def triangular(noise: Noise, t: Arithmetic, left: Real, mode: Real, right: Real) -> Real:
    tail, width = noise.tail(t), right - left
    u, rest = tail.distance, 1 - tail.distance
    if tail.is_high:
        u, rest = rest, u
    before, after = (mode - left) / width, (right - mode) / width
    area, end, way = (u * before, left, width) if u < before else (rest * after, right, -width)
    value = t.fma(np.sqrt(max(area, t.of(LEAST_RADICAND))), way, end)
    return min(right, max(left, value))


class Gamma(NamedTuple):
    """An attempt at a standard gamma, whose value is `factor * exp(log_rest)`."""

    t: Arithmetic
    factor: Real
    log_rest: Real
    is_accepted: bool

    @staticmethod
    def attempt(source: Source, t: Arithmetic, shape: Real) -> "Gamma":
        """Marsaglia and Tsang's method, with an exponential for the test."""
        d = shape + (2 / 3 if shape < 1 else -1 / 3)
        x = 1 / np.sqrt(d * 9) * source.normal(t)
        if abs(x) < t.by_width(2**-4, 2**-10):
            excess = x * x * (x * x) * t.horner([-1 / 4, 1 / 5, -1 / 6, 1 / 7], x)
            factor = t.fma(d * x, t.fma(x + 3, x, 3), d)
        else:
            y = max(1 + x, t.of(2**-40))
            excess = t.fma(y - 1, t.horner([-1, 1 / 2, -1 / 3], y - 1), t.ln(y))
            factor = d * y * (y * y)
        left = t.fma(d * 3, excess, source.wait(t).value())
        # What the test leaves of the exponential takes a gamma of shape + 1 down to the shape.
        power = 1 / max(shape, t.by_width(1e-30, 1e-300)) if shape < 1 else t.of(0)
        return Gamma(t, factor, -max(left, t.of(0)) * power, left > 0)

    @property
    def value(self) -> Real:
        return self.factor * self.t.exp(self.log_rest)


def gammas(noise: Noise, t: Arithmetic, *shapes: Real) -> list[Gamma]:
    """The first attempt in which a gamma of each shape is accepted."""
    attempts = ([Gamma.attempt(source, t, s) for s in shapes] for source in noise.attempts())
    return next(each for each in attempts if all(gamma.is_accepted for gamma in each))


def gamma(noise: Noise, t: Arithmetic, shape: Real, scale: Real) -> Real:
    return gammas(noise, t, shape)[0].value * (scale if shape else 0)


def log_gamma(noise: Noise, t: Arithmetic, shape: Real) -> Real:
    [x] = gammas(noise, t, shape)
    return t.ln(x.factor) + x.log_rest + (0 if shape else -t.greatest / 2)


def chisquare(noise: Noise, t: Arithmetic, df: Real) -> Real:
    return gamma(noise, t, df / 2, 2)


def is_coarse_log(t: Arithmetic, log: Real) -> bool:
    """A tie of such logarithms goes to the first."""
    return bool(log < -(2**28 if t.name == "f32" else 2**57))


def beta(noise: Noise, t: Arithmetic, a: Real, b: Real) -> Real:
    x, y = gammas(noise, t, a, b)
    gap = x.log_rest - y.log_rest
    if gap == 0 and is_coarse_log(t, x.log_rest):
        gap = -x.log_rest
    own, other = x.factor * t.exp(min(gap, t.of(0))), y.factor * t.exp(min(-gap, t.of(0)))
    return own / (own + other)


def f(noise: Noise, t: Arithmetic, dfnum: Real, dfden: Real) -> Real:
    x, y = gammas(noise, t, dfnum / 2, dfden / 2)
    return x.factor * (2 / dfnum) / (y.factor * (2 / dfden)) * t.exp(x.log_rest - y.log_rest)


def standard_t(noise: Noise, t: Arithmetic, df: Real) -> Real:
    attempts = ((s.normal(t), Gamma.attempt(s, t, df / 2)) for s in noise.attempts())
    z, x = next((z, x) for z, x in attempts if x.is_accepted)
    return z * np.sqrt(min(df / 2 / x.factor, t.of(2**59))) * t.exp(x.log_rest * -0.5)


def truncated_normal(
    noise: Noise, t: Arithmetic, low: Real, high: Real, loc: Real, scale: Real
) -> Real:
    """Robert's method."""
    start, end, step = (high, low, -scale) if high - loc < loc - low else (low, high, scale)
    # In steps from `loc`, the range is `width` long from `offset` on.
    offset, width = t.of(-16), t.greatest
    if scale > 0 and (start - loc) / step > offset:
        offset, width = min((start - loc) / step, t.greatest / 4), (end - start) / step

    def by_normal(source: Source) -> tuple[Real, bool]:
        z = source.normal(t)
        return t.fma(z, step, loc), z >= offset and z - offset <= width

    def tested(source: Source, distance: Real, shift: Real, slope: Real) -> tuple[Real, bool]:
        x = distance + shift
        is_accepted = source.wait(t).value() >= x * t.fma(x, 0.5, slope) and distance <= width
        return t.fma(distance, step, start), is_accepted

    def by_uniform(source: Source) -> tuple[Real, bool]:
        peak = max(offset, t.of(0))
        return tested(source, source.unit(t) * width, offset - peak, peak)

    def by_exponential(source: Source) -> tuple[Real, bool]:
        near = min(offset, t.of(1e6))
        gap = 2 / (near + np.sqrt(t.fma(near, near, 4)))
        return tested(source, source.wait(t).value() * (1 / (offset + gap)), -gap, t.of(0))

    if offset < 0:
        attempt = by_uniform if width <= 2.5 else by_normal
    else:
        with np.errstate(over="ignore"):
            attempt = by_uniform if width * t.fma(width, 0.5, offset) <= 1.25 else by_exponential
    if attempt is not by_normal and noise.first is not noise.rng:
        # The first plane holds the normals.
        noise.first.normal(t)
    value = next(value for value, is_accepted in map(attempt, noise.attempts()) if is_accepted)
    return min(greatest_below(t, low, high), max(low, value))


SAMPLERS: list[Callable[..., Real]] = [
    *(random, uniform, standard_normal, normal, truncated_normal, lognormal),
    *(exponential, cauchy, laplace, logistic, gumbel, weibull, pareto, rayleigh, triangular),
    *(gamma, log_gamma, chisquare, beta, f, standard_t),
]
