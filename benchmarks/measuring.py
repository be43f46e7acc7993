"""Clocks, fresh processes, and the lines of the report."""

import resource
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Line(NamedTuple):
    """One comparison. `met` is None where there is no target."""

    work: str
    ours: str
    peer: str
    theirs: str
    ratio: str
    target: str = ""
    met: bool | None = None


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def faster(work: str, ours: float, peer: str, theirs: float, at_least: float | None = None) -> Line:
    ratio = theirs / ours
    target, met = (f"{at_least:g}× or more", ratio >= at_least) if at_least else ("", None)
    return Line(work, duration(ours), peer, duration(theirs), f"{_times(ratio)} the rate", target, met)


def within(work: str, ours: float, peer: str, theirs: float, at_most: float | None = None) -> Line:
    ratio = ours / theirs
    target, met = (f"within {at_most:g}×", ratio <= at_most) if at_most else ("", None)
    return Line(work, duration(ours), peer, duration(theirs), f"{_times(ratio)} the time", target, met)


def memory_under(work: str, megabytes: float, limit: int) -> Line:
    return Line(work, f"{megabytes:.0f} MB", "", "", "", f"under {limit} MB", megabytes < limit)


def flat_memory(work: str, large: Usage, peer: str, small: Usage) -> Line:
    ratio = large.megabytes / small.megabytes
    sizes = f"{large.megabytes:.0f} MB", peer, f"{small.megabytes:.0f} MB"
    return Line(work, *sizes, f"{_times(ratio)} the memory", "within 1.25×", ratio <= 1.25)


def _times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:#.3g}×"


def duration(seconds: float) -> str:
    unit, size = next((pair for pair in (("s", 1.0), ("ms", 1e-3)) if seconds >= pair[1]), ("µs", 1e-6))
    return f"{seconds / size:#.3g}".rstrip(".") + f" {unit}"


def short(count: int) -> str:
    return f"{count / 10**6:g}M" if count >= 10**6 else f"{count / 1000:g}k"


def cpu_seconds(work: Callable[..., object], *arguments: Any) -> float:
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def seconds_each(work: Callable[[T], object], items: Sequence[T]) -> float:
    started = time.process_time()
    for item in items:
        work(item)
    return (time.process_time() - started) / len(items)


def medians(rounds: int, *contestants: Callable[[int], float]) -> list[float]:
    """Each is given the round's number. They take turns, so that a busy moment slows all; round 0 only warms up."""
    times = [[contestant(number) for contestant in contestants] for number in range(rounds + 1)]
    return [median(own) for own in zip(*times[1:], strict=True)]


def shares(items: Sequence[T], count: int) -> list[Sequence[T]]:
    """Equal shares, one for each round, so that nothing is asked twice."""
    size = len(items) // count
    return [items[number * size : (number + 1) * size] for number in range(count)]


def in_fresh_process(work: Callable[..., object], *arguments: Any) -> Usage:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(_usage, work, *arguments).result()


def _usage(work: Callable[..., object], *arguments: Any) -> Usage:
    return Usage(cpu_seconds(work, *arguments), _peak_bytes() / 10**6)


def _peak_bytes() -> int:
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # On Linux that peak is inherited from the parent process.
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
