"""isorand's Python interfaces beside their fastest peers, as Markdown tables of ratios.

Usage: python benches/run.py [PART...] [--only PATTERN] [--len ELEMENTS]

The GPU parts need CuPy and their peers: PyTorch, numba-cuda and Triton.
"""

import argparse
import importlib
import inspect
import os
import re

GPU_PARTS = [
    "bulk_gpu",
    "distributions_gpu",
    "layouts_gpu",
    "sizes_gpu",
    "shards_gpu",
    "graphs_gpu",
    "kernels_numba",
    "kernels_numba_distributions",
    "kernels_cpp",
    "kernels_cpp_distributions",
    "kernels_triton",
    "examples_gpu",
    "limits_gpu",
]
CPU_PARTS = [
    "bulk_cpu",
    "distributions_cpu",
    "sizes_cpu",
    "engines_cpu",
    "njit_numba",
    "shards_cpu",
    "checkpoints",
    "dask_arrays",
    "command",
    "soak",
]
PARTS = CPU_PARTS + GPU_PARTS


def pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as reason:
        raise argparse.ArgumentTypeError(str(reason)) from None


def length(text: str) -> int:
    base, _, power = text.replace(",", "").partition("^")
    number = float(base) ** int(power or 1)
    if number < 1 or not number.is_integer():
        raise argparse.ArgumentTypeError("it must be a whole number above 0")
    return int(number)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(["cpu", "gpu", *PARTS]))
    parser.add_argument(
        "--only", type=pattern, help="a regular expression to find in a row's or a group's title"
    )
    parser.add_argument("--len", type=length, dest="length", help="such as 1024, 3e6 or 2^20")
    arguments = vars(parser.parse_args())
    groups = {"cpu": CPU_PARTS, "gpu": GPU_PARTS}
    parts = [part for name in arguments.pop("parts") for part in groups.get(name, [name])]
    options = {name: value for name, value in arguments.items() if value is not None}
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
            continue
        if unknown := options.keys() - inspect.signature(module.run).parameters.keys():
            print(f"\n{part} skipped: it has no {'--only' if 'only' in unknown else '--len'}")
        else:
            module.run(**options)


if __name__ == "__main__":
    main()
