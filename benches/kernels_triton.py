"""`isorand.triton` beside Triton's own `tl.rand` and `tl.randn`."""

# mypy: allow-untyped-decorators

from functools import partial

import torch
import triton
import triton.language as tl
from timing import gpu_seconds, heading, row

from isorand.triton import in_order, normal_at, normal_block, uniform_at, uniform_block

FILLED = 2**28
SUMMED_LANES, SUMMED_ROUNDS = 2**22, 256
SEED = 2027
# Each kernel is timed with each of these numbers of offsets in a program, and the best is kept.
TILES = (256, 1024, 2048)


@triton.jit
def draw(seed: tl.tensor, offsets: tl.tensor, NAME: tl.constexpr) -> tl.tensor:
    if NAME == "uniform_at":
        return uniform_at(seed, 0, offsets)
    elif NAME == "normal_at":
        return normal_at(seed, 0, offsets)
    elif NAME == "uniform_block":
        return uniform_block(seed, 0, offsets)
    elif NAME == "normal_block":
        return normal_block(seed, 0, offsets)
    elif NAME == "tl.rand":
        return tl.rand(seed, offsets)
    elif NAME == "tl.randn":
        return tl.randn(seed, offsets)
    elif NAME == "tl.rand4x":
        return tl.rand4x(seed, offsets)
    else:
        return tl.randn4x(seed, offsets)


@triton.jit
def fill(
    out: tl.tensor, seed: tl.tensor, NAME: tl.constexpr, VALUES: tl.constexpr, TILE: tl.constexpr
) -> None:
    values = draw(seed, tl.program_id(0) * TILE + tl.arange(0, TILE), NAME)
    if VALUES == 4:
        values = in_order(values)
    tl.store(out + tl.program_id(0) * TILE * VALUES + tl.arange(0, TILE * VALUES), values)


@triton.jit
def add_up(
    out: tl.tensor,
    seed: tl.tensor,
    rounds: tl.tensor,
    NAME: tl.constexpr,
    VALUES: tl.constexpr,
    TILE: tl.constexpr,
) -> None:
    lanes = tl.program_id(0) * TILE + tl.arange(0, TILE)
    total = tl.zeros([TILE], tl.float32)
    for step in range(rounds):
        values = draw(seed, step * tl.num_programs(0) * TILE + lanes, NAME)
        if VALUES == 4:
            a, b, c, d = values
            total += (a + b) + (c + d)
        else:
            total += values
    tl.store(out + lanes, total)


def compare(ours: str, peer: str, values: int, out: torch.Tensor, summed: bool) -> None:
    """`values` is the number that one offset gives."""

    def launch(name: str, tile: int) -> None:
        if summed:
            add_up[(SUMMED_LANES // tile,)](out, SEED, SUMMED_ROUNDS, name, values, tile)
        else:
            fill[(FILLED // values // tile,)](out, SEED, name, values, tile)

    names = (ours, peer)
    seconds = gpu_seconds({f"{n} {t}": partial(launch, n, t) for n in names for t in TILES})
    mine, theirs = (min(seconds[f"{name} {tile}"] for tile in TILES) for name in names)
    count = SUMMED_LANES * SUMMED_ROUNDS * values if summed else FILLED
    row(f"`{ours}`", {"isorand": mine, f"`{peer}`": theirs}, lambda time: count / time / 1e9, None)


def run() -> None:
    out = torch.empty(FILLED, dtype=torch.float32, device="cuda")
    for summed, title in ((False, "filling an array"), (True, "summed in registers")):
        heading(f"Triton, float32, {title}", "G samples/s")
        compare("uniform_at", "tl.rand", 1, out, summed)
        compare("normal_at", "tl.randn", 1, out, summed)
        compare("uniform_block", "tl.rand4x", 4, out, summed)
        compare("normal_block", "tl.randn4x", 4, out, summed)


if __name__ == "__main__":
    run()
