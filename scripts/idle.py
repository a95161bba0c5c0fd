"""Prints the share of a core that an idle window takes. The benchmark runs it under xvfb-run."""

import os
import sys
import time
from pathlib import Path

from desktop import opened

SECONDS = 5


def seconds_used(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    with opened(Path(sys.argv[1])) as window:
        before = seconds_used(window.process.pid)
        time.sleep(SECONDS)
        print((seconds_used(window.process.pid) - before) / SECONDS)


if __name__ == "__main__":
    main()
