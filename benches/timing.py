"""Timers and the output's tables."""

import statistics
import time
from collections.abc import Callable, Mapping

Work = Callable[[], object]

SAMPLES = 11


def _medians(works: Mapping[str, Work], sample: Callable[[Work], float]) -> dict[str, float]:
    """After a warm-up the works take turns, so that all meet the same clocks."""
    for work in works.values():
        sample(work)
    rounds = [[sample(work) for work in works.values()] for _ in range(SAMPLES)]
    return dict(zip(works, map(statistics.median, zip(*rounds, strict=True)), strict=True))


def gpu_seconds(works: Mapping[str, Work], calls: int = 4) -> dict[str, float]:
    """The median seconds a call of each, by CUDA events on the default stream."""
    import cupy

    def sample(work: Work) -> float:
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        # Keeps the GPU busy while the timed calls are queued.
        work()
        start.record()
        for _ in range(calls):
            work()
        end.record()
        end.synchronize()
        return float(cupy.cuda.get_elapsed_time(start, end)) / 1e3 / calls

    return _medians(works, sample)


def wall_seconds(
    works: Mapping[str, Work], calls: int = 1, finish: Work = lambda: None
) -> dict[str, float]:
    """The median seconds a call of each, by the clock; `finish` waits for queued work."""

    def sample(work: Work) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        finish()
        return (time.perf_counter() - start) / calls

    return _medians(works, sample)


def heading(title: str, unit: str) -> None:
    print(f"\n### {title}\n\n| Work | isorand, {unit} | Peer | Peer, {unit} | Ratio | Least |")
    print("|---|--:|---|--:|--:|---|")


def row(
    work: str, seconds: Mapping[str, float], show: Callable[[float], float], least: float | None
) -> None:
    """Compares `seconds["isorand"]` with the fastest other entry.

    `show` turns seconds into the table's unit; `least` is the ratio that the project holds itself
    to, if any.
    """
    peer = min((name for name in seconds if name != "isorand"), key=seconds.__getitem__)
    ratio = seconds[peer] / seconds["isorand"]
    verdict = "" if least is None else f"{least:g}" + (" MISSED" if ratio < least else "")
    ours, theirs = (float(f"{show(seconds[name]):.3g}") for name in ("isorand", peer))
    print(f"| {work} | {ours:g} | {peer} | {theirs:g} | {ratio:.2f} | {verdict} |", flush=True)
