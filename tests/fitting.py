"""Goodness of fit of draws on either device to a reference CDF, allowing for the dtype."""

import functools
import zlib
from collections.abc import Callable
from dataclasses import dataclass

import ml_dtypes
import numpy as np
import pytest
from scipy import stats

import isorand

# The chance that one fit of a right sampler fails.
ALARM = 1e-6
DRAWS = {"cpu": 2**19, "cuda": 10**9}
CHUNK = {"cpu": 2**21, "cuda": 2**28}
# How far arithmetic may move a value, in epsilons of the type that it is computed in.
ULPS = 4

TAILS = 10 ** np.arange(-11, -1.9, 0.5)
LEVELS = np.concatenate([TAILS, np.arange(1, 40) / 40, 1 - TAILS])

HISTOGRAM = """
extern "C" __global__ void histogram(
    const double* values, long long len, const double* edges, int count, unsigned long long* totals
) {
    __shared__ unsigned bins[256];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (long long i = blockIdx.x * 256 + threadIdx.x; i < len; i += gridDim.x * 256) {
        double value = values[i];
        int bin = 0;
        for (int step = 128; step > 0; step /= 2) {
            if (bin + step <= count && !(value <= edges[bin + step - 1])) bin += step;
        }
        atomicAdd(&bins[bin], 1u);
    }
    __syncthreads();
    if (threadIdx.x <= count) atomicAdd(&totals[threadIdx.x], 1ull * bins[threadIdx.x]);
}
"""


@functools.cache
def histogram_kernel():
    return pytest.importorskip("cupy").RawKernel(HISTOGRAM, "histogram")


def histogram(values, edges):
    """How many values are in (-inf, edges[0]], (edges[0], edges[1]], ..., and above or NaN."""
    assert len(edges) < 256
    values = values.astype(np.float64).ravel()
    if isinstance(values, np.ndarray):
        values.sort()
        return np.diff(values.searchsorted(edges, "right"), prepend=0, append=values.size)
    cupy = pytest.importorskip("cupy")
    edges, totals = cupy.asarray(edges, np.float64), cupy.zeros(len(edges) + 1, np.int64)
    arguments = values, np.int64(values.size), edges, np.int32(edges.size), totals
    histogram_kernel()((4096,), (256,), arguments)
    return totals.get()


def count(mask):
    return np.count_nonzero(mask) if isinstance(mask, np.ndarray) else histogram(mask, [0.5])[1]


def dtype_of(name):
    return np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name)


def as_computed(dtype, parameter):
    """A parameter as a sampler of floats of this type sees it."""
    return float(parameter if dtype == "float64" else np.float32(parameter))


def generator(name, device="cpu"):
    """A test's seed follows from its name, so that nobody chooses it."""
    return isorand.default_rng(zlib.crc32(name.encode()), device=device)


def chunks(rng, device, draw, dtype, draws, width=None):
    """NumPy or CuPy arrays that `draw(rng, out)` has filled, with `draws` elements in all."""
    row = () if width is None else (width,)
    rows, step = draws // (width or 1), CHUNK[device] // (width or 1)
    for done in range(0, rows, step):
        shape = (min(step, rows - done), *row)
        if device == "cuda" and dtype == "bfloat16":
            torch = pytest.importorskip("torch")
            out = torch.empty(shape, dtype=torch.bfloat16, device="cuda")
            draw(rng, out)
            yield pytest.importorskip("cupy").from_dlpack(out.float())
        else:
            arrays = np if device == "cpu" else pytest.importorskip("cupy")
            out = arrays.empty(shape, dtype_of(dtype))
            draw(rng, out)
            yield out


@dataclass
class Law:
    """A reference distribution. Its quantiles only place the bins, so rough ones will do."""

    cdf: Callable
    ppf: Callable
    low: float = -np.inf
    high: float = np.inf
    # Whether `high` is outside the support.
    is_open: bool = False
    # Values are sums with a term of this size, and so are no finer than it is.
    unit: float = 0.0


def law(frozen, **details):
    low, high = frozen.support()
    return Law(frozen.cdf, frozen.ppf, **{"low": low, "high": high, **details})


def nearly_normal(mean, variance, skew, is_count=False, **details):
    """Cornish and Fisher's expansion, whose error is of the order of skew² or 1 / variance.

    SciPy's incomplete gamma and beta functions lose their tails at very large shapes.
    """

    def cdf(x):
        z = np.clip((x - mean + 0.5 * is_count) / np.sqrt(variance), -40, 40)
        return stats.norm.cdf(z - skew / 6 * (z * z - 1))

    return Law(cdf, lambda level: mean + np.sqrt(variance) * stats.norm.ppf(level), **details)


def bins(law, dtype):
    """Edges, and the least and the greatest chance that a right value is at most each."""
    with np.errstate(all="ignore"):
        quantiles = law.ppf(LEVELS)
        place = float_bins if "float" in dtype else integer_bins
        edges, least, most, (under, top) = place(law, dtype, quantiles[np.isfinite(quantiles)])
    assert np.isfinite(least).all() and np.isfinite(most).all(), "the reference has failed"
    return np.r_[under, edges, top], np.r_[0, least, 1], np.r_[0, most, 1]


def integer_bins(law, dtype, quantiles):
    edges = np.unique(np.floor(quantiles)[:, None] + [-1, 0])
    edges = edges[(edges >= law.low) & (edges < law.high)]
    chances = law.cdf(edges)
    return edges, chances, chances, (np.nextafter(float(law.low), -np.inf), float(law.high))


def float_bins(law, dtype, quantiles):
    """A value is rounded to the nearest of its type, and then moved into the support."""
    kind = dtype_of(dtype).type
    work, largest = np.finfo(np.float64 if dtype == "float64" else np.float32), largest_of(dtype)

    def beside(values, direction):
        return np.nextafter(np.asarray(values).astype(kind), kind(direction * np.inf)).astype(float)

    first, last = np.clip([law.low, law.high], -largest, largest).astype(kind).astype(float)
    first = beside(first, 1) if first < law.low else first
    last = beside(last, -1) if last > law.high or (law.is_open and last == law.high) else last

    # Values that are near to underflow share one bin.
    floor = float(work.smallest_normal / work.eps)
    edges = np.where(abs(quantiles) < floor, floor, quantiles)
    # The outer edges catch a distribution that is narrower than the type's steps.
    outer = np.outer([edges.min(), edges.max()], 1 + 4 * ULPS * float(work.eps) * np.array([-1, 1]))
    edges = np.unique(np.r_[edges, outer.ravel(), 0.5].astype(kind).astype(float))
    edges = edges[(edges >= first) & (edges < last)]

    halfway = edges + (beside(edges, 1) - edges) / 2
    slack = ULPS * float(work.eps) * abs(halfway) + ULPS * float(work.eps) * law.unit
    return edges, law.cdf(halfway - slack), law.cdf(halfway + slack), (beside(first, -1), last)


def largest_of(dtype):
    return float(ml_dtypes.finfo(dtype_of(dtype)).max)


def binomial_p(counts, draws, least, most=None):
    """Exact two-sided p-values of counts, each with a chance from `least` to `most`."""
    least, most = np.clip([least, least if most is None else most], 0, 1)
    below, above = stats.binom.cdf(counts, draws, least), stats.binom.sf(counts - 1, draws, most)
    return 2 * np.minimum(below, above)


def p_value(counts, least, most):
    """Joins Pearson's test of the full bins with exact tests of each bin and of each tail.

    `least` and `most` bound the CDF at the edges. The joining is Bonferroni's.
    """
    draws = counts.sum()
    fewest, greatest = np.r_[least, 1] - np.r_[0, most], np.r_[most, 1] - np.r_[0, least]
    exact = np.r_[
        binomial_p(counts, draws, fewest, greatest),
        binomial_p(counts.cumsum()[:-1], draws, least, most),
    ]
    expected = np.clip(counts, draws * fewest, draws * greatest)
    is_full = expected >= 100
    statistic = np.sum((counts - expected)[is_full] ** 2 / expected[is_full])
    pearson = stats.chi2.sf(statistic, max(is_full.sum(), 1))
    return 2 * np.minimum(exact.min() * exact.size, pearson)


def table_p(counts, chances):
    """The p-value of counts of categories."""
    cdf = np.cumsum(chances)[:-1]
    return p_value(np.asarray(counts), cdf, cdf)


def fit(arrays, dtype, *views):
    """The p-value of the arrays, given pairs of a function of an array and the law that it has."""
    tables = [bins(law, dtype) for _, law in views]
    counts = [np.zeros(len(edges) + 1, np.int64) for edges, _, _ in tables]
    for array in arrays:
        for total, (view, _), (edges, _, _) in zip(counts, views, tables, strict=True):
            total += histogram(view(array), edges)
    each = [p_value(total, *bounds) for total, (_, *bounds) in zip(counts, tables, strict=True)]
    return np.min(each) * len(each)
