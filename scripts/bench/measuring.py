"""Running, timing and reporting, for every part of the benchmark."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import inputs

TARGET = inputs.ROOT / "target"
BENCH = TARGET / "bench/release/bench"
VIEWER = TARGET / "release/viewer"
LARGEST = TARGET / "release/examples/largest"
DISKUS = TARGET / "bench/peers/bin/diskus"


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def on_a_display(script: str, *words: object) -> str:
    """What one of the scripts beside this folder prints, under Xvfb."""
    server = ("xvfb-run", "-a", "-s", "-noreset -screen 0 1400x900x24")
    return output(*server, sys.executable, "-B", inputs.ROOT / "scripts" / script, *words)


def peak_megabytes(*command: object) -> float:
    output("/usr/bin/time", "--format", "%M", "--output", inputs.DATA / "peak", *command)
    return int((inputs.DATA / "peak").read_text()) / 1024


def released() -> Path:
    """The viewer as it was at 0b4c5f3, which is built once."""
    folder = TARGET / "bench/released"
    viewer = folder / "target/release/viewer"
    if not viewer.exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", "0b4c5f3"], cwd=inputs.ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        build = ["cargo", "build", "--quiet", "--release", "--features", "scans"]
        subprocess.check_call(build, cwd=folder)
    return viewer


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
