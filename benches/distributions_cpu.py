"""Every distribution on one core, beside NumPy and, where it is installed, mkl_random."""

from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
import timing

import isorand

LEN = 2**20
WIDTH = 8
WEIGHTS = np.linspace(1, 10, 1000) / 5500
RATES = np.linspace(0.9, 1.1, LEN)

# The title, the method and its arguments.
CASES: list[tuple[str, str, tuple[Any, ...]]] = [
    (f"{method}({', '.join(map(str, arguments))})", method, tuple(arguments))
    for method, *arguments in list[tuple[Any, ...]](
        [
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
            ("binomial", 100, 0.3),
            ("binomial", 10_000, 0.3),
            ("geometric", 0.1),
            ("negative_binomial", 5, 0.3),
        ]
    )
] + [
    ("poisson, rates near 4", "poisson", (4 * RATES,)),
    ("poisson, rates near 500", "poisson", (500 * RATES,)),
    ("gamma, shapes near 2.5", "gamma", (2.5 * RATES, 1)),
    ("permutation", "permutation", (LEN,)),
    ("choice from 1,000 weights", "choice", (1000,)),
    ("dirichlet of 8", "dirichlet", (np.arange(WIDTH) + 0.5,)),
    ("multinomial(100) of 8", "multinomial", (100, np.full(WIDTH, 1 / WIDTH))),
    ("multivariate_normal of 8", "multivariate_normal", (np.zeros(WIDTH), np.eye(WIDTH) + 0.5)),
]
KEYWORDS: dict[str, dict[str, Any]] = {
    "permutation": {},
    "choice": {"size": LEN, "p": WEIGHTS},
    **{
        name: {"size": LEN // WIDTH} for name in ("dirichlet", "multinomial", "multivariate_normal")
    },
}


def run() -> None:
    timing.heading("Python, one core, 2^20 new elements", "M/s")
    sources: dict[str, Any] = {
        "isorand": isorand.default_rng(1),
        "NumPy": np.random.Generator(np.random.SFC64(1)),
    }
    if find_spec("mkl_random"):
        import mkl_random

        sources["mkl_random"] = mkl_random.MKLRandomState(1, brng="SFMT19937")
    for work, method, arguments in CASES:
        keywords = KEYWORDS.get(method, {"size": LEN})
        works: dict[str, timing.Work] = {
            name: partial(getattr(source, method, None) or source.randint, *arguments, **keywords)
            for name, source in sources.items()
            # mkl_random 1.5 corrupts memory with these.
            if not (name == "mkl_random" and work.startswith("gamma, shapes"))
        }
        seconds = timing.wall_seconds(works)
        for peer in list(works)[1:]:
            pair = {name: seconds[name] for name in ("isorand", peer)}
            timing.row(work, pair, lambda s: LEN / s / 1e6, 2.0 if peer == "NumPy" else None)
