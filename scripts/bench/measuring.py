"""Running, timing and reporting, for every part of the benchmark."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable

import inputs

TARGET = inputs.ROOT / "target"
BENCH = TARGET / "bench/release/bench"
VIEWER = TARGET / "release/viewer"
LARGEST = TARGET / "release/examples/largest"
DISKUS = TARGET / "bench/peers/bin/diskus"


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def ours(*words: object, one_core: bool = False) -> dict[str, float]:
    pinned = ["taskset", "--cpu-list", min(os.sched_getaffinity(0))] if one_core else []
    lines = (line.split("\t") for line in output(*pinned, BENCH, *words).splitlines())
    return {name: float(value) for name, value in lines}


def median_ms(work: Callable[[], object], runs: int = 7) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def in_turns(
    work: Callable[[], object], peer: Callable[[], object], turns: int = 11
) -> tuple[float, float]:
    """Both medians. Taking turns shares out any change in the machine's speed."""
    times = [(median_ms(work, 1), median_ms(peer, 1)) for _ in range(turns)]
    return statistics.median(a for a, _ in times), statistics.median(b for _, b in times)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ms(value: float) -> str:
    return f"{value:.0f} ms" if value >= 100 else f"{value:.3g} ms"


def versus(
    work: str, our_ms: float, peer: str, peer_ms: float, target: float | None = None
) -> None:
    ratio = peer_ms / our_ms
    verdict = "" if target is None else f"{target:g}x: {'met' if ratio >= target else 'MISSED'}"
    row(work, ms(our_ms), f"{peer}, {ms(peer_ms)}", f"{ratio:.2f}x", verdict)


def within(work: str, our_ms: float, limit: float) -> None:
    row(work, ms(our_ms), "", "", f"under {ms(limit)}: {'met' if our_ms < limit else 'MISSED'}")
