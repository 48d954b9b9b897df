"""isorand's Python interfaces beside their fastest peers, as Markdown tables of ratios.

Usage: python benches/run.py [PART...]

The GPU parts need CuPy and their peers: PyTorch, numba-cuda and Triton.
"""

import argparse
import importlib
import os

GPU_PARTS = [
    "bulk_gpu",
    "distributions_gpu",
    "layouts_gpu",
    "kernels_numba",
    "kernels_cpp",
    "kernels_triton",
]
CPU_PARTS = ["bulk_cpu", "distributions_cpu", "engines_cpu", "njit_numba"]
PARTS = CPU_PARTS + GPU_PARTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(["cpu", "gpu", *PARTS]))
    groups = {"cpu": CPU_PARTS, "gpu": GPU_PARTS}
    parts = [part for name in parser.parse_args().parts for part in groups.get(name, [name])]
    if unknown := set(parts) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()}")

    # The CPU tables compare one core with one core, unless these are set.
    for variable in ("RAYON_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    import isorand

    for part in parts or PARTS:
        try:
            isorand.default_rng(device="cuda" if part in GPU_PARTS else "cpu")
            module = importlib.import_module(part)
        except (RuntimeError, ModuleNotFoundError) as reason:
            print(f"\n{part} skipped: {reason}")
        else:
            module.run()


if __name__ == "__main__":
    main()
