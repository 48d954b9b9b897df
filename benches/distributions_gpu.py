"""Every distribution on the GPU, beside the fastest of cuRAND, CuPy, PyTorch and JAX."""

import ctypes
import math
import os
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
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

Peers = dict[str, timing.Work]
Case = tuple[str, timing.Work, Peers, float]

# Our method and its arguments; PyTorch's in-place method; JAX's function and its arguments.
CONTINUOUS: list[tuple[str, tuple[float, ...], str | None, str, tuple[float, ...]]] = [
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
}
# JAX's rbg engine is far too slow at these to be timed.
JAX_LOOPS = {"gamma", "beta", "chisquare", "t", "f"}


def empty(dtype: str, *shape: int) -> torch.Tensor:
    return torch.empty(shape or LEN, dtype=getattr(torch, dtype), device="cuda")


def of_jax(function: str, *arguments: Any, **keywords: Any) -> Peers:
    """Compiled, with each of its two engines."""
    import jax

    compiled = jax.jit(lambda key: getattr(jax.random, function)(key, *arguments, **keywords))
    engines = ["threefry2x32"] if function in JAX_LOOPS else ["threefry2x32", "rbg"]
    keys = {engine: jax.random.key(1, impl=engine) for engine in engines}
    return {f"JAX {engine}": partial(compiled, key) for engine, key in keys.items()}


def of_cupy(method: str, *arguments: Any, **keywords: Any) -> Peers:
    """Its `Generator` and its older functions, where they have this method."""
    sources = {"CuPy": cupy.random.default_rng(1), "CuPy legacy": cupy.random}
    return {
        name: partial(getattr(source, method), *arguments, **keywords)
        for name, source in sources.items()
        if hasattr(source, method)
    }


def continuous(rng: isorand.Generator, curand: Curand) -> Iterator[Case]:
    for number, (method, arguments, in_place, function, jax_arguments) in enumerate(CONTINUOUS):
        for dtype in ["float32", "float64", *(["float16", "bfloat16"] if number < 3 else [])]:
            out = empty(dtype)
            peers = of_jax(function, *jax_arguments, shape=(LEN,), dtype=dtype)
            if out.element_size() > 2:
                peers |= of_cupy(method, *arguments, size=LEN, dtype=dtype)
                if dtype == "float64":
                    plain = of_cupy(method, *arguments, size=LEN)
                    peers |= {f"{name}, plain": work for name, work in plain.items()}
            if in_place:
                peers["PyTorch"] = partial(getattr(out, in_place), *arguments)
            if method == "truncated_normal":
                peers["PyTorch"] = partial(torch.nn.init.trunc_normal_, out)
            if method == "gamma":
                shapes = torch.tensor(arguments, dtype=out.dtype, device="cuda").expand(LEN)
                peers["PyTorch"] = partial(torch._standard_gamma, shapes)
            if method == "lognormal":
                suffix = "Double" if dtype == "float64" else ""
                peers |= curand.fills(f"curandGenerateLogNormal{suffix}", out)
            work = f"{method}({', '.join(map(str, arguments))}) {dtype}"
            yield (
                work,
                partial(getattr(rng, method), *arguments, out=out),
                peers,
                LEAST.get(work, 1),
            )


def discrete(rng: isorand.Generator, curand: Curand) -> Iterator[Case]:
    for dtype, high, least in [("int32", 1000, 1.7), ("int64", 10**12, 1), ("uint8", 100, 1)]:
        out = empty(dtype)
        peers = of_jax("randint", (LEN,), 0, high, dtype) | {"PyTorch": partial(out.random_, high)}
        peers |= of_cupy("integers", 0, high, LEN, dtype) | of_cupy("randint", 0, high, LEN, dtype)
        yield f"integers({high}) {dtype}", partial(rng.integers, high, out=out), peers, least

    out = empty("bool")
    peers = of_jax("bernoulli", cupy.float32(0.3), (LEN,)) | {
        "PyTorch": partial(out.bernoulli_, 0.3)
    }
    yield "bernoulli(0.3)", partial(rng.bernoulli, 0.3, out=out), peers, 1.8

    out, wide = empty("int32"), empty("int64")
    for lam, method in [(4, "direct"), (500, "table")]:
        arguments = ctypes.c_void_p(out.data_ptr()), ctypes.c_size_t(LEN), ctypes.c_double(lam)
        peers = {
            f"cuRAND {name}": partial(curand.call, "curandGeneratePoisson", engine, *arguments)
            for name, engine in curand.engines.items()
        }
        ours = partial(rng.poisson, lam, out=out, method=method)
        yield f"poisson({lam}) int32, {method}", ours, peers, 1
        rates = empty("float32").uniform_(0.9 * lam, 1.1 * lam)
        peers = of_cupy("poisson", cupy.asarray(rates)) | {"PyTorch": partial(torch.poisson, rates)}
        yield f"poisson, rates near {lam}", partial(rng.poisson, rates, out=out), peers, 2

    for method, numbers, least in [
        ("binomial", (100, 0.3), 4),
        ("binomial", (10_000, 0.3), 1),
        ("geometric", (0.1,), 1),
        ("geometric", (0.001,), 1),
        ("negative_binomial", (5, 0.3), 1),
    ]:
        peers = of_cupy(method, *numbers, size=LEN)
        if method == "binomial":
            tensors = [torch.tensor(float(number), device="cuda").expand(LEN) for number in numbers]
            peers["PyTorch"] = partial(torch.binomial, *tensors)
        if method == "geometric":
            peers["PyTorch"] = partial(wide.geometric_, *numbers)
            peers |= of_jax(method, *numbers, (LEN,))
        work = f"{method}({', '.join(map(str, numbers))}) int64"
        yield work, partial(getattr(rng, method), *numbers, out=wide), peers, least


def arrays(rng: isorand.Generator, curand: Curand) -> Iterator[Case]:
    out = empty("int64")
    peers = of_cupy("permutation", LEN) | {"PyTorch": partial(torch.randperm, LEN, out=out)}
    yield "permutation", partial(rng.permutation, LEN, out=out), peers, 2
    items = cupy.arange(LEN, dtype="float32")
    yield "shuffle float32", partial(rng.shuffle, items), of_cupy("shuffle", items), 1

    weights = torch.linspace(1, 10, 1000, dtype=torch.float64)
    weights /= weights.sum()
    peers = of_cupy("choice", 1000, LEN, p=cupy.asarray(weights.numpy()))
    peers["PyTorch"] = partial(torch.multinomial, weights.float().cuda(), LEN, True, out=out)
    yield "choice from 1,000 weights", partial(rng.choice, 1000, p=weights, out=out), peers, 4

    for width in (8, 256):
        rows, alpha = LEN // width, [0.5 + index % 4 for index in range(width)]
        out = empty("float32", rows, width)
        shapes = torch.tensor(alpha, device="cuda").expand(rows, width)
        peers = {"PyTorch": partial(torch._sample_dirichlet, shapes)}
        yield f"dirichlet of {width} float32", partial(rng.dirichlet, alpha, out=out), peers, 1

        mean, cov = torch.zeros(width), torch.eye(width) + 0.5
        normal = torch.distributions.MultivariateNormal(mean.cuda(), cov.cuda())
        peers = of_jax("multivariate_normal", mean.numpy(), cov.numpy(), (rows,), "float32")
        peers["PyTorch"] = partial(normal.sample, (rows,))
        ours = partial(rng.multivariate_normal, mean, cov, out=out)
        yield f"multivariate_normal of {width} float32", ours, peers, 1

        pvals, counts = [1 / width] * width, empty("int64", rows, width)
        peers = of_cupy("multinomial", 100, cupy.asarray(pvals), rows)
        ours = partial(rng.multinomial, 100, pvals, out=counts)
        yield f"multinomial(100) of {width}", ours, peers, 1

    for method, dtype, function in [
        ("random", "float32", "curandGenerateUniform"),
        ("random", "float64", "curandGenerateUniformDouble"),
        ("standard_normal", "float32", "curandGenerateNormal"),
    ]:
        out, engine = empty(dtype, LEN // 32, 32), ctypes.c_void_p()
        kind = CURAND_SOBOL32 if dtype == "float32" else CURAND_SOBOL64
        curand.call("curandCreateGenerator", ctypes.byref(engine), kind)
        curand.call("curandSetQuasiRandomGeneratorDimensions", engine, 32)
        ours = partial(getattr(isorand.Sobol(32, 1), method), out=out)
        yield f"Sobol {method} {dtype}", ours, curand.fills(function, out, {"Sobol": engine}), 1


def clocked(work: timing.Work, calls: int) -> float:
    """Seconds a call by the clock, for JAX, which has a stream of its own, and for a first try."""
    start = time.perf_counter()
    for _ in range(calls):
        result = work()
    getattr(result, "block_until_ready", torch.cuda.synchronize)()
    return (time.perf_counter() - start) / calls


def first_try(work: timing.Work) -> float:
    try:
        clocked(work, 1)
    except TypeError:
        # CuPy's methods differ in which arguments they take.
        return math.inf
    return clocked(work, 1)


def compare(ours: timing.Work, peers: Mapping[str, timing.Work]) -> dict[str, float]:
    tries = {name: first_try(work) for name, work in peers.items()}
    close = [name for name, seconds in tries.items() if seconds < CONTENDERS * min(tries.values())]
    on_default_stream = {name: peers[name] for name in close if not name.startswith("JAX")}
    seconds = timing.gpu_seconds({"isorand": ours} | on_default_stream, calls=2)
    for name in set(close) - set(seconds):
        seconds[name] = min(clocked(peers[name], 8) for _ in range(3))
    return seconds


GROUPS: dict[str, Callable[[isorand.Generator, Curand], Iterator[Case]]] = {
    "continuous": continuous,
    "discrete": discrete,
    "arrays": arrays,
}


def run() -> None:
    rng, curand = isorand.default_rng(1, device="cuda"), Curand()
    for title, group in GROUPS.items():
        timing.heading(f"Python, {torch.cuda.get_device_name()}, {title}, 2^27 elements", "G/s")
        for work, ours, peers, least in group(rng, curand):
            timing.row(work, compare(ours, peers), lambda seconds: LEN / seconds / 1e9, least)
            cupy.get_default_memory_pool().free_all_blocks()
            torch.cuda.empty_cache()
