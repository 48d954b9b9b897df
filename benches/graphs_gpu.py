"""Replays of CUDA graphs of fills, beside those of PyTorch's own."""

from functools import partial

import timing
import torch

import isorand


def run() -> None:
    timing.heading("A replay of a graph of 10 fills with f32 normals", "µs a call")
    rng = isorand.default_rng(1, device="cuda", capturable=True)

    def captured(fill: timing.Work) -> timing.Work:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            for _ in range(10):
                fill()
        return lambda: graph.replay()

    for length in (1024, 1_000_003, 2**27):
        out = torch.empty(length, device="cuda")
        works = {
            "isorand": captured(partial(rng.standard_normal, out=out)),
            "PyTorch": captured(out.normal_),
        }
        timing.row(
            f"{timing.count_title(length)} each",
            timing.gpu_seconds(works),
            timing.microseconds,
            None,
        )
