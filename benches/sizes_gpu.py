"""Fills from one element to past 2^32, launch included, beside PyTorch's and cuRAND's."""

from functools import partial

import timing
import torch
from bulk_gpu import Curand

import isorand


def run(length: int = 2**32 + 2**29 + 3) -> None:
    timing.heading(f"Python, {torch.cuda.get_device_name()}, float32 into an array", "µs a call")
    rng, curand = isorand.default_rng(1, device="cuda"), Curand()
    room, shape = torch.empty(length + 1, device="cuda"), torch.tensor(7.7, device="cuda")
    for count in timing.lengths(length):
        # cuRAND's normals come in pairs.
        out, even = room[:count], room[: count + count % 2]
        # Past 2^32 it returns sooner than the memory could be written, or faults.
        peer = curand.fills if count < 2**32 else lambda *_: {}
        contests: dict[str, dict[str, timing.Work]] = {
            "uniform": {"isorand": partial(rng.random, out=out), "PyTorch": out.uniform_}
            | peer("curandGenerateUniform", out),
            "normal": {"isorand": partial(rng.standard_normal, out=out), "PyTorch": out.normal_}
            | peer("curandGenerateNormal", even),
            "gamma(7.7)": {
                "isorand": partial(rng.gamma, 7.7, out=out),
                "PyTorch": partial(torch._standard_gamma, shape.expand(count)),
            },
        }
        for title, works in contests.items():
            timing.row_of_size(title, count, works, torch.cuda.synchronize)
