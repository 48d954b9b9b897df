"""Dropout that stores no mask: the backward pass makes it again from the seed and the step."""

# mypy: allow-untyped-decorators

import numpy as np
import triton
import triton.language as tl

import isorand
from isorand.triton import random_at

TILE = 1024


@triton.jit
def dropout(
    source: tl.tensor,
    target: tl.tensor,
    count: tl.int64,
    rate: tl.float32,
    seed: tl.uint64,
    step: tl.uint64,
    TILE: tl.constexpr,
) -> None:
    offsets = tl.program_id(0).to(tl.int64) * TILE + tl.arange(0, TILE)
    values = tl.load(source + offsets, mask=offsets < count)
    keep = random_at(seed, step, offsets) >= rate
    tl.store(target + offsets, tl.where(keep, values / (1 - rate), 0), mask=offsets < count)


def main() -> None:
    import torch

    count, rate, seed, step = 100_000, 0.25, 2027, 7
    activations, gradients = 1 + torch.rand(2, count, device="cuda")
    forward, backward = torch.empty(2, count, device="cuda")
    grid = (triton.cdiv(count, TILE),)
    dropout[grid](activations, forward, count, rate, seed, step, TILE)
    dropout[grid](gradients, backward, count, rate, seed, step, TILE)

    # The CPU makes the same mask.
    keep = isorand.default_rng(seed, subsequence=step).random(count, dtype=np.float32) >= rate
    for before, after in ((activations, forward), (gradients, backward)):
        np.testing.assert_allclose(after.cpu(), before.cpu().numpy() * keep / (1 - rate), rtol=1e-6)
    print(f"Both passes kept the same {keep.sum()} of {count} elements.")


if __name__ == "__main__":
    main()
