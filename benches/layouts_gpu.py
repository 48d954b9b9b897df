"""GPU fills at an odd position, into an unaligned array and into a transposed one."""

from functools import partial

import timing
import torch

import isorand

SIDE = 2**14
FILLS = [
    ("random", (), "float32"),
    ("random", (), "float64"),
    ("standard_normal", (), "float32"),
    ("standard_normal", (), "float64"),
    ("normal", (1, 2), "bfloat16"),
    ("exponential", (1,), "float32"),
    ("gamma", (2.5,), "float32"),
    ("integers", (1000,), "int32"),
    ("bernoulli", (0.3,), "bool"),
    ("poisson", (4,), "int32"),
]


def run() -> None:
    timing.heading(f"Python, {torch.cuda.get_device_name()}, 2^28 elements", "G/s")
    for method, arguments, dtype in FILLS:
        memory = torch.empty(SIDE**2 + 1, dtype=getattr(torch, dtype), device="cuda")
        even, odd = (
            partial(getattr(isorand.default_rng(1).advance(position), method), *arguments)
            for position in (0, 1)
        )
        for layout, work, least in [
            ("odd position", partial(odd, out=memory[:-1]), 0.9),
            ("unaligned", partial(even, out=memory[1:]), 0.9),
            ("transposed", partial(even, out=memory[:-1].view(SIDE, SIDE).T), None),
        ]:
            seconds = timing.gpu_seconds({"isorand": work, "plain": partial(even, out=memory[:-1])})
            timing.row(f"{method} {dtype}, {layout}", seconds, lambda s: SIDE**2 / s / 1e9, least)
