"""Checks that each scene's SVG, drawn by librsvg, matches its PNG. It takes the viewer's path."""

import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

SCENES = (
    "star",
    "star --points 9 --diameter 900 --center 300,200 --color red",
    "sudoku",
    "sudoku --size 700x300 --margin 31",
    "sun --level 4",
    "stella --level 6",
    "kimchee --level 6",
    "knight",
    "knight 30x41",
    "knight 500",
    "wordsearch",
    "wordsearch --answers --title <Fish&Chips>",
)


def pixels(path: Path) -> NDArray[np.int_]:
    """Slightly blurred, because renderers smooth edges differently."""
    return np.asarray(Image.open(path).convert("RGB").filter(ImageFilter.BoxBlur(1)), int)


def check(viewer: str, scene: str, folder: Path) -> None:
    png, svg, rendered = folder / "a.png", folder / "a.svg", folder / "b.png"
    for path in (png, svg):
        subprocess.check_call([viewer, *scene.split(), "--out", path])
    subprocess.check_call(["rsvg-convert", svg, "--output", rendered])
    ours, theirs = pixels(png), pixels(rendered)
    difference = np.abs(ours - theirs).max(2)

    # Letter shapes differ, so a text need only put about as much ink in its place.
    for text in ElementTree.parse(svg).iterfind(".//{*}text"):
        x, y, size = (float(text.attrib[name]) for name in ("x", "y", "font-size"))
        width = size * (0.7 * len(text.text or "") + 0.4)
        left = (
            x
            - 0.2 * size
            - (width - 0.4 * size) * {"middle": 0.5, "end": 1}.get(text.get("text-anchor", ""), 0)
        )
        box = np.s_[
            max(0, int(y - size)) : int(y + 0.3 * size) + 1,
            max(0, int(left)) : int(left + width) + 1,
        ]
        assert abs(ours[box].mean() - theirs[box].mean()) < 20, (
            f"{scene}: {text.text!r} is misplaced"
        )
        assert 0.5 < ours[box].std() / theirs[box].std() < 2, f"{scene}: {text.text!r} is missing"
        difference[box] = 0
    print(f"{scene}: mean difference {difference.mean():.2f}, greatest {difference.max()}")
    assert difference.mean() < 1.5 and difference.max() < 48, scene


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for scene in SCENES:
            check(sys.argv[1], scene, Path(folder))


if __name__ == "__main__":
    main()
