"""Draw the LCG's lattice beside a good engine.

Usage: python scripts/plot_lattice.py docs/figures/lattice.png
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import isorand

WORDS = 2**31
CHUNK = 2**24
CORNER = 2**-10


def pairs_in_corner(engine: str, bits: int) -> NDArray[np.float64]:
    """Every word and the next, as fractions, where both are below `CORNER`."""
    sequence, found = isorand.Sequence(engine, 1), []
    for _ in range(WORDS // CHUNK):
        words = sequence.bits(CHUNK)
        small = words < CORNER * 2**bits
        starts = np.flatnonzero(small[:-1] & small[1:])
        found.append(np.stack([words[starts], words[starts + 1]]) / 2**bits)
    return np.concatenate(found, axis=1)


def main() -> None:
    figure, axes = plt.subplots(1, 2, figsize=(8, 4.2), sharey=True, layout="constrained")
    for axis, (engine, bits) in zip(axes, [("lcg", 31), ("philox", 32)], strict=True):
        axis.scatter(*pairs_in_corner(engine, bits), s=3, color="black", linewidths=0)
        axis.set(title=engine, xlabel="a value", xlim=(0, CORNER), ylim=(0, CORNER), aspect=1)
    axes[0].set(ylabel="the next value")
    figure.savefig(sys.argv[1], dpi=110)


if __name__ == "__main__":
    main()
