"""Draw the README's chart from the benchmark's tables.

Usage: python benches/run.py bulk_gpu distributions_gpu kernels_cpp kernels_numba > tables.md
       python scripts/plot_speed.py tables.md docs/figures/speed.png
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

# Each panel's bars: a label, and the title of its row.
PANELS = {
    "Filling an array": {
        "uniform f32": "uniform f32",
        "normal f32": "normal f32",
        "normal f64": "normal f64",
        "normal bf16": "normal(1, 2) bfloat16",
        "exponential f32": "exponential(1) float32",
        "integers i32": "integers(1000) int32",
        "Poisson(4)": "poisson(4) int32, direct",
        "gamma f32": "gamma(2.5) float32",
        "binomial": "binomial(100, 0.3) int64",
    },
    "Inside a kernel, f32": {
        "CUDA C++, uniform": "uniform f32, widest call",
        "CUDA C++, normal": "normal f32, widest call",
        "Numba, uniform": "`Rng`, uniform f32, four a pass",
        "Numba, normal": "`Rng`, normal f32, one a pass",
        "Numba, normal,\nonly the import changed": "normal f32, only the import changed",
    },
}


def rows(tables: str) -> dict[str, tuple[float, str, float, str]]:
    """By title: isorand's speed, the fastest peer, its speed, and the ratio."""
    cells = (line.strip("| ").split(" | ") for line in tables.splitlines())
    timed = (row for row in cells if len(row) >= 5 and row[1][0].isdigit() and row[3][0].isdigit())
    return {
        title: (float(ours), peer, float(theirs), ratio)
        for title, ours, peer, theirs, ratio, *_ in timed
        if peer != "memset"
    }


def main() -> None:
    found = rows(Path(sys.argv[1]).read_text())
    figure, axes = plt.subplots(1, len(PANELS), figsize=(10, 3.8), layout="constrained")
    for axis, (panel, bars) in zip(axes, PANELS.items(), strict=True):
        ours, peers, theirs, ratios = zip(*(found[title] for title in bars.values()), strict=True)
        places = range(len(bars))
        for shift, speeds, colour, labels in [
            (-0.2, ours, "#1a66b3", [f"isorand {ratio}x" for ratio in ratios]),
            (0.2, theirs, "#b8b8b8", [peer.split()[0] for peer in peers]),
        ]:
            drawn = axis.barh([place + shift for place in places], speeds, 0.4, color=colour)
            axis.bar_label(drawn, labels, padding=3, fontsize=7.5)
        axis.set_yticks(places, bars)
        axis.set(title=panel, xlabel="billions a second", xlim=(0, 1.3 * max(ours)))
        axis.invert_yaxis()
        axis.spines[["top", "right"]].set_visible(False)
    figure.savefig(sys.argv[2], dpi=110)


if __name__ == "__main__":
    main()
