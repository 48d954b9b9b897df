"""The example's dropout kernel on Triton's own generator."""

# mypy: allow-untyped-decorators

import triton
import triton.language as tl

from isorand.triton import in_order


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
    blocks = tile * (TILE // 4) + tl.arange(0, TILE // 4)
    kept = in_order(tl.rand4x(seed + tl.load(subsequence).to(tl.uint64), blocks)) < KEEP
    tl.store(target + offsets, tl.where(kept, values * (1 / KEEP), 0), mask=offsets < count)
