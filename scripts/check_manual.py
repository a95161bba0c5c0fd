"""Runs every `viewer` command in the manuals, on synthetic scans. It takes the viewer's path.

A command that would open a window writes a picture instead. What each one writes is then opened
by a program that is not ours.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from nibabel import Nifti1Image
from numpy.typing import NDArray
from PIL import Image, ImageSequence
from pydicom import Dataset, uid

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted(ROOT.glob("crates/viewer/docs/*.md"))
MANUALS = (ROOT / "README.md", ROOT / "crates/viewer/README.md", *PAGES)
ANSWERS = "info|list|probe|stats|sphere|timecourse|clusters|compare|qc|header|help|dvh|marks"
PRINTS = re.compile(f"--({ANSWERS})")
WRITES = re.compile(r" (?:-o|--out|--save) '?([^ ']+)")


def commands(manual: Path) -> list[str]:
    """The lines of its shell blocks, and the cells of its tables, that start with `viewer`."""
    text = manual.read_text()
    blocks = "".join(re.findall("```sh\n(.*?)```", text, re.DOTALL))
    found = re.findall("^(viewer [^#\n]*)", blocks, re.MULTILINE)
    return found + re.findall(r"\| `(viewer [^`]*)`(?= \|)", text)


def write_scans(folder: Path, viewer: Path) -> None:
    subprocess.check_call([viewer.parent / "examples/phantom_files"], cwd=folder)
    shutil.copy(ROOT / "fixtures/head_phantom_50_50_50.csv", folder / "head_ct_50_50_50.csv")
    write_dose(folder / "dose.nii")
    for subject in ("sub-01", "sub-02"):
        (folder / subject).mkdir()
        for name in ("head.nii", "lobes.nii", "dose.nii"):
            shutil.copy(folder / name, folder / subject)

    write_test_set(folder)
    write_tensor(folder)

    head = Nifti1Image.from_filename(folder / "head.nii").slicer[::4, ::4, ::4]
    voxels = np.asarray(head.dataobj, np.int16)
    noise = np.random.default_rng(0).integers(0, 9, (*voxels.shape, 20), np.int16)
    Nifti1Image(voxels[..., None] + noise, head.affine).to_filename(folder / "bold.nii")

    ct = Dataset()
    ct.SOPClassUID, ct.Modality = uid.CTImageStorage, "CT"
    write_series(folder / "dicom", ct, voxels)
    write_pet(folder / "pet", voxels > -500)


def write_test_set(folder: Path) -> None:
    """Two cases as nnU-Net names them, whose predictions are a little off."""
    head, lobes = (Nifti1Image.from_filename(folder / name) for name in ("head.nii", "lobes.nii"))
    for name in ("images", "truth", "model"):
        (folder / name).mkdir()
    for case in (1, 2):
        head.to_filename(folder / f"images/case_{case}_0000.nii")
        lobes.to_filename(folder / f"truth/case_{case}.nii")
        moved = np.roll(np.asarray(lobes.dataobj), case, 0)
        Nifti1Image(moved, lobes.affine).to_filename(folder / f"model/case_{case}.nii")


def write_tensor(folder: Path) -> None:
    """Directions away from the middle, and an anisotropy that fades with the distance."""
    places = np.moveaxis(np.mgrid[-10:10, -10:10, -10:10] + 0.5, 0, -1)
    distance, affine = np.linalg.norm(places, axis=-1), np.diag([2.0, 2, 2, 1])
    Nifti1Image(places / distance[..., None], affine).to_filename(folder / "V1.nii")
    Nifti1Image(1 - distance / 20, affine).to_filename(folder / "FA.nii")


def write_dose(path: Path) -> None:
    """60 Gy that fall off around one place, on a grid of 3 mm."""
    x, y, z = np.ogrid[-120:121:3, -135:136:3, -120:121:3]
    distance = np.sqrt((x + 30) ** 2 + (y + 10) ** 2 + (z - 40) ** 2)
    affine = np.array([[3.0, 0, 0, -120], [0, 3, 0, -135], [0, 0, 3, -120], [0, 0, 0, 1]])
    Nifti1Image((60 / (1 + (distance / 30) ** 3)).astype(np.float32), affine).to_filename(path)


def write_series(folder: Path, image: Dataset, voxels: NDArray[np.int16]) -> None:
    """`image` has what the slices share."""
    folder.mkdir()
    image.SeriesInstanceUID = uid.generate_uid()
    image.ImageOrientationPatient, image.PixelSpacing = [1, 0, 0, 0, 1, 0], [5, 5]
    for index, pixels in enumerate(voxels.T):
        image.ImagePositionPatient = [0, 0, -5 * index]
        image.set_pixel_data(np.ascontiguousarray(pixels), "MONOCHROME2", 16)
        image.save_as(folder / f"{index}.dcm", enforce_file_format=True)


def write_pet(folder: Path, body: NDArray[np.bool]) -> None:
    """The body has an SUV of 1, and one lesion rises to about 8."""
    tracer = Dataset()
    tracer.RadiopharmaceuticalStartTime = "100000"
    tracer.RadionuclideTotalDose, tracer.RadionuclideHalfLife = 350e6, 6586.2
    pet = Dataset()
    pet.SOPClassUID, pet.Modality = uid.PositronEmissionTomographyImageStorage, "PT"
    pet.Units, pet.DecayCorrection, pet.PatientWeight = "BQML", "START", 70
    pet.SeriesTime = pet.AcquisitionTime = "110000"
    pet.RadiopharmaceuticalInformationSequence = [tracer]
    squares = ((np.indices(body.shape).T - [16, 16, 16]).T ** 2).sum(axis=0)
    write_series(folder, pet, (3423 * (body + 7 * np.exp(-squares / 8))).astype(np.int16))


def open_output(path: Path) -> None:
    if path.suffix == ".png":
        for frame in ImageSequence.Iterator(Image.open(path)):
            assert np.ptp(np.asarray(frame)) > 0, f"{path.name} is blank"
    elif path.suffix == ".pdf":
        read = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True)
        assert read.stdout.strip() and not read.stderr, read
    elif path.suffix == ".gz":
        assert np.nanstd(Nifti1Image.from_filename(path).get_fdata()) > 0
    else:
        assert path.stat().st_size > 0


def main() -> None:
    viewer = Path(sys.argv[1]).resolve()
    os.environ["PATH"] = f"{viewer.parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_scans(folder, viewer)
        for command in (line for manual in MANUALS for line in commands(manual)):
            if not PRINTS.search(command) and not WRITES.search(command):
                command += " -o '{dir}/window.png'" if "*" in command else " -o window.png"
            print(command)
            printed = subprocess.check_output(["bash", "-c", command], cwd=folder)
            if (written := WRITES.search(command)) and written[1] != "-":
                path = written[1].format(dir="sub-02", stem="head", series=0, name="Frontal_L")
                open_output(folder / path)
            else:
                assert printed, "nothing was printed"


if __name__ == "__main__":
    main()
