"""Sets up each distribution's call beside those of cuRAND, CuPy, PyTorch and JAX."""

import ctypes
import math
import os
from collections.abc import Callable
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

CURAND_SOBOL32, CURAND_SOBOL64 = 201, 203

Peers = dict[str, timing.Work]
# Our method and its arguments; PyTorch's in-place method; JAX's function and its arguments.
Continuous = tuple[str, tuple[float, ...], str | None, str | None, tuple[float, ...]]

# JAX's rbg engine is far too slow at these to be timed.
JAX_LOOPS = {"gamma", "beta", "chisquare", "t", "f"}


@dataclass
class Contest:
    """Our call, the peers' calls, and how many elements each makes."""

    ours: timing.Work
    peers: Peers
    count: int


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
        out, pvals = self.rows("int64", width)[: 2**24], [1 / width] * width
        peers = of_cupy("multinomial", 100, cupy.asarray(pvals), len(out))
        return self.fill(out, peers, "multinomial", 100, pvals)

    def sobol(self, method: str, dtype: str, function: str) -> Contest:
        out, engine = self.rows(dtype, 32), ctypes.c_void_p()
        kind = CURAND_SOBOL32 if dtype == "float32" else CURAND_SOBOL64
        self.curand.call("curandCreateGenerator", ctypes.byref(engine), kind)
        self.curand.call("curandSetQuasiRandomGeneratorDimensions", engine, 32)
        ours = partial(getattr(isorand.Sobol(32, 1), method), out=out)
        return Contest(ours, self.curand.fills(function, out, {"Sobol": engine}), out.numel())
