"""Shards beside plain fills of as many values."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import timing

import isorand

Seconds = Callable[[dict[str, timing.Work]], dict[str, float]]


def shards(empty: Callable[..., Any], side: int, seconds: Seconds, unit: float) -> None:
    rng, memory = isorand.default_rng(1), empty(side * side, np.float32)
    whole = (10 * side, 10 * side + 1)
    for work, shape, box in [
        ("consecutive rows", (10 * side, side), np.s_[side : 2 * side]),
        ("a square", whole, np.s_[side : 2 * side, 7 : 7 + side]),
        ("64 columns", (side * side // 64, 1001), np.s_[:, 100:164]),
        ("one column", (side * side, 1001), np.s_[:, 7]),
    ]:
        shard = rng.shard(shape, box)
        works: dict[str, timing.Work] = {
            "isorand": partial(shard.standard_normal, out=memory.reshape(shard.shape)),
            "a plain fill": partial(rng.standard_normal, out=memory),
        }
        timing.row(work, seconds(works), partial(timing.rate, side * side / unit), None)


def run() -> None:
    timing.heading("Shards of 2^22 f32 normals, one core", "M/s")
    shards(np.empty, 2**11, timing.wall_seconds, 1e6)
