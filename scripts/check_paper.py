"""Has other programs read a figure's PDF, SVG and terminal picture. It takes the viewer's path."""

import base64
import io
import os
import pty
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

TITLE = r"<b>&amp; (x) \ Tj </text> µ−é"
FIGURES = (
    "--overlay map.nii --threshold 3 --name z --row --background white",
    "--overlay lobes.nii --outline --legend --montage 6",
    "--overlay map.nii --threshold 3 --glass",
)


def said(*command: object) -> str:
    """What it prints, if it has no complaint."""
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, check=True
    )
    assert not done.stderr, done.stderr
    return done.stdout


def assert_alike(one: str, other: str) -> None:
    """The fonts differ, so squares of 24 pixels are compared."""
    first, second = (Image.open(name).convert("RGB") for name in (one, other))
    assert abs(first.width - second.width) <= 1 and abs(first.height - second.height) <= 1
    means = [
        np.asarray(image.crop((0, 0, *first.size)).reduce(24), float)[:-1, :-1]
        for image in (first, second)
    ]
    differences = np.abs(means[0] - means[1]).max(2)
    assert np.quantile(differences, 0.9) < 12, f"{one} and {other} differ"


def check_files(viewer: Path, flags: str) -> None:
    for name in ("a.png", "a.pdf", "a.svg"):
        said(viewer, "head.nii", *flags.split(), "--title", TITLE, "--size", "180mm", "-o", name)
    fonts = said("pdffonts", "a.pdf")
    assert "Helvetica" in fonts and "Type 3" not in fonts, fonts
    assert said("pdftotext", "a.pdf", "-").count(TITLE) == 1
    assert re.search(r"Page size: +510\.23", said("pdfinfo", "a.pdf"))
    said("pdftoppm", "-r", 300, "-png", "-singlefile", "a.pdf", "pdf")
    said("rsvg-convert", "--dpi-x", 300, "--dpi-y", 300, "a.svg", "-o", "svg.png")
    assert round(Image.open("a.png").info["dpi"][0]) == 300
    assert_alike("a.png", "pdf.png")
    assert_alike("a.png", "svg.png")


def on_terminal(viewer: Path, **variables: str) -> bytes:
    reader, writer = pty.openpty()
    with subprocess.Popen(
        [viewer, "head.nii", "-o", "-"], stdout=writer, stderr=subprocess.DEVNULL, env=variables
    ):
        os.close(writer)
        shown = io.BytesIO()
        try:
            while part := os.read(reader, 1 << 16):
                shown.write(part)
        except OSError:
            os.close(reader)
    return shown.getvalue()


def check_terminals(viewer: Path) -> None:
    said(viewer, "head.nii", "-o", "a.png")
    png = Path("a.png").read_bytes()
    parts = re.findall(
        rb"\x1b_G[^;]*m=(\d);([^\x1b]*)\x1b\\", on_terminal(viewer, TERM="xterm-kitty")
    )
    assert b"".join(more for more, _ in parts) == b"1" * (len(parts) - 1) + b"0"
    assert base64.b64decode(b"".join(part for _, part in parts)) == png
    assert base64.b64encode(png) + b"\a" in on_terminal(viewer, LC_TERMINAL="iTerm2")
    assert "▀".encode() in on_terminal(viewer, TERM="tmux-256color", LC_TERMINAL="iTerm2")


def main() -> None:
    viewer = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        said(viewer.parent / "examples/phantom_files")
        for flags in FIGURES:
            check_files(viewer, flags)
        check_terminals(viewer)
    print("the figures are read rightly")


if __name__ == "__main__":
    main()
