"""examples/network_torch.py beside the same program on PyTorch's generator and on Triton's."""

from functools import partial
from unittest.mock import patch

import example_network_triton
import network_torch as example
import timing
import torch
from first_run import first_runs

BATCHES = [example.BATCH // 4, example.BATCH, example.BATCH * 4]


def _initialise(weights: list[torch.Tensor]) -> None:
    torch.manual_seed(example.SEED)
    bound = example.CUT * example.SCALE
    for weight in weights:
        torch.nn.init.trunc_normal_(weight, 0, example.SCALE, -bound, bound)


def _dropout(values: torch.Tensor, _: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.dropout(values, 1 - example.KEEP)


INITIALISERS = {"isorand": example.initialise, "PyTorch": _initialise}
DROPOUTS = {"isorand": example.Dropout.apply, "PyTorch": _dropout}


def _program(name: str, batch: int) -> None:
    weights = example.new_weights()
    INITIALISERS[name](weights)
    losses = example.train(weights, DROPOUTS[name], batch)
    if not losses[-1] < losses[0]:
        raise RuntimeError(f"the network does not learn on {name}")


def _program_on_tritons_generator(batch: int) -> None:
    with (
        patch.object(example, "triton_dropout", example_network_triton),
        patch.dict(INITIALISERS, isorand=_initialise),
    ):
        _program("isorand", batch)


def programs(batch: int = example.BATCH) -> dict[str, timing.Work]:
    torch.empty(1, device="cuda")
    own: dict[str, timing.Work] = {name: partial(_program, name, batch) for name in DROPOUTS}
    return own | {"Triton": partial(_program_on_tritons_generator, batch)}


def _both_passes(
    dropout: example.Layer, inputs: list[torch.Tensor], subsequences: torch.Tensor
) -> None:
    outputs = list(map(dropout, inputs, subsequences))
    torch.autograd.grad(outputs, inputs, [values.detach() for values in inputs])


def run() -> None:
    def row(work: str, seconds: dict[str, float], least: float | None = None) -> None:
        timing.row(work, seconds, timing.milliseconds, least)

    timed = partial(timing.wall_seconds, finish=torch.cuda.synchronize)
    timing.heading("Initialisation and dropout in PyTorch and Triton", "ms")
    results = {
        f"end to end, batch of {batch:,}": timed(programs(batch), samples=5) for batch in BATCHES
    }
    first = {name: first_runs(__name__, name, processes=2) for name in programs()}
    for run, caches in enumerate(["empty caches", "caches kept"]):
        results[f"first run, {caches}"] = {name: seconds[run] for name, seconds in first.items()}
    for work, seconds in results.items():
        for peer in ("PyTorch", "Triton"):
            row(work, {name: seconds[name] for name in ("isorand", peer)}, 1)

    # Matrix products take most of the time above, so here are the generator's parts alone.
    weights = example.new_weights()
    row("initialisation", timed({name: partial(f, weights) for name, f in INITIALISERS.items()}))
    for batch in BATCHES:
        ones = partial(torch.ones, batch, example.WIDTH, device="cuda", dtype=torch.bfloat16)
        inputs = [ones(requires_grad=True) for _ in range(example.LAYERS)]
        subsequences = torch.arange(example.LAYERS, device="cuda")
        works = {
            name: partial(_both_passes, f, inputs, subsequences) for name, f in DROPOUTS.items()
        }
        row(f"a step's dropout, launched from Python, batch of {batch:,}", timed(works, calls=5))
        graphs = {name: example.captured(work) for name, work in works.items()}
        row(f"a step's dropout, in a graph, batch of {batch:,}", timed(graphs, calls=5))
