"""Draws that are whole arrays, or rows of them. Each returns `count` values in C order."""

import bisect
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, takewhile
from itertools import count as counting

from . import continuous, discrete
from .blocks import WORD, philox, tag, wide
from .floats import F64, Arithmetic, Real
from .noise import Address, Noise, Planes, Rng

SMALL_PERMUTATION = 1024
FEISTEL_ROUNDS = 24


def total(terms: Iterable[float]) -> float:
    """The f64 sum from left to right, which Python's `sum` need not be."""
    return list(accumulate(map(float, terms), initial=0.0))[-1]


def rows(address: Address, count: int, width: int) -> list[Address]:
    return [address.offset(start) for start in range(0, count, width)]


def permutation(address: Address, count: int, n: int) -> list[int]:
    rng = Rng(*address, base=tag("permutation"))
    if n > SMALL_PERMUTATION:
        keys = [rng.word() for _ in range(FEISTEL_ROUNDS)]
        return [feistel(keys, n, index) for index in range(count)]
    items = list(range(n))
    for index in range(count):
        other = index + rng.below(n - index)
        items[index], items[other] = items[other], items[index]
    return items[:count]


def feistel(keys: Sequence[int], n: int, index: int) -> int:
    """Walks a permutation of a rectangle's places until it is back below n."""

    def hashed(word: int, key: int, modulus: int) -> int:
        mixed = (word * 0x9E3779B1 + key) % WORD
        return (mixed ^ mixed >> 16) * 0x85EBCA6B % WORD * modulus // WORD

    width = 1 << (n - 1).bit_length() // 2
    height = -(-n // width)
    row, column = divmod(index, width)
    while True:
        for first, second in zip(keys[::2], keys[1::2], strict=True):
            column = (column + hashed(row, first, width)) % width
            row = (row + hashed(column, second, height)) % height
        if row * width + column < n:
            return row * width + column


def from_table(name: str, address: Address, count: int, weights: Sequence[float]) -> list[int]:
    whole = total(weights)
    sums = list(accumulate(int(weight / whole * 2**63) for weight in weights))
    fractions = (Planes(tag(name), address.offset(n)).fraction() for n in range(count))
    return [bisect.bisect_right(sums, fraction * sums[-1] >> 64) for fraction in fractions]


def weighted(address: Address, count: int, weights: Sequence[float]) -> list[int]:
    return from_table("choice", address, count, weights)


def poisson_table(address: Address, count: int, lam: float) -> list[int]:
    def outward(ratios: Iterator[float]) -> list[float]:
        return list(takewhile(lambda weight: weight > 1e-19, accumulate(ratios, float.__mul__)))

    mode = int(lam)
    below, above = (
        outward(k / lam for k in range(mode, 0, -1)),
        outward(lam / k for k in counting(mode + 1)),
    )
    ranks = from_table("poisson_table", address, count, [*reversed(below), 1.0, *above])
    return [mode - len(below) + rank for rank in ranks]


def weighted_subset(address: Address, count: int, weights: Sequence[float]) -> list[int]:
    """Efraimidis and Spirakis's keys, from a stream of their own."""
    seed, subsequence, position = address
    seed, subsequence = wide(philox(seed ^ tag("weighted_subset"), position, subsequence))
    per_greatest, keys = 1 / max(weights), {}
    for index in (index for index, weight in enumerate(weights) if weight > 0):
        noise = Noise.at(tag("exponential_f64"), Address(seed, subsequence, index))
        keys[index] = continuous.exponential(noise, F64, 1) / (weights[index] * per_greatest)
    return sorted(keys, key=keys.__getitem__)[:count]


def multinomial(address: Address, count: int, n: int, pvals: Sequence[float]) -> list[int]:
    """Each count is a binomial, given those before it."""
    *named, last = pvals
    later = 1 - total(named)
    later = last if abs(later - last) <= 1e-6 else max(later, 0)
    chances = [1.0]
    for p in reversed(named):
        later += p
        chances.insert(0, p / later if p >= sys.float_info.min else 0)
    counts = []
    for start in rows(address, count, len(pvals)):
        rng, left = Rng(*start, base=tag("multinomial")), n
        for chance in chances:
            is_settled = left == 0 or chance == 1
            counts.append(left if is_settled else discrete.binomial(Noise(rng, rng), left, chance))
            left -= counts[-1]
    return counts


def dirichlet(address: Address, count: int, t: Arithmetic, alpha: Sequence[float]) -> list[Real]:
    values = []
    for start in rows(address, count, len(alpha)):
        base = tag(f"gamma_{t.name}")
        cells = [(Noise.at(base, start.offset(n)), t.of(a)) for n, a in enumerate(alpha)]
        if max(alpha) < 1:
            logs = [continuous.log_gamma(noise, t, shape) for noise, shape in cells]
            gammas = [t.exp(log - max(logs)) for log in logs]
            if continuous.is_coarse_log(t, max(logs)):
                gammas = [t.of(n == logs.index(max(logs))) for n in range(len(logs))]
        else:
            gammas = [continuous.gamma(noise, t, shape, 1) for noise, shape in cells]
        parts = [total(gammas[part::32]) for part in range(32)]
        for half in (16, 8, 4, 2, 1):
            parts = [parts[n] + parts[n + half] for n in range(half)]
        values += [t.of(min(float(gamma) * (1 / parts[0]), 1)) for gamma in gammas]
    return values


def cholesky(cov: Sequence[Sequence[float]], has_pivots: bool = False) -> list[list[float]]:
    """The factor's columns, found from the correlations.

    They are in order, unless a variance is all but explained: then the greatest goes first.
    """
    axis = range(len(cov))
    deviations = [math.sqrt(cov[i][i]) for i in axis]
    per = [1 / (deviation or 1) for deviation in deviations]
    rest = [[cov[i][j] * per[i] * per[j] for j in axis] for i in axis]
    columns = []
    for step in axis:
        variances = [rest[i][i] for i in axis]
        pivot = variances.index(max(variances)) if has_pivots else step
        if not has_pivots and variances[pivot] <= 2**-20:
            return cholesky(cov, has_pivots=True)
        if has_pivots and variances[pivot] <= 8 * len(cov) * sys.float_info.epsilon:
            break
        per_root = 1 / math.sqrt(variances[pivot])
        column = [rest[pivot][j] * per_root if has_pivots or j >= step else 0 for j in axis]
        rest = [[rest[i][j] - column[i] * column[j] for j in axis] for i in axis]
        columns.append([column[i] * deviations[i] for i in axis])
    return columns


def multivariate_normal(
    address: Address,
    count: int,
    t: Arithmetic,
    mean: Sequence[float],
    cov: Sequence[Sequence[float]],
) -> list[Real]:
    values, columns = [], cholesky(cov)
    for start in rows(address, count, len(mean)):
        row = [t.of(x) for x in mean]
        for n, column in enumerate(columns):
            z = Planes(tag(f"normal_{t.name}"), start.offset(n)).normal(t)
            row = [t.fma(loading, z, x) for loading, x in zip(column, row, strict=True)]
        values += [x + 0 for x in row]
    return values
