"""Timers and the output's tables."""

import re
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Mapping

Work = Callable[[], object]

SAMPLES = 11


def is_picked(only: str, *names: str) -> bool:
    """Whether the pattern of `--only` is found in one of a row's names."""
    return any(re.search(only, name, re.IGNORECASE) for name in names)


def call_title(method: str, arguments: Iterable[object]) -> str:
    return f"{method}({', '.join(map(str, arguments))})"


def count_title(count: int) -> str:
    return (
        f"2^{count.bit_length() - 1}" if count > 9999 and count.bit_count() == 1 else f"{count:,}"
    )


def medians(
    works: Mapping[str, Work], sample: Callable[[Work], float], samples: int = SAMPLES
) -> dict[str, float]:
    """After a warm-up the works take turns, so that all meet the same clocks."""
    for work in works.values():
        sample(work)
    rounds = [[sample(work) for work in works.values()] for _ in range(samples)]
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

    return medians(works, sample)


def wall_seconds(
    works: Mapping[str, Work], calls: int = 1, finish: Work = lambda: None, samples: int = SAMPLES
) -> dict[str, float]:
    """The median seconds a call of each, by the clock; `finish` waits for queued work."""

    def sample(work: Work) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        finish()
        return (time.perf_counter() - start) / calls

    return medians(works, sample, samples)


def check_mean(work: str, mean: float, expected: float) -> None:
    """A kernel that draws the wrong thing may well be fast."""
    if not abs(mean / expected - 1) < 0.01:
        raise RuntimeError(f"{work} has a mean of {mean}, not {expected}")


def rate(amount: float, seconds: float) -> float:
    return amount / seconds


def milliseconds(seconds: float) -> float:
    return seconds * 1e3


def microseconds(seconds: float) -> float:
    return seconds * 1e6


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


def lengths(longest: int) -> Iterator[int]:
    """Odd ones, each about 31 times the one before."""
    yield from (length for power in range(7) if (length := 31**power) < longest)
    yield longest


def row_of_size(title: str, length: int, works: dict[str, Work], finish: Work) -> None:
    calls, samples = min(max(10**7 // length, 1), 500), SAMPLES if length < 10**9 else 1
    seconds = wall_seconds(works, calls, finish, samples)
    row(f"{title}, {length:,}", seconds, microseconds, None)
