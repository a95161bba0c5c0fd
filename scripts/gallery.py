"""Makes the pictures in fixtures/gallery. It takes the viewer's path."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from desktop import opened

GALLERY = Path(__file__).resolve().parents[1] / "fixtures/gallery"
PICTURES = {
    "skull": "--render bone --view 35,10",
    "atlas": "head.nii --overlay lobes.nii --axis 1",
    "mip": "--spin 55 --zoom 1.3",
    "figure": "head.nii --window 160,30 --overlay map.nii --threshold 3 --cuts 14,28,38,62,74",
    "sun": "sun --level 4",
    "stella": "stella --level 5",
    "kimchee": "kimchee --level 5",
    "knight": "knight",
    "sudoku": "sudoku",
    "wordsearch": "wordsearch --answers",
}


SIZES = {"wordsearch": "600x800", "figure": "1500x400"}
WINDOW = (
    "head.nii --window 160,30 --overlay map.nii --threshold 3 --planes --render bone --view 35,10"
)


def main() -> None:
    viewer = Path(sys.argv[1]).resolve()
    GALLERY.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.check_call([viewer.parent / "examples/phantom_files"], cwd=folder)
        with opened(viewer, *WINDOW.split(), "--world", "38,-14,66", folder=folder) as window:
            time.sleep(1)
            window.screenshot().save(GALLERY / "viewer.png", optimize=True)
        for name, words in PICTURES.items():
            flags = ["--size", SIZES.get(name, "500x500"), "--out", f"{GALLERY}/{name}.png"]
            subprocess.check_call([viewer, *words.split(), *flags], cwd=folder)


if __name__ == "__main__":
    main()
