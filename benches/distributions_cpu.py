"""Every distribution on one core, beside NumPy and, where it is installed, mkl_random."""

import math
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
import timing

import isorand

LEN = 2**22
WIDTH = 8
# A sample of shorter calls has about this many elements, or this many calls.
SAMPLE_LEN, MOST_CALLS = 2**18, 500

# A method and its numbers.
PLAIN: list[tuple[Any, ...]] = [
    ("lognormal", 0, 1),
    ("exponential", 1),
    ("gamma", 2.5, 1),
    ("gamma", 0.3, 1),
    ("beta", 2, 3),
    ("chisquare", 5),
    ("standard_t", 5),
    ("f", 5, 7),
    ("standard_cauchy",),
    ("laplace", 0, 1),
    ("logistic", 0, 1),
    ("gumbel", 0, 1),
    ("weibull", 1.5),
    ("pareto", 3),
    ("rayleigh", 1),
    ("triangular", 0, 1, 3),
    ("integers", 0, 1000),
    ("poisson", 4),
    ("poisson", 500),
    ("poisson", 1e12),
    ("binomial", 100, 0.3),
    ("binomial", 10_000, 0.3),
    ("geometric", 0.1),
    ("negative_binomial", 5, 0.3),
]

# The title, the method, its arguments and keywords, and how many elements it makes.
Case = tuple[str, str, tuple[Any, ...], dict[str, Any], int]


def weights(count: int) -> Any:
    return np.linspace(1, 10, count) / np.linspace(1, 10, count).sum()


def cases(length: int) -> Iterator[Case]:
    size, near_one = {"size": length}, np.linspace(0.9, 1.1, length)
    for method, *numbers in PLAIN:
        yield timing.call_title(method, numbers), method, tuple(numbers), size, length
    yield "poisson, rates near 4", "poisson", (4 * near_one,), size, length
    yield "poisson, rates near 500", "poisson", (500 * near_one,), size, length
    yield "gamma, shapes near 2.5", "gamma", (2.5 * near_one, 1), size, length
    yield "bytes", "bytes", (length,), {}, length
    yield "permutation", "permutation", (length,), {}, length
    yield "choice from 1,000 weights", "choice", (1000,), size | {"p": weights(1000)}, length

    # NumPy changes its method once a sample is a fiftieth of the population.
    for share in (2, 128):
        count = max(length // share, 1)
        work = f"choice of {timing.count_title(count)} from {timing.count_title(length)}"
        yield f"{work}, no replacement", "choice", (length, count, False), {}, count
    count = min(math.ceil(length / 8), 1000)
    work = f"choice of {count:,} from {timing.count_title(length)} weights, no replacement"
    yield work, "choice", (length, count, False, weights(length)), {}, count

    rows = max(length // WIDTH, 1)
    for work, method, *arguments in list[tuple[Any, ...]](
        [
            ("dirichlet", "dirichlet", np.arange(WIDTH) + 0.5),
            ("multinomial(100)", "multinomial", 100, np.full(WIDTH, 1 / WIDTH)),
            ("multivariate_normal", "multivariate_normal", np.zeros(WIDTH), np.eye(WIDTH) + 0.5),
        ]
    ):
        yield f"{work} of {WIDTH}", method, tuple(arguments), {"size": rows}, rows * WIDTH


def run(only: str = "", length: int = LEN) -> None:
    calls = min(math.ceil(SAMPLE_LEN / length), MOST_CALLS)
    title = f"Python, one core, {timing.count_title(length)} new elements"
    timing.heading(title, "M/s" if calls == 1 else "µs a call")
    sources: dict[str, Any] = {
        "isorand": isorand.default_rng(1),
        "NumPy": np.random.Generator(np.random.SFC64(1)),
    }
    if find_spec("mkl_random"):
        import mkl_random

        sources["mkl_random"] = mkl_random.MKLRandomState(1, brng="SFMT19937")
    for work, method, arguments, keywords, count in cases(length):
        if not timing.is_picked(only, work):
            continue
        works: dict[str, timing.Work] = {
            name: partial(getattr(source, method, None) or source.randint, *arguments, **keywords)
            for name, source in sources.items()
            # mkl_random 1.5 corrupts memory with these.
            if not (name == "mkl_random" and work.startswith("gamma, shapes"))
        }
        # One call for a few values would time little but the refilling of the caches.
        seconds = timing.wall_seconds(works, max(calls, min(SAMPLE_LEN // count, 8)))
        show = partial(timing.rate, count / 1e6) if calls == 1 else timing.microseconds
        for peer in list(works)[1:]:
            pair = {name: seconds[name] for name in ("isorand", peer)}
            timing.row(work, pair, show, 2.0 if peer == "NumPy" and length == LEN else None)
