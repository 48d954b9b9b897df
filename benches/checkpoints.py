"""Checkpoints beside NumPy's files that have a checksum."""

import io

import numpy as np
import timing

import isorand


def run() -> None:
    timing.heading("A checkpoint of 2^22 xoroshiro states, in memory", "µs a call")
    states = isorand.create_states("xoroshiro128p", 2**22, 1)
    ours, theirs = io.BytesIO(), io.BytesIO()

    def rewound(file: io.BytesIO) -> io.BytesIO:
        file.seek(0)
        return file

    saves: dict[str, timing.Work] = {
        "isorand": lambda: isorand.save(states, rewound(ours), engine="xoroshiro128p"),
        "np.savez": lambda: np.savez(rewound(theirs), states),
    }
    timing.row("save", timing.wall_seconds(saves), timing.microseconds, None)
    loads: dict[str, timing.Work] = {
        "isorand": lambda: isorand.load(rewound(ours)),
        "np.load": lambda: np.load(rewound(theirs))["arr_0"],
    }
    timing.row("load", timing.wall_seconds(loads), timing.microseconds, None)
