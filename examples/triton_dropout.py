"""A dropout kernel that stores no mask. network_torch.py runs it in both passes."""

# mypy: allow-untyped-decorators

import triton
import triton.language as tl

from isorand.triton import bernoulli_block, in_order


# The subsequence is in memory, where it can change between the replays of a CUDA graph.
@triton.jit(do_not_specialize_on_alignment=["subsequence"])
def dropout(
    source: tl.tensor,
    target: tl.tensor,
    count: tl.tensor,
    seed: tl.uint64,
    subsequence: tl.tensor,
    KEEP: tl.constexpr,
    TILE: tl.constexpr,
) -> None:
    tile = tl.program_id(0).to(tl.int64)
    offsets = tile * TILE + tl.arange(0, TILE)
    values = tl.load(source + offsets, mask=offsets < count).to(tl.float32)
    # A block holds eight elements of the mask.
    blocks = tile * (TILE // 8) + tl.arange(0, TILE // 8)
    kept = in_order(bernoulli_block(seed, tl.load(subsequence), blocks, KEEP)) == 1
    tl.store(target + offsets, tl.where(kept, values * (1 / KEEP), 0), mask=offsets < count)
