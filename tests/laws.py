"""The reference of each distribution, by its method's name and with its method's parameters."""

import numpy as np
from fitting import Law, law, nearly_normal
from scipy import stats

# The variance, or the shape, from which an expansion is the better reference.
LARGE = 1e6


def uniform(low=0.0, high=1.0):
    return law(stats.uniform(low, high - low), high=high, is_open=True, unit=high - low)


def truncated_normal(low, high, loc=0.0, scale=1.0):
    start = (low - loc) / scale
    unit = min(scale / max(start, 1), high - low)
    details = {"low": low, "high": high, "is_open": True, "unit": unit}
    if start > 1e4:
        # It is exponential to within 1 / start², and SciPy's own loses digits.
        return law(stats.truncexpon((high - low) * start / scale, low, scale / start), **details)
    return law(stats.truncnorm(start, (high - loc) / scale, loc, scale), **details)


def gamma(shape, scale=1.0):
    if shape >= LARGE:
        return nearly_normal(shape * scale, shape * scale**2, 2 / np.sqrt(shape), low=0)
    return law(stats.gamma(shape, scale=scale))


def beta(a, b):
    if min(a, b) >= 1e12:
        mean = a / (a + b)
        return nearly_normal(mean, mean * (1 - mean) / (a + b), 0, low=0, high=1)
    if max(a, b) <= 1e-20:
        return Law(lambda x: np.where(x < 1, b / (a + b), 1), lambda level: level, 0, 1)
    return law(stats.beta(a, b))


def f(dfnum, dfden):
    if min(dfnum, dfden) >= 1e12:
        return nearly_normal(1, 2 / dfnum + 2 / dfden, 0, low=0)
    if dfden >= 1e20:
        return gamma(dfnum / 2, 2 / dfnum)
    frozen, reciprocal = stats.f(dfnum, dfden), stats.f(dfden, dfnum)

    def cdf(x):
        # SciPy's lower tail is the more accurate.
        return np.where(x * dfnum < dfden, frozen.cdf(x), 1 - reciprocal.cdf(1 / x))

    return Law(cdf, frozen.ppf, 0)


def standard_t(df):
    frozen = stats.t(df)

    def cdf(x):
        # SciPy squares x. Far out, the tail is a power.
        near = np.clip(x, -1e100, 1e100)
        tail = frozen.cdf(-abs(near)) * np.maximum(abs(x) / 1e100, 1) ** -df
        return np.where(x < 0, tail, 1 - tail)

    return Law(cdf, frozen.ppf)


def triangular(left, mode, right):
    width = right - left
    return law(stats.triang((mode - left) / width, left, width), high=right, unit=width)


def integers(low, high):
    span = float(high - low)
    return Law(lambda k: (k - low + 1) / span, lambda level: low + level * span, low, high - 1)


def poisson(lam):
    if lam >= LARGE:
        return nearly_normal(lam, lam, lam**-0.5, is_count=True, low=0)
    return law(stats.poisson(lam))


def binomial(n, p):
    variance = n * p * (1 - p)
    if variance >= LARGE:
        skew = (1 - 2 * p) / np.sqrt(variance)
        return nearly_normal(n * p, variance, skew, is_count=True, low=0, high=n)
    if p > 0.5:
        mirror = binomial(n, 1 - p)
        return Law(lambda k: 1 - mirror.cdf(n - k - 1), lambda level: n - mirror.ppf(level), 0, n)
    return Law(stats.binom(n, p).cdf, lambda level: rough_quantiles(level, n * p, variance), 0, n)


def negative_binomial(n, p):
    mean = n * (1 - p) / p
    if mean / p >= LARGE and n >= LARGE:
        return nearly_normal(mean, mean / p, (2 - p) / np.sqrt(n * (1 - p)), is_count=True, low=0)
    return Law(stats.nbinom(n, p).cdf, lambda level: rough_quantiles(level, mean, mean / p), 0)


def rough_quantiles(level, mean, variance):
    """The first few counts, and the quantiles of a gamma that is like the distribution."""
    like = stats.gamma.ppf(level, mean * mean / variance, scale=variance / mean) if mean else []
    return np.r_[np.arange(8), like]


def table(p):
    sums = np.cumsum(p)
    first, last = np.flatnonzero(p)[[0, -1]]
    return Law(lambda k: sums[k.astype(int)], sums.searchsorted, first, last)


LAWS = {
    "random": uniform,
    "uniform": uniform,
    "standard_normal": lambda: law(stats.norm()),
    "normal": lambda loc, scale: law(stats.norm(loc, scale)),
    "truncated_normal": truncated_normal,
    "lognormal": lambda mean, sigma: law(stats.lognorm(sigma, scale=np.exp(mean))),
    "exponential": lambda scale: law(stats.expon(scale=scale)),
    "gamma": gamma,
    "chisquare": lambda df: gamma(df / 2, 2),
    "beta": beta,
    "standard_t": standard_t,
    "f": f,
    "standard_cauchy": lambda: law(stats.cauchy()),
    "cauchy": lambda loc, scale: law(stats.cauchy(loc, scale)),
    "laplace": lambda loc, scale: law(stats.laplace(loc, scale)),
    "logistic": lambda loc, scale: law(stats.logistic(loc, scale)),
    "gumbel": lambda loc, scale: law(stats.gumbel_r(loc, scale)),
    "weibull": lambda a: law(stats.weibull_min(a)),
    "pareto": lambda a: law(stats.lomax(a)),
    "rayleigh": lambda scale: law(stats.rayleigh(scale=scale)),
    "triangular": triangular,
    "integers": integers,
    "bernoulli": lambda p: binomial(1, p),
    "poisson": poisson,
    "binomial": binomial,
    "geometric": lambda p: Law(stats.geom(p).cdf, lambda level: np.log1p(-level) / np.log1p(-p), 1),
    "negative_binomial": negative_binomial,
    "table": table,
}
