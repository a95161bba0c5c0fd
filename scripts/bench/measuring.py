"""Running, timing and reporting, for every part of the benchmark."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import inputs

TARGET = inputs.ROOT / "target"
BENCH = TARGET / "bench/release/bench"
VIEWER = TARGET / "release/viewer"
LARGEST = TARGET / "release/examples/largest"
DISKUS = TARGET / "bench/peers/bin/diskus"
# The commit of `--against`, if there is one.
against: str | None = None
Turn = TypeVar("Turn")


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def on_a_display(script: str, *words: object) -> str:
    """What one of the scripts beside this folder prints, under Xvfb."""
    server = ("xvfb-run", "-a", "-s", "-noreset -screen 0 1400x900x24")
    return output(*server, sys.executable, "-B", inputs.ROOT / "scripts" / script, *words)


def peak_megabytes(*command: object) -> float:
    output("/usr/bin/time", "--format", "%M", "--output", inputs.DATA / "peak", *command)
    return int((inputs.DATA / "peak").read_text()) / 1024


def built_at(commit: str, program: str) -> Path:
    """The viewer, or the Rust half of the benchmark, as it was then. Each is built once."""
    folder = TARGET / "bench/commits" / output("git", "rev-parse", commit).strip()
    built = folder / "target/release" / program
    if not built.exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=inputs.ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        which = {"viewer": "--features=scans", "bench": "--manifest-path=scripts/bench/Cargo.toml"}
        build = ["cargo", "build", "--quiet", "--release", "--target-dir=target", which[program]]
        subprocess.check_call(build, cwd=folder)
    return built


@contextmanager
def one_core() -> Iterator[None]:
    """Programs that start within it have one core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def ours(*words: object, bench: Path = BENCH) -> dict[str, float]:
    lines = (line.split("\t") for line in output(bench, *words).splitlines())
    return {name: float(value) for name, value in lines}


class Timed(NamedTuple):
    """Our milliseconds on every core, and on one."""

    spread: float
    alone: float


def timed(name: str, *words: object) -> Timed:
    spread = ours(*words)[name]
    with one_core():
        return Timed(spread, ours(*words)[name])


def middle(turns: list[Turn], ratio: Callable[[Turn], float]) -> Turn:
    """The turn with the middle ratio, so that both sides of a row are from the same minute."""
    return sorted(turns, key=ratio)[len(turns) // 2]


def frame_rows(work: str, *words: object) -> None:
    """A row for each kind of frame, beside the screen's rate and the commit of `--against`."""
    turns = [ours(*words) for _ in range(3)]
    for name in turns[0]:
        time_ms = statistics.median(turn[name] for turn in turns)
        versus(work.format(name), time_ms, "60 frames a second", 1000 / 60)
    if against:
        bench = built_at(against, "bench")
        pairs = [(ours(*words), ours(*words, bench=bench)) for _ in range(3)]
        for name in pairs[0][1]:
            new, old = middle(
                [(a[name], b[name]) for a, b in pairs], lambda pair: pair[1] / pair[0]
            )
            versus(work.format(name), new, f"`{against}`", old)


def command_row(work: str, *words: object) -> None:
    """The time of a command that has no peer but the commit of `--against`."""
    run = partial(output, VIEWER, *words)
    if against:
        new, old = in_turns(run, partial(output, built_at(against, "viewer"), *words))
        versus(work, new, f"`{against}`", old)
    else:
        row(work, ms(median_ms(run)), "", "")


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


def race(
    work: Callable[[], object], peer: Callable[[], object], turns: int = 11
) -> tuple[Timed, float]:
    """As `in_turns`, against a peer that has one thread."""

    def alone() -> None:
        with one_core():
            work()

    times = [[median_ms(job, 1) for job in (work, alone, peer)] for _ in range(turns)]
    spread_ms, alone_ms, peer_ms = map(statistics.median, zip(*times, strict=True))
    return Timed(spread_ms, alone_ms), peer_ms


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ms(value: float) -> str:
    return f"{value:.0f} ms" if value >= 100 else f"{value:.3g} ms"


def versus(work: str, mine: float | Timed, peer: str, peer_ms: float) -> None:
    our_ms = mine.spread if isinstance(mine, Timed) else mine
    alone = f"; one thread {peer_ms / mine.alone:.2f}x" if isinstance(mine, Timed) else ""
    row(work, ms(our_ms), f"{peer}, {ms(peer_ms)}", f"{peer_ms / our_ms:.2f}x{alone}")
