"""`isorand generate` from start to exit, beside a NumPy one-liner that saves the same array.

The command picks its own device, as it does for a user: a GPU if there is one.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import timing

SMALL, LARGE = 1000, 2**24
# Each is a whole process.
SAMPLES = 5
ONE_LINER = "import numpy as np; np.save({file!r}, np.random.default_rng(1).{call})"

# The distribution, its parameters, and its lengths. Start-up is the same for all.
CASES: list[tuple[str, dict[str, float], list[int]]] = [
    ("normal", {"loc": 170, "scale": 8}, [SMALL, LARGE]),
    ("gamma", {"shape": 2.5}, [LARGE]),
    ("poisson", {"lam": 4}, [LARGE]),
]


def save(arguments: list[str], file: Path) -> None:
    # Some file systems flush a file that replaces another.
    file.unlink(missing_ok=True)
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)


def compare(method: str, parameters: dict[str, float], count: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "isorand.npy"), Path(folder, "numpy.npy")
        options = [f"--{name}={value}" for name, value in parameters.items()]
        options += ["-n", str(count), "--seed", "1", "-o", str(ours)]
        call = timing.call_title(method, [*parameters.values(), f"size={count}"])
        works: dict[str, timing.Work] = {
            "isorand": partial(save, ["-m", "isorand", "generate", method, *options], ours),
            "NumPy": partial(save, ["-c", ONE_LINER.format(file=str(theirs), call=call)], theirs),
        }
        seconds = timing.wall_seconds(works, samples=SAMPLES)
        forms = {(array.shape, array.dtype) for array in map(np.load, (ours, theirs))}
        if len(forms) > 1:
            raise RuntimeError(f"the two files of {method} differ: {forms}")
    return seconds


def run(only: str = "", length: int | None = None) -> None:
    timing.heading("`python -m isorand generate` to a .npy file", "ms")
    for method, parameters, lengths in CASES:
        for count in [length] if length else lengths:
            work = f"{timing.call_title(method, parameters.values())}, {timing.count_title(count)}"
            if timing.is_picked(only, work):
                timing.row(work, compare(method, parameters, count), timing.milliseconds, None)
