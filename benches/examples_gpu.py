"""The GPU examples end to end, beside the same programs on their peers' generators.

A run is timed by the clock, from before its first allocation until its results are on the host.
That includes setting up the generator. It leaves out imports and the making of the CUDA context.
Only a first run includes compiling just in time.
"""

import importlib
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "examples"))

PARTS = ["example_options", "example_langevin", "example_network"]


def run() -> None:
    for part in PARTS:
        importlib.import_module(part).run()


if __name__ == "__main__":
    run()
