"""Checks what the real window shows after real input. It takes the viewer's path.

The picture in the window must equal, pixel for pixel, what the matching flags write with --out.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from desktop import PANEL_WIDTH, STATUS_HEIGHT, Window, opened, xdotool
from PIL import Image

VOLUME = Path(__file__).resolve().parents[1] / "fixtures/head_phantom_50_50_50.csv"
# At this size a voxel is 10 pixels, and the image starts 25 pixels in.
SIDE = 550


def expect(
    window: Window, viewer: Path, flags: str, size: tuple[int, int] = (SIDE, SIDE)
) -> Image.Image:
    words = flags.split() if flags[:1].isalpha() else [str(VOLUME), *flags.split()]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_call(
            [viewer, *words, "--size", f"{size[0]}x{size[1]}", "--out", f"{folder}/a.png"]
        )
        wanted = Image.open(f"{folder}/a.png").tobytes()
    print(f"expecting {flags or 'the first view'}")
    return window.wait_for(flags, lambda shot: shot.crop((0, 0, *size)).tobytes() == wanted)


def check_keys(window: Window, viewer: Path) -> None:
    for keys, flags in (
        ("x", "--axis 0"),
        ("Y Home " + "Down " * 40 + "Prior Up", "--axis 1 --index 29"),
        ("m", "--axis 1 --mip"),
        ("Right Right Left", "--spin 5"),
        ("r End n bracketleft bracketleft", "--index 49 --minip --slab 20"),
        ("r d d w shift+Left", "--pan 2,-2"),
        ("r plus equal minus b 3", "--zoom 1.25 --blocky --window bone"),
        ("r KP_Add KP_3", "--zoom 1.25 --window bone"),
        ("r e Right", "--render auto --view 5,0"),
        ("r Tab Up Up", "star --points 7"),
        ("Tab Tab Right Up", "sun --level 3"),
        ("Tab Tab Tab Tab space", "wordsearch --answers"),
        ("shift+Tab", "knight"),
        ("Tab Tab", ""),
    ):
        window.keys(keys)
        expect(window, viewer, flags)


def check_mouse(window: Window, viewer: Path) -> None:
    status = (0, SIDE, SIDE + PANEL_WIDTH, SIDE + STATUS_HEIGHT)
    window.point(5, 5)
    time.sleep(0.2)
    before = window.screenshot().crop(status).tobytes()
    window.point(200, 200)
    window.wait_for(
        "the value under the pointer", lambda shot: shot.crop(status).tobytes() != before
    )
    xdotool("click", "--repeat", 7, "--delay", 1, 5, "click", 4)
    expect(window, viewer, "--index 31")
    window.drag(1, (200, 200), (270, 170))
    expect(window, viewer, "--index 31 --pan 7,-3")
    window.keys("r 3")
    window.drag(3, (200, 200), (200, 240))
    expect(window, viewer, "--window 1000,500")
    window.keys("r v")
    window.drag(1, (170, 270), (2, 540))
    expect(window, viewer, "--planes --at 0,49,25")
    window.keys("r")


def check_resizing(window: Window, viewer: Path) -> None:
    for width, height in (
        (1, 1),
        (1200, 700),
        (30, 600),
        (SIDE + PANEL_WIDTH, SIDE + STATUS_HEIGHT),
    ):
        xdotool("windowsize", "--sync", window.id, width, height)
        window.keys("x z")
        picture = max(1, width - PANEL_WIDTH, width // 3), max(1, height - STATUS_HEIGHT)
        expect(window, viewer, "", picture)


def check_uncovering(window: Window, viewer: Path) -> None:
    cover = subprocess.Popen(["xlogo", "-geometry", "1000x700+0+0"])
    try:
        xdotool("search", "--sync", "--onlyvisible", "--name", "xlogo")
    finally:
        cover.terminate()
        cover.wait()
    expect(window, viewer, "")


def main() -> None:
    viewer = Path(sys.argv[1]).resolve()
    # The window must open even where this names an input method that is not running.
    os.environ["XMODIFIERS"] = "@im=ibus"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "viewer-1.png").write_text("kept")
        with opened(viewer, VOLUME, "--size", f"{SIDE}x{SIDE}", folder=folder) as window:
            assert VOLUME.name in xdotool("getwindowname", window.id)
            first = expect(window, viewer, "")
            assert len(first.crop((SIDE, 0, first.width, SIDE)).getcolors(1 << 24) or []) > 50, (
                "no instructions"
            )
            for check in (check_keys, check_mouse, check_resizing, check_uncovering):
                check(window, viewer)
            xdotool("keydown", "p", "sleep", 1.2, "keyup", "p")
        assert not (folder / "viewer-3.png").exists(), "a held key saved twice"
        assert (folder / "viewer-1.png").read_text() == "kept"
        assert (
            Image.open(folder / "viewer-2.png").tobytes()
            == first.crop((0, 0, SIDE, SIDE)).tobytes()
        )
    print("the window is right")


if __name__ == "__main__":
    main()
