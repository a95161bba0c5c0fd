"""What ranking adds to a cohort's page, and a folder's conversion beside dcm2niix's."""

import shutil
from functools import partial
from pathlib import Path

import inputs
import pydicom
from imaging import program, subjects
from measuring import VIEWER, in_turns, output, race, versus


def ranking() -> None:
    flags = ("--overlay", "{dir}/mask.nii.gz", "--out", inputs.DATA / "qc.html")
    page = partial(output, VIEWER, *subjects(), *flags)
    times = in_turns(partial(page, "--qc"), page, 3)
    versus("`--qc` with its page, for 100 scans", times[0], "the page alone", times[1])


def folder(series: Path | None = None) -> None:
    def write(root: Path) -> None:
        root.mkdir()
        for copy in range(1, 5):
            for number, path in enumerate(sorted(filter(pydicom.misc.is_dicom, source.iterdir()))):
                image = pydicom.dcmread(path)
                image.SeriesInstanceUID, image.SeriesNumber = f"1.2.{copy}", copy
                image.SOPInstanceUID = f"1.2.{copy}.{number + 1}"
                image.save_as(root / f"{copy}_{number}.dcm")

    def theirs() -> None:
        output(program("dcm2niix"), "-z", "i", "-w", 1, "-f", "peer%s", "-o", out, root)

    source = series or inputs.dicom(28)
    root, out = inputs.made(f"four_{source.name}", write), inputs.DATA / "converted"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    words = [VIEWER, root, "--series", "all", "--sidecar", "--out", out / "{series}.nii.gz"]
    times = race(partial(output, *words), theirs, 5)
    assert len(list(out.glob("*.json"))) == len(list(out.glob("*.nii.gz"))) == 8
    versus(
        f"Four copies of `{source.name}` to `.nii.gz`, with sidecars",
        times[0],
        "`dcm2niix -z i`",
        times[1],
    )
