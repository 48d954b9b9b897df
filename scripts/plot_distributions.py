"""Draw histograms of some distributions under SciPy's densities.

Usage: python scripts/plot_distributions.py docs/figures/distributions.png
"""

import sys
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

import isorand

DRAWS = 10**7

# A method, its parameters, its reference, and the edges of the bins.
PANELS: list[tuple[str, tuple[float, ...], Any, Any]] = [
    ("normal", (0, 1), stats.norm(), np.linspace(-5, 5, 61)),
    ("truncated_normal", (40, 41), stats.truncnorm(40, 41), np.linspace(40, 40.3, 61)),
    ("gamma", (2.5,), stats.gamma(2.5), np.linspace(0, 16, 61)),
    ("beta", (2, 5), stats.beta(2, 5), np.linspace(0, 0.95, 61)),
    ("standard_t", (3,), stats.t(3), np.linspace(-30, 30, 61)),
    ("poisson", (32,), stats.poisson(32), np.arange(8.5, 62)),
]


def main() -> None:
    rng = isorand.default_rng(1)
    figure, axes = plt.subplots(2, 3, figsize=(9, 4.8), sharey=True, layout="constrained")
    for axis, (method, parameters, reference, edges) in zip(axes.flat, PANELS, strict=True):
        counts, _ = np.histogram(getattr(rng, method)(*parameters, size=DRAWS), edges)
        axis.stairs(counts, edges, fill=True, color="0.75")
        axis.plot((edges[1:] + edges[:-1]) / 2, DRAWS * np.diff(reference.cdf(edges)), "k", lw=1)
        axis.set(title=f"{method}({', '.join(map(str, parameters))})", yscale="log", ylim=(1, 4e6))
    figure.supylabel("draws in each bin")
    figure.savefig(sys.argv[1], dpi=110)


if __name__ == "__main__":
    main()
