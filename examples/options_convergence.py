"""Plots the error of options_numba.py's prices against the number of paths.

Usage: python examples/options_convergence.py docs/figures/convergence.png
"""

import sys
from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from options_numba import EXACT, SEED, Prices, pseudorandom, sobol

SEEDS = range(SEED, SEED + 32)


def errors(method: Callable[[int, int], Prices], paths: int) -> Prices:
    """The root-mean-square error of each option's price, over the seeds."""
    prices = np.array([method(seed, paths).mean(axis=1) for seed in SEEDS])
    return np.asarray(np.sqrt(np.mean((prices - list(EXACT.values())) ** 2, axis=0)))


def plot(file: str, counts: Sequence[int]) -> None:
    figure, axes = plt.subplots(1, 2, figsize=(8, 3.4), sharey=True, layout="constrained")
    for label, method, style in [("pseudorandom", pseudorandom, "o-"), ("Sobol", sobol, "s-")]:
        curves = np.transpose([errors(method, paths) for paths in counts])
        for axis, curve in zip(axes, curves, strict=True):
            axis.loglog(counts, curve, style, markersize=4, label=label)
    for axis, name in zip(axes, EXACT, strict=True):
        axis.set(title=f"{name} call", xlabel="paths")
        axis.grid(alpha=0.3)
    axes[0].set(ylabel=f"RMS error of the price, over {len(SEEDS)} seeds")
    axes[0].legend()
    figure.savefig(file, dpi=100)


if __name__ == "__main__":
    plot(sys.argv[1], [2**power for power in range(8, 19)])
