"""Prints the milliseconds from the start to a window's first picture, for each scan given.

The benchmark runs it under xvfb-run. It takes the viewer's path and then the scans.
"""

import statistics
import sys
import time
from pathlib import Path

from desktop import PANEL_WIDTH, opened
from PIL import Image


def shows_a_scan(shot: Image.Image) -> bool:
    """The page that comes before it has only lettering and a bar, and no black."""
    picture = shot.crop((0, 0, shot.width - PANEL_WIDTH, shot.height // 2)).convert("L")
    return 0 < picture.histogram()[0] < picture.width * picture.height


def first_frame_ms(viewer: Path, scan: str) -> float:
    start = time.perf_counter()
    with opened(viewer, scan) as window:
        window.wait_for("the scan", shows_a_scan)
        return 1000 * (time.perf_counter() - start)


def main() -> None:
    viewer, scans = Path(sys.argv[1]), sys.argv[2:]
    turns = [[first_frame_ms(viewer, scan) for scan in scans] for _ in range(9)]
    print(*(statistics.median(times) for times in zip(*turns, strict=True)))


if __name__ == "__main__":
    main()
