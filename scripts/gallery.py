"""Makes the pictures in fixtures/gallery. It takes the viewer's path."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from desktop import opened
from PIL import Image

GALLERY = Path(__file__).resolve().parents[1] / "fixtures/gallery"
PICTURES = {
    "mip": "--spin 55 --zoom 1.3",
    "mean": "--mean --axis 0",
    "sun": "sun --level 4",
    "stella": "stella --level 5",
    "kimchee": "kimchee --level 5",
    "knight": "knight",
    "sudoku": "sudoku",
    "star": "star --diameter 460",
    "wordsearch": "wordsearch --answers",
}


def main() -> None:
    viewer = Path(sys.argv[1]).resolve()
    GALLERY.mkdir(exist_ok=True)
    with opened(viewer, "--planes", "--axis", 0, "--at", "86,92,70") as window:
        window.point(250, 230)
        time.sleep(0.5)
        window.screenshot().save(GALLERY / "viewer.png", optimize=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, words in PICTURES.items():
            size = "600x800" if name == "wordsearch" else "500x500"
            subprocess.check_call(
                [viewer, *words.split(), "--size", size, "--out", f"{folder}/a.png"]
            )
            Image.open(f"{folder}/a.png").save(GALLERY / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
