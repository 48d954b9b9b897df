"""CPU fills from Python, beside NumPy and, where it is installed, mkl_random.

Set ISORAND_SIMD=avx2 and MKL_ENABLE_INSTRUCTIONS=AVX2 to hold both to AVX2.
"""

from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
import timing

import isorand

LEN = 2**22
SMALL_CALLS = [
    "random()",
    "standard_normal()",
    "random(16)",
    "standard_normal(16)",
    "normal(1, 2, 16)",
]


def fills(method: str, dtype: Any) -> dict[str, timing.Work]:
    """Each library's fastest way to make `LEN` values."""
    out = np.empty(LEN, dtype)
    works: dict[str, timing.Work] = {
        "isorand": partial(getattr(isorand.default_rng(1), method), out=out)
    }
    for engine in (np.random.PCG64, np.random.PCG64DXSM, np.random.SFC64):
        sampler = getattr(np.random.Generator(engine(1)), method)
        works[f"NumPy {engine.__name__}"] = partial(sampler, dtype=dtype, out=out)
    if dtype == np.float64 and find_spec("mkl_random"):
        import mkl_random

        # It has neither `out` nor float32.
        for name in ("SFMT19937", "MT19937", "PHILOX4X32X10", "ARS5"):
            state = mkl_random.MKLRandomState(1, brng=name)
            sampler = state.random_sample if method == "random" else state.standard_normal
            works[f"mkl_random {name}"] = partial(sampler, LEN)
    return works


def run() -> None:
    timing.heading("Python, one core, 2^22 elements", "M/s")
    for work, method, dtype, least in [
        ("uniform f32", "random", np.float32, 1.5),
        ("uniform f64", "random", np.float64, 1.3),
        ("normal f32", "standard_normal", np.float32, 2.0),
        ("normal f64", "standard_normal", np.float64, 1.0),
    ]:
        timing.row(work, timing.wall_seconds(fills(method, dtype)), lambda s: LEN / s / 1e6, least)

    timing.heading("Python, small calls on the CPU", "ns")
    generators = {"isorand": isorand.default_rng(1), "NumPy": np.random.default_rng(1)}
    for call in SMALL_CALLS:
        works = {
            name: eval(f"lambda: rng.{call}", {"rng": rng}) for name, rng in generators.items()
        }
        timing.row(f"`{call}`", timing.wall_seconds(works, 10_000), lambda s: s * 1e9, 1.0)
