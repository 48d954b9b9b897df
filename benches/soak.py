"""A million mixed calls, refusals among them, with the memory in use as they go."""

import contextlib
import io
import pickle
import random
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np
import psutil

import isorand

CALLS = 1_000_000
REPORTS = 10
LONGEST = 2**18
ENGINES = ["xoroshiro128p", "xorshift128", "lcg", "xorwow", "mt19937", "mrg32k3a", "philox"]

Call = Callable[[int], object]


def calls_on(device: str, xp: Any) -> list[Call]:
    """Each takes a length. `xp` is the array library of the device."""
    rng, sobol = isorand.default_rng(1, device=device), isorand.Sobol(7, 1, device=device)
    sequences = [isorand.Sequence(engine, 1, device=device) for engine in ENGINES]
    room, rates = xp.empty(2 * LONGEST, "float32"), xp.linspace(0.5, 900, LONGEST)
    weights = np.full(50, 0.02)

    def refused(call: Call) -> Call:
        def attempt(n: int) -> None:
            with contextlib.suppress(ValueError, TypeError):
                call(n)
                raise RuntimeError("a bad call was not refused")

        return attempt

    def saved_and_loaded(item: Any, **options: str) -> Any:
        file = io.BytesIO()
        isorand.save(item, file, **options)
        return isorand.load(io.BytesIO(file.getvalue()), device=device)

    def states(n: int) -> Any:
        return isorand.create_states("xorwow", n % 999, n, device=device)

    return [
        lambda n: rng.normal(),
        lambda n: rng.random(n),
        lambda n: rng.standard_normal(out=room[:n]),
        lambda n: rng.gamma(2.5, out=room[: 2 * n : 2]),
        lambda n: xp.from_dlpack(rng.integers(0, n, n, "int32")),
        lambda n: np.asarray(rng.exponential(1, n)),
        lambda n: rng.poisson(rates[:n]),
        lambda n: rng.poisson(n, n, method="table"),
        lambda n: rng.binomial(np.arange(n % 99), 0.3),
        lambda n: rng.permutation(n),
        lambda n: rng.shuffle(room[:n]),
        lambda n: rng.choice(50, n, p=weights),
        lambda n: rng.choice(50, n % 50, False, weights),
        lambda n: rng.dirichlet([0.5, n, 2], n),
        lambda n: rng.multinomial(n, weights, n % 99),
        lambda n: rng.multivariate_normal([0, n], [[n, 1], [1, 2]], n),
        lambda n: rng.shard((n, 9), np.s_[:, 2:5]).beta(2, 3),
        lambda n: rng.spawn(2)[1].bits(n),
        lambda n: pickle.loads(pickle.dumps(rng)).bernoulli(0.5, n),
        lambda n: sobol.random(n),
        lambda n: sequences[n % len(ENGINES)].random(n),
        lambda n: saved_and_loaded(rng),
        lambda n: saved_and_loaded(states(n), engine="xorwow"),
        refused(lambda n: rng.gamma(-rates[:n])),
        refused(lambda n: rng.random(n + 1, out=room[:n])),
    ]


def gpu_calls() -> list[Call]:
    """Those of `calls_on`, and those on streams that come and go."""
    import cupy

    rng = isorand.default_rng(2, device="cuda")

    def on_a_new_stream(n: int) -> None:
        with cupy.cuda.Stream(non_blocking=True) as stream:
            rng.poisson(np.full(n % 99, 4.0), stream=stream)
            stream.synchronize()

    def capturable(n: int) -> None:
        isorand.default_rng(n, device="cuda", capturable=True).random(n)

    return [*calls_on("cuda", cupy), on_a_new_stream, capturable]


def gpu_bytes() -> int:
    import cupy

    cupy.cuda.Device().synchronize()
    free, total = cupy.cuda.runtime.memGetInfo()
    return int(total - free)


def run(length: int = CALLS) -> None:
    has_gpu = find_spec("cupy") is not None
    calls, chance = calls_on("cpu", np) + (gpu_calls() if has_gpu else []), random.Random(1)
    print("\n### Mixed calls\n\n| Calls | Host, MiB | GPU, MiB |\n|--:|--:|--:|")
    for report in range(1, REPORTS + 1):
        for _ in range(length // REPORTS):
            # Mostly short, so that a leak of a few bytes a call has time to show.
            longest = LONGEST if chance.random() < 0.002 else 2000
            chance.choice(calls)(chance.randint(1, longest))
        gpu = f"{gpu_bytes() / 2**20:.0f}" if has_gpu else ""
        host = psutil.Process().memory_info().rss / 2**20
        print(f"| {report * length // REPORTS:,} | {host:.1f} | {gpu} |", flush=True)
