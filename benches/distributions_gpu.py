"""Every distribution on the GPU, beside the fastest of cuRAND, CuPy, PyTorch and JAX."""

import ctypes
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import cupy
import timing
import torch
from bulk_gpu import Curand

import isorand

# JAX would take three quarters of the memory, and has float64 only on request.
os.environ |= {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "JAX_ENABLE_X64": "1"}

LEN = 2**27
CURAND_SOBOL32, CURAND_SOBOL64 = 201, 203
# Peers that take this many times as long as the best in a first try are not timed further.
CONTENDERS = 1.5
# One short call is a rougher guide.
SHORT_CONTENDERS = 4
# Shorter fills are timed by the clock, launch included, in samples of about this long.
LEAST_FOR_EVENTS, SAMPLE_SECONDS = 2**24, 0.005

Peers = dict[str, timing.Work]
# Our method and its arguments; PyTorch's in-place method; JAX's function and its arguments.
Continuous = tuple[str, tuple[float, ...], str | None, str | None, tuple[float, ...]]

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
# JAX's rbg engine is far too slow at these to be timed.
JAX_LOOPS = {"gamma", "beta", "chisquare", "t", "f"}


@dataclass
class Contest:
    """Our call, the peers' calls, and how many elements each makes."""

    ours: timing.Work
    peers: Peers
    count: int


# The title, the least ratio, and the set-up, which only the rows that are picked pay for.
Case = tuple[str, float, Callable[[], Contest]]


def empty(dtype: str, *shape: int) -> torch.Tensor:
    return torch.empty(shape, dtype=getattr(torch, dtype), device="cuda")


def log_uniform(low: float, high: float, length: int) -> torch.Tensor:
    return empty("float32", length).uniform_(math.log(low), math.log(high)).exp_()


def near(value: float, length: int) -> torch.Tensor:
    return empty("float32", length).uniform_(0.9 * value, 1.1 * value)


def rising_weights(count: int) -> torch.Tensor:
    weights = torch.linspace(1, 10, count, dtype=torch.float64)
    return weights / weights.sum()


def jitted(draw: Callable[..., Any], *tensors: torch.Tensor, loops: bool = False) -> Peers:
    """A function of a key and of these arrays, compiled by JAX for each of its two engines."""
    import jax

    compiled, arrays = jax.jit(draw), [jax.numpy.from_dlpack(tensor) for tensor in tensors]
    engines = ["threefry2x32"] if loops else ["threefry2x32", "rbg"]
    keys = {engine: jax.random.key(1, impl=engine) for engine in engines}
    return {f"JAX {engine}": partial(compiled, key, *arrays) for engine, key in keys.items()}


def of_jax(function: str, *arguments: Any, **keywords: Any) -> Peers:
    import jax

    draw = getattr(jax.random, function)
    return jitted(lambda key: draw(key, *arguments, **keywords), loops=function in JAX_LOOPS)


def of_cupy(method: str, *arguments: Any, **keywords: Any) -> Peers:
    """Its `Generator` and its older functions, where they have this method."""
    sources = {"CuPy": cupy.random.default_rng(1), "CuPy legacy": cupy.random}
    return {
        name: partial(getattr(source, method), *arguments, **keywords)
        for name, source in sources.items()
        if hasattr(source, method)
    }


class Contests:
    """Sets up each kind of row, for about `length` elements."""

    def __init__(self, length: int) -> None:
        self.length, self.rng = length, isorand.default_rng(1, device="cuda")

    @cached_property
    def curand(self) -> Curand:
        return Curand()

    def fill(
        self, out: torch.Tensor, peers: Peers, method: str, /, *arguments: Any, **keywords: Any
    ) -> Contest:
        ours = partial(getattr(self.rng, method), *arguments, out=out, **keywords)
        return Contest(ours, peers, out.numel())

    def continuous(self, distribution: Continuous, dtype: str) -> Contest:
        method, arguments, in_place, function, jax_arguments = distribution
        length, out, peers = self.length, empty(dtype, self.length), Peers()
        if function:
            peers |= of_jax(function, *jax_arguments, shape=(length,), dtype=dtype)
        if out.element_size() > 2:
            peers |= of_cupy(method, *arguments, size=length, dtype=dtype)
            if dtype == "float64":
                plain = of_cupy(method, *arguments, size=length)
                peers |= {f"{name}, plain": work for name, work in plain.items()}
        if in_place:
            peers["PyTorch"] = partial(getattr(out, in_place), *arguments)
        if method == "truncated_normal":
            peers["PyTorch"] = partial(torch.nn.init.trunc_normal_, out, 0, 1, *arguments)
        if method == "gamma":
            shapes = torch.tensor(arguments, dtype=out.dtype, device="cuda").expand(length)
            peers["PyTorch"] = partial(torch._standard_gamma, shapes)
        if method == "lognormal":
            suffix = "Double" if dtype == "float64" else ""
            # cuRAND refuses an odd length.
            peers |= self.curand.fills(f"curandGenerateLogNormal{suffix}", out[: length // 2 * 2])
        return self.fill(out, peers, method, *arguments)

    def integers(self, high: int, dtype: str) -> Contest:
        length, out = self.length, empty(dtype, self.length)
        peers = of_jax("randint", (length,), 0, high, dtype)
        peers |= of_cupy("integers", 0, high, length, dtype)
        peers |= of_cupy("randint", 0, high, length, dtype)
        return self.fill(out, peers | {"PyTorch": partial(out.random_, high)}, "integers", high)

    def bits(self) -> Contest:
        out = empty("uint8", self.length)
        words = out[: self.length // 4 * 4].view(torch.int32)
        peers = self.curand.fills("curandGenerate", words) | {"PyTorch": out.random_}
        return self.fill(out, peers, "bits")

    def bernoulli(self, p: float) -> Contest:
        out, peers = (
            empty("bool", self.length),
            of_jax("bernoulli", cupy.float32(p), (self.length,)),
        )
        return self.fill(out, peers | {"PyTorch": partial(out.bernoulli_, p)}, "bernoulli", p)

    def poisson(self, lam: float, method: str) -> Contest:
        out, generate = empty("int32", self.length), self.curand.call
        address, length = ctypes.c_void_p(out.data_ptr()), ctypes.c_size_t(self.length)
        arguments = address, length, ctypes.c_double(lam)
        peers: Peers = {
            f"cuRAND {name}": partial(generate, "curandGeneratePoisson", engine, *arguments)
            for name, engine in self.curand.engines.items()
        }
        return self.fill(out, peers, "poisson", lam, method=method)

    def counts(self, method: str, *numbers: float) -> Contest:
        length, out = self.length, empty("int64", self.length)
        peers = of_cupy(method, *numbers, size=length)
        if method == "binomial":
            tensors = [torch.tensor(float(each), device="cuda").expand(length) for each in numbers]
            peers["PyTorch"] = partial(torch.binomial, *tensors)
        if method == "geometric":
            peers["PyTorch"] = partial(out.geometric_, *numbers)
            peers |= of_jax(method, *numbers, (length,))
        return self.fill(out, peers, method, *numbers)

    def poisson_of(self, make: Callable[[int], torch.Tensor]) -> Contest:
        rates = make(self.length)
        peers = of_cupy("poisson", cupy.asarray(rates)) | {"PyTorch": partial(torch.poisson, rates)}
        return self.fill(empty("int32", self.length), peers, "poisson", rates)

    def gamma_of(self, make: Callable[[int], torch.Tensor]) -> Contest:
        shapes = make(self.length)
        peers = of_cupy("standard_gamma", cupy.asarray(shapes), dtype="float32")
        peers["PyTorch"] = partial(torch._standard_gamma, shapes)
        return self.fill(empty("float32", self.length), peers, "gamma", shapes)

    def binomial_of_arrays(self) -> Contest:
        n, p = (
            log_uniform(1, 10_000, self.length).round_(),
            empty("float32", self.length).uniform_(),
        )
        # In the types that CuPy would otherwise convert them to at each call.
        peers = of_cupy("binomial", cupy.asarray(n.long()), cupy.asarray(p.double()))
        peers["PyTorch"] = partial(torch.binomial, n, p)
        return self.fill(empty("int64", self.length), peers, "binomial", n, p)

    def normal_of_arrays(self, broadcast: bool, check: bool) -> Contest:
        import jax

        width = math.isqrt(self.length)
        shapes = [(width,), (self.length // width, 1)] if broadcast else [(self.length,)] * 2
        loc, scale = (empty("float32", *shape).uniform_(1, 2) for shape in shapes)
        shape = tuple(torch.broadcast_shapes(*shapes))
        out = empty("float32", *shape)
        peers = jitted(
            lambda key, a, b: a + b * jax.random.normal(key, shape, "float32"), loc, scale
        )
        peers["PyTorch"] = partial(torch.normal, loc, scale, out=out)
        peers["PyTorch addcmul"] = lambda: torch.addcmul(loc, scale, out.normal_(), out=out)
        return self.fill(out, peers, "normal", loc, scale, check=check)

    def permutation(self) -> Contest:
        length, out = self.length, empty("int64", self.length)
        peers = of_cupy("permutation", length)
        peers["PyTorch"] = partial(torch.randperm, length, out=out)
        return self.fill(out, peers, "permutation", length)

    def shuffle(self) -> Contest:
        items = cupy.arange(self.length, dtype="float32")
        return Contest(partial(self.rng.shuffle, items), of_cupy("shuffle", items), self.length)

    def weighted_choice(self) -> Contest:
        length, out, weights = self.length, empty("int64", self.length), rising_weights(1000)
        peers = of_cupy("choice", 1000, length, p=cupy.asarray(weights.numpy()))
        peers["PyTorch"] = partial(torch.multinomial, weights.float().cuda(), length, True, out=out)
        return self.fill(out, peers, "choice", 1000, p=weights)

    def subset(self, count: int) -> Contest:
        length, keys = self.length, empty("float32", self.length)
        peers = of_cupy("choice", length, count, False)
        peers["PyTorch randperm"] = lambda: torch.randperm(length, device="cuda")[:count]
        peers["PyTorch topk"] = lambda: keys.uniform_().topk(count)
        return self.fill(empty("int64", count), peers, "choice", length, replace=False)

    def weighted_subset(self, count: int, population: int) -> Contest:
        out, weights = empty("int64", count), rising_weights(population).float().cuda()
        peers: Peers = {"PyTorch": partial(torch.multinomial, weights, count, False)}
        return self.fill(out, peers, "choice", population, replace=False, p=weights)

    def bytes(self) -> Contest:
        out, peers = empty("uint8", self.length), of_cupy("bytes", self.length)
        peers["PyTorch"] = lambda: out.random_().cpu().numpy().tobytes()
        return Contest(partial(self.rng.bytes, self.length), peers, self.length)

    def rows(self, dtype: str, width: int) -> torch.Tensor:
        return empty(dtype, max(self.length // width, 1), width)

    def dirichlet(self, width: int) -> Contest:
        out, alpha = self.rows("float32", width), [0.5 + index % 4 for index in range(width)]
        shapes = torch.tensor(alpha, device="cuda").expand(out.shape)
        peers: Peers = {"PyTorch": partial(torch._sample_dirichlet, shapes)}
        return self.fill(out, peers, "dirichlet", alpha)

    def multivariate_normal(self, width: int) -> Contest:
        out, mean, cov = self.rows("float32", width), torch.zeros(width), torch.eye(width) + 0.5
        normal = torch.distributions.MultivariateNormal(mean.cuda(), cov.cuda())
        peers = of_jax("multivariate_normal", mean.numpy(), cov.numpy(), (len(out),), "float32")
        peers["PyTorch"] = partial(normal.sample, (len(out),))
        return self.fill(out, peers, "multivariate_normal", mean, cov)

    def multinomial(self, width: int) -> Contest:
        # CuPy stores every trial, and more rows than this would not fit in its memory.
        out, pvals = self.rows("int64", width)[: LEN // 8], [1 / width] * width
        peers = of_cupy("multinomial", 100, cupy.asarray(pvals), len(out))
        return self.fill(out, peers, "multinomial", 100, pvals)

    def sobol(self, method: str, dtype: str, function: str) -> Contest:
        out, engine = self.rows(dtype, 32), ctypes.c_void_p()
        kind = CURAND_SOBOL32 if dtype == "float32" else CURAND_SOBOL64
        self.curand.call("curandCreateGenerator", ctypes.byref(engine), kind)
        self.curand.call("curandSetQuasiRandomGeneratorDimensions", engine, 32)
        ours = partial(getattr(isorand.Sobol(32, 1), method), out=out)
        return Contest(ours, self.curand.fills(function, out, {"Sobol": engine}), out.numel())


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
    yield poisson_case(make, 17, "direct")
    yield poisson_case(make, 12345.6, "direct")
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
