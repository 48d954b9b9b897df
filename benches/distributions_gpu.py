"""Every distribution on the GPU, beside the fastest of cuRAND, CuPy, PyTorch and JAX."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import cupy
import timing
import torch
from contests_gpu import Contest, Contests, Continuous, Peers, log_uniform, near

LEN = 2**27
# Peers that take this many times as long as the best in a first try are not timed further.
CONTENDERS = 1.5
# One short call is a rougher guide.
SHORT_CONTENDERS = 4
# Shorter fills are timed by the clock, launch included, in samples of about this long.
LEAST_FOR_EVENTS, SAMPLE_SECONDS = 2**24, 0.005

CONTINUOUS: list[Continuous] = [
    ("uniform", (-1, 3), "uniform_", "uniform", ()),
    ("normal", (1, 2), "normal_", "normal", ()),
    ("truncated_normal", (-2, 2), None, "truncated_normal", (-2, 2)),
    ("lognormal", (0, 1), "log_normal_", "lognormal", (1.0,)),
    ("exponential", (1,), "exponential_", "exponential", ()),
    ("gamma", (2.5,), None, "gamma", (2.5,)),
    ("gamma", (0.3,), None, "gamma", (0.3,)),
    ("beta", (2, 3), None, "beta", (2.0, 3.0)),
    ("chisquare", (5,), None, "chisquare", (5.0,)),
    ("standard_t", (5,), None, "t", (5.0,)),
    ("f", (5, 7), None, "f", (5.0, 7.0)),
    ("standard_cauchy", (), "cauchy_", "cauchy", ()),
    ("laplace", (0, 1), None, "laplace", ()),
    ("logistic", (0, 1), None, "logistic", ()),
    ("gumbel", (0, 1), None, "gumbel", ()),
    ("weibull", (1.5,), None, "weibull_min", (1.0, 1.5)),
    ("pareto", (3,), None, "pareto", (3.0,)),
    ("rayleigh", (1,), None, "rayleigh", (1.0,)),
    ("triangular", (0, 1, 3), None, "triangular", (0.0, 1.0, 3.0)),
]
UNTUNED: list[Continuous] = [
    ("truncated_normal", (3, math.inf), None, "truncated_normal", (3, math.inf)),
    # JAX is far behind at the other gammas, and slow to compile them.
    ("gamma", (77.7,), None, None, ()),
]
# The least ratio is 1, except for these.
LEAST = {
    "normal(1, 2) float16": 1.6,
    "normal(1, 2) bfloat16": 1.6,
    "lognormal(0, 1) float32": 1.1,
    "exponential(1) float32": 1.3,
    "exponential(1) float64": 1.5,
    "gamma(2.5) float32": 2.0,
    "gamma(2.5) float64": 2.0,
    "beta(2, 3) float64": 2.0,
    "binomial(100, 0.3) int64": 4,
}
# The title, the least ratio, and the set-up, which only the rows that are picked pay for.
Case = tuple[str, float, Callable[[], Contest]]


def continuous_case(make: Contests, distribution: Continuous, dtype: str) -> Case:
    work = f"{timing.call_title(*distribution[:2])} {dtype}"
    return work, LEAST.get(work, 1), partial(make.continuous, distribution, dtype)


def poisson_case(make: Contests, lam: float, method: str) -> Case:
    return f"poisson({lam}) int32, {method}", 1, partial(make.poisson, lam, method)


def count_case(make: Contests, method: str, *numbers: float) -> Case:
    work = f"{timing.call_title(method, numbers)} int64"
    return work, LEAST.get(work, 1), partial(make.counts, method, *numbers)


def row_cases(make: Contests, *widths: int) -> Iterator[Case]:
    for width in widths:
        yield f"dirichlet of {width} float32", 1, partial(make.dirichlet, width)
        yield f"multivariate_normal of {width} float32", 1, partial(make.multivariate_normal, width)
        yield f"multinomial(100) of {width}", 1, partial(make.multinomial, width)


def continuous(make: Contests) -> Iterator[Case]:
    for number, distribution in enumerate(CONTINUOUS):
        for dtype in ["float32", "float64", *(["float16", "bfloat16"] if number < 3 else [])]:
            yield continuous_case(make, distribution, dtype)


def discrete(make: Contests) -> Iterator[Case]:
    for dtype, high, least in [("int32", 1000, 1.7), ("int64", 10**12, 1), ("uint8", 100, 1)]:
        yield f"integers({high}) {dtype}", least, partial(make.integers, high, dtype)
    yield "bits uint8", 1, make.bits
    yield "bernoulli(0.3)", 1.8, partial(make.bernoulli, 0.3)
    for lam, method in [(4, "direct"), (500, "table")]:
        yield poisson_case(make, lam, method)
        yield f"poisson, rates near {lam}", 2, partial(make.poisson_of, partial(near, lam))
    yield count_case(make, "binomial", 100, 0.3)
    yield count_case(make, "binomial", 10_000, 0.3)
    yield count_case(make, "geometric", 0.1)
    yield count_case(make, "geometric", 0.001)
    yield count_case(make, "negative_binomial", 5, 0.3)


def arrays(make: Contests) -> Iterator[Case]:
    yield "permutation", 2, make.permutation
    yield "shuffle float32", 1, make.shuffle
    yield "choice from 1,000 weights", 4, make.weighted_choice
    yield from row_cases(make, 8, 256)
    for method, dtype, function in [
        ("random", "float32", "curandGenerateUniform"),
        ("random", "float64", "curandGenerateUniformDouble"),
        ("standard_normal", "float32", "curandGenerateNormal"),
    ]:
        yield f"Sobol {method} {dtype}", 1, partial(make.sobol, method, dtype, function)


def parameters(make: Contests) -> Iterator[Case]:
    for layout, broadcast in [("full loc and scale", False), ("a row by a column", True)]:
        for suffix, check in [("", True), (", `check=False`", False)]:
            set_up = partial(make.normal_of_arrays, broadcast, check)
            yield f"normal float32, {layout}{suffix}", 1, set_up
    spread = partial(log_uniform, 0.1, 1000)
    yield "gamma float32, shapes near 2.5", 1, partial(make.gamma_of, partial(near, 2.5))
    yield "gamma float32, shapes from 0.1 to 1,000", 1, partial(make.gamma_of, spread)
    yield "poisson, rates from 0.1 to 1,000", 1, partial(make.poisson_of, spread)
    yield "binomial, n from 1 to 10,000 and any p", 1, make.binomial_of_arrays


def untuned(make: Contests) -> Iterator[Case]:
    """Numbers away from those of the other groups, to show whether their speeds carry over."""
    for distribution in UNTUNED:
        for dtype in ["float32", "float64"]:
            yield continuous_case(make, distribution, dtype)
    for lam in (17, 77.7, 500, 12345.6):
        yield poisson_case(make, lam, "direct")
    yield count_case(make, "negative_binomial", 50, 0.1)
    yield count_case(make, "geometric", 1e-6)


def widths(make: Contests) -> Iterator[Case]:
    return row_cases(make, 3, 37, 1000)


def samples(make: Contests) -> Iterator[Case]:
    count, title = max(make.length // 128, 1), timing.count_title
    work = f"choice of {title(count)} from {title(make.length)}, no replacement"
    yield work, 1, partial(make.subset, count)
    population = min(make.length, 10**6)
    count = min(math.ceil(population / 8), 1000)
    work = f"choice of {count:,} from {population:,} weights, no replacement"
    yield work, 1, partial(make.weighted_subset, count, population)
    yield "bytes", 1, make.bytes


def clocked(work: timing.Work, calls: int) -> float:
    """Seconds a call by the clock, for JAX, which has a stream of its own, and for a first try."""
    start = time.perf_counter()
    for _ in range(calls):
        result = work()
    getattr(result, "block_until_ready", torch.cuda.synchronize)()
    return (time.perf_counter() - start) / calls


def first_try(name: str, work: timing.Work) -> float:
    try:
        clocked(work, 1)
    except TypeError:
        # CuPy's methods differ in which arguments they take.
        return math.inf
    except (RuntimeError, MemoryError) as reason:
        print(f"{name} left out: {reason}", file=sys.stderr)
        return math.inf
    return clocked(work, 1)


def contenders(peers: Peers, margin: float) -> Peers:
    tries = {name: first_try(name, work) for name, work in peers.items()}
    return {name: peers[name] for name in peers if tries[name] < margin * min(tries.values())}


def by_events(contest: Contest) -> dict[str, float]:
    peers = contenders(contest.peers, CONTENDERS)
    on_default_stream = {name: work for name, work in peers.items() if not name.startswith("JAX")}
    seconds = timing.gpu_seconds({"isorand": contest.ours} | on_default_stream, calls=2)
    for name in set(peers) - set(seconds):
        seconds[name] = min(clocked(peers[name], 8) for _ in range(3))
    return seconds


def by_the_clock(contest: Contest) -> dict[str, float]:
    """For calls so short that the host's share counts."""
    works = {"isorand": contest.ours} | contenders(contest.peers, SHORT_CONTENDERS)
    # The first call loads the kernel.
    clocked(contest.ours, 1)
    calls = {work: math.ceil(SAMPLE_SECONDS / clocked(work, 1)) for work in works.values()}
    return timing.medians(works, lambda work: clocked(work, calls[work]))


GROUPS = [continuous, discrete, arrays, parameters, untuned, widths, samples]


def run(only: str = "", length: int = LEN) -> None:
    make = Contests(length)
    for group in GROUPS:
        cases = [case for case in group(make) if timing.is_picked(only, group.__name__, case[0])]
        # Much of a sample's work is on the host, and its size says little of that.
        is_clocked = length < LEAST_FOR_EVENTS or group is samples
        if cases:
            title = (
                f"{torch.cuda.get_device_name()}, {group.__name__}, {timing.count_title(length)}"
            )
            timing.heading(f"Python, {title} elements", "µs a call" if is_clocked else "G/s")
        for work, least, set_up in cases:
            contest = set_up()
            seconds = by_the_clock(contest) if is_clocked else by_events(contest)
            show = timing.microseconds if is_clocked else partial(timing.rate, contest.count / 1e9)
            timing.row(work, seconds, show, least if length == LEN else None)
            del contest
            cupy.get_default_memory_pool().free_all_blocks()
            torch.cuda.empty_cache()
