"""Shards on the GPU beside plain fills of as many values."""

import cupy
import timing
import torch
from shards_cpu import shards


def run() -> None:
    timing.heading(f"Shards of 2^26 f32 normals, {torch.cuda.get_device_name()}", "G/s")
    shards(cupy.empty, 2**13, timing.gpu_seconds, 1e9)
