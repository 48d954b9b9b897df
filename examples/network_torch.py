"""Initialises a PyTorch network and trains it with dropout that stores no mask.

A GPU and a CPU get the same weights and the same masks. Without a GPU the network is smaller.
"""

# mypy: allow-subclassing-any

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import torch

import isorand

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
if DEVICE == "cuda":
    import triton_dropout

LAYERS, WIDTH, BATCH, STEPS = (12, 1024, 16_384, 50) if DEVICE == "cuda" else (4, 256, 512, 5)
SEED, SCALE, CUT, KEEP, TILE = 2027, 0.02, 2, 0.9, 1024

# From values and their subsequence.
Layer = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


def new_weights() -> list[torch.Tensor]:
    return [torch.empty(WIDTH, WIDTH, device=DEVICE, requires_grad=True) for _ in range(LAYERS)]


def initialise(weights: list[torch.Tensor]) -> None:
    rng = isorand.default_rng(SEED)
    with torch.no_grad():
        for weight in weights:
            rng.truncated_normal(-CUT * SCALE, CUT * SCALE, scale=SCALE, out=weight)


def masked(values: torch.Tensor, subsequence: torch.Tensor) -> torch.Tensor:
    if not values.is_cuda:
        kept = torch.empty(values.shape, dtype=torch.bool)
        isorand.default_rng(SEED, subsequence=int(subsequence)).bernoulli(KEEP, out=kept)
        return torch.where(kept, values * (1 / KEEP), 0)
    values, count = values.contiguous(), values.numel()
    result = torch.empty_like(values)
    kernel = triton_dropout.dropout[(math.ceil(count / TILE),)]
    kernel(values, result, count, SEED, subsequence, KEEP, TILE)
    return result


class Dropout(torch.autograd.Function):
    """Keeps one integer for the backward pass, which makes the mask again."""

    @staticmethod
    def forward(context: Any, values: torch.Tensor, subsequence: torch.Tensor) -> torch.Tensor:
        context.subsequence = subsequence
        return masked(values, subsequence)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return masked(gradient, context.subsequence), None


def train(weights: list[torch.Tensor], dropout: Layer, batch: int) -> list[float]:
    """Teaches a stack of residual layers to give zeros, and returns each step's loss."""
    inputs = torch.arange(batch * WIDTH, device=DEVICE).sin().view(batch, WIDTH).bfloat16()
    subsequences, last_loss = torch.arange(LAYERS, device=DEVICE), torch.empty((), device=DEVICE)

    def step() -> None:
        values = inputs
        for weight, subsequence in zip(weights, subsequences, strict=True):
            values = values + dropout(values @ weight.bfloat16(), subsequence)
        loss = values.square().mean(dtype=torch.float32)
        gradients = torch.autograd.grad(loss, weights)
        with torch.no_grad():
            for weight, gradient in zip(weights, gradients, strict=True):
                weight.sub_(gradient, alpha=1e-3)
            last_loss.copy_(loss)
        subsequences.add_(LAYERS)

    # The first step loads the kernels, which a capture cannot.
    step()
    losses, next_step = [last_loss.clone()], captured(step) if DEVICE == "cuda" else step
    for _ in range(1, STEPS):
        next_step()
        losses.append(last_loss.clone())
    return [float(loss) for loss in losses]


def captured(work: Callable[[], None]) -> Callable[[], None]:
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    return lambda: graph.replay()


def check(name: str, samples: torch.Tensor, exact: float) -> None:
    """Holds the mean of independent samples to 4.5 standard errors."""
    samples = samples.detach().double()
    mean, error = float(samples.mean()), float(samples.std()) / math.sqrt(samples.numel())
    print(f"{name}: {mean:.6g} ± {error:.1g}, exact {exact:.6g}")
    assert abs(mean - exact) < 4.5 * error, name


def check_weights(weights: list[torch.Tensor]) -> None:
    normal, values = NormalDist(), torch.stack(weights)
    variance = SCALE**2 * (1 - 2 * CUT * normal.pdf(CUT) / (2 * normal.cdf(CUT) - 1))
    check(f"Variance of weights, or {math.sqrt(variance):.6g} squared", values.square(), variance)
    assert values.abs().max() <= CUT * SCALE


def check_masks() -> None:
    ones = torch.ones(BATCH, WIDTH, device=DEVICE, requires_grad=True)
    first, second = (Dropout.apply(ones, each) for each in torch.tensor([0, LAYERS], device=DEVICE))
    check("Mean after dropout", first, 1)
    check("Agreement of two steps' masks", first == second, KEEP**2 + (1 - KEEP) ** 2)
    (gradient,) = torch.autograd.grad(first.sum(), ones)
    assert torch.equal(gradient, first)
    print("The backward pass made the same mask.")


def main() -> None:
    weights = new_weights()
    initialise(weights)
    check_weights(weights)
    check_masks()
    losses = train(weights, Dropout.apply, BATCH)
    print(f"In {STEPS} steps on {DEVICE}, the loss went from {losses[0]:.3g} to {losses[-1]:.3g}.")
    assert losses[-1] < losses[0]


if __name__ == "__main__":
    main()
