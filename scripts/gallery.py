"""Makes the pictures in fixtures/gallery. It takes the viewer's path."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from check_manual import write_dose
from desktop import Window, opened, xdotool

GALLERY = Path(__file__).resolve().parents[1] / "fixtures/gallery"
MAP = "head.nii --window 160,30 --overlay map.nii --threshold 3 --name z"
BRAIN = "--calc a>0&a<70 --erode 8 --largest 1 --dilate 8"
PICTURES = {
    "skull": "--render skin-and-bone --view 35,10",
    "computed": f"head.nii --window 160,30 {BRAIN} --axis 0 --world 20,0,0",
    "isodose": "head.nii --window 160,30 --overlay dose.nii --isolines 10,20,40,57 --world 0,0,40",
    "dvh": "head.nii --overlay dose.nii --overlay lobes.nii --only 1,2,3,4,5,6 --plot dvh",
    "atlas": "head.nii --overlay lobes.nii --axis 1",
    "figure": f"{MAP} --cuts peaks --background white --dpi 200",
    "glass": f"{MAP} --glass --dpi 200",
    "solids": "head.nii --render skin --overlay lobes.nii --except 1,3 --solid --view 55,15",
    "sun": "sun --level 4",
    "stella": "stella --level 5",
    "kimchee": "kimchee --level 5",
    "knight": "knight",
    "sudoku": "sudoku",
    "wordsearch": "wordsearch --answers",
}


SIZES = {"wordsearch": "600x800", "figure": "180mm", "glass": "180mm"}
WINDOW = (
    "head.nii --window 160,30 --overlay lobes.nii --outline --overlay map.nii --threshold 3"
    " --planes --render skin-and-bone --view 35,10"
)
BRUSH = (
    "head.nii --window 160,30 --overlay lobes.nii --merge 1,0 --merge 2,0 --merge 3,0 --merge 4,0"
    " --solid --planes --view 300,15 --world 34,-14,50 --zoom 1.25 --size 860x720"
)


def paint(window: Window) -> None:
    """A ball draws a new region, and is still in hand."""
    window.say("brush 7 pen Lesion")
    window.keys("ctrl+b")
    path = [(165, 150), (150, 170), (170, 175), (147, 195), (150, 215), (165, 200)]
    window.point(*path[0])
    xdotool("sleep", 1, "mousedown", 1)
    for point in path:
        window.point(*point)
        time.sleep(1)
    xdotool("mouseup", 1, "sleep", 1)
    window.say("recolor Lesion,#ff3b30")
    window.point(172, 208)
    window.wait_for("it in red", lambda shot: shot.crop((155, 180, 156, 181)).tobytes()[1] < 120)
    time.sleep(3)


def main() -> None:
    viewer = Path(sys.argv[1]).resolve()
    GALLERY.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.check_call([viewer.parent / "examples/phantom_files"], cwd=folder)
        write_dose(folder / "dose.nii")
        with opened(viewer, *WINDOW.split(), "--world", "38,-14,66", folder=folder) as window:
            window.keys("ctrl+n")
            xdotool("type", ":thr")
            time.sleep(1)
            window.screenshot().save(GALLERY / "viewer.png", optimize=True)
        with opened(viewer, *BRUSH.split(), folder=folder) as window:
            paint(window)
            window.screenshot().save(GALLERY / "brush.png", optimize=True)
        for name, words in PICTURES.items():
            flags = ["--size", SIZES.get(name, "500x500"), "--out", f"{GALLERY}/{name}.png"]
            subprocess.check_call([viewer, *words.split(), *flags], cwd=folder)


if __name__ == "__main__":
    main()
