"""A plan's dose-volume measures beside dicompyler-core's, and a carpet beside nilearn's."""

import csv
from functools import partial
from pathlib import Path

import inputs
import matplotlib.pyplot as plt
import nibabel
import numpy as np
import pydicom.dicomio
from measuring import VIEWER, output, race, versus
from nilearn import plotting
from numpy.typing import NDArray
from pydicom import Dataset, uid

STRUCTURES, SLICE_MM, DOSE_MM = 20, 2.0, 2.5


def dataset(sop_class: str, modality: str) -> Dataset:
    file = Dataset()
    file.SOPClassUID, file.SOPInstanceUID, file.Modality = sop_class, uid.generate_uid(), modality
    file.SeriesInstanceUID, file.FrameOfReferenceUID = uid.generate_uid(), "2.25.2"
    file.PatientPosition, file.ImageOrientationPatient = "HFS", [1, 0, 0, 0, 1, 0]
    return file


def write_ct(folder: Path, slices: int) -> None:
    folder.mkdir()
    file = dataset(uid.CTImageStorage, "CT")
    for index, image in enumerate(inputs.head(512, slices)):
        file.ImagePositionPatient, file.PixelSpacing = [-255.5, -255.5, SLICE_MM * index], [1, 1]
        file.set_pixel_data(image, "MONOCHROME2", 16)
        file.save_as(folder / f"{index}.dcm", enforce_file_format=True)


def write_dose(path: Path, slices: int) -> None:
    """70 Gy that fall off from the middle, on a grid that has the CT's slices."""
    across = np.arange(-200, 201, DOSE_MM)
    z, y, x = np.ix_(SLICE_MM * np.arange(slices), across, across)
    distance = np.sqrt(x**2 + y**2 + (z - z.mean()) ** 2)
    file = dataset(uid.RTDoseStorage, "RTDOSE")
    file.set_pixel_data((7e4 / (1 + (distance / 70) ** 3) / 2).astype(np.uint16), "MONOCHROME2", 16)
    file.DoseGridScaling, file.DoseUnits = 0.002, "GY"
    file.ImagePositionPatient, file.PixelSpacing = [-200, -200, 0], [DOSE_MM, DOSE_MM]
    file.GridFrameOffsetVector, file.FrameIncrementPointer = list(z.ravel()), 0x3004000C
    file.save_as(path, enforce_file_format=True)


def contour(middle: NDArray[np.float64], radii: NDArray[np.float64], z: float) -> Dataset:
    turn, drawn = np.linspace(0, 2 * np.pi, 120, endpoint=False), Dataset()
    x, y = middle[0] + radii[0] * np.cos(turn), middle[1] + radii[1] * np.sin(turn)
    drawn.ContourGeometricType, drawn.NumberOfContourPoints = "CLOSED_PLANAR", len(turn)
    drawn.ContourData = list(np.stack([x, y, 0 * x + z], 1).round(2).ravel())
    return drawn


def write_structures(path: Path, slices: int) -> None:
    """A body of 34 by 24 cm, and organs of 3 to 12 cm across in it."""
    rng, heights = np.random.default_rng(4), SLICE_MM * np.arange(slices)
    file = dataset(uid.RTStructureSetStorage, "RTSTRUCT")
    file.StructureSetROISequence, file.ROIContourSequence = [], []
    for number in range(1, STRUCTURES + 1):
        middle = rng.uniform(-1, 1, 3) * (90, 50, 0.25 * heights[-1]) + (0, 0, heights.mean())
        radii = rng.uniform(15, 60, 3) * (1, 1, slices / 150)
        if number == 1:
            middle, radii = np.array([0, 0, heights.mean()]), np.array([170, 120, 1e6])
        roi, drawing = Dataset(), Dataset()
        roi.ROINumber = drawing.ReferencedROINumber = number
        roi.ROIName, roi.ReferencedFrameOfReferenceUID = f"Organ {number}", "2.25.2"
        shares = 1 - ((heights - middle[2]) / radii[2]) ** 2
        cuts = ((z, share) for z, share in zip(heights, shares, strict=True) if share > 0.01)
        drawing.ContourSequence = [contour(middle, radii * share**0.5, z) for z, share in cuts]
        file.StructureSetROISequence.append(roi)
        file.ROIContourSequence.append(drawing)
    file.save_as(path, implicit_vr=True, little_endian=True, enforce_file_format=True)


def plan(slices: int) -> tuple[Path, Path, Path]:
    return (
        inputs.made(f"plan{slices}_ct", partial(write_ct, slices=slices)),
        inputs.made(f"plan{slices}_dose.dcm", partial(write_dose, slices=slices)),
        inputs.made(f"plan{slices}_structures.dcm", partial(write_structures, slices=slices)),
    )


def dvh_words(slices: int) -> tuple[object, ...]:
    ct, dose, structures = plan(slices)
    return VIEWER, ct, "--overlay", dose, "--overlay", structures, "--dvh", "D95,D2cc,V20"


def dvh() -> None:
    # dicompyler-core still calls it by the name that pydicom 3 dropped.
    pydicom.dicomio.read_file = pydicom.dcmread
    from dicompylercore import dvhcalc

    _, dose, structures = plan(150)

    def theirs() -> list[list[float]]:
        files = pydicom.dcmread(structures), pydicom.dcmread(dose)
        each = (dvhcalc.get_dvh(*files, number) for number in range(1, STRUCTURES + 1))
        return [[1000 * dvh.volume, dvh.mean, dvh.D95.value, dvh.D2cc.value] for dvh in each]

    ours = partial(output, *dvh_words(150))
    columns = ("volume_mm3", "mean", "D95", "D2cc")
    found = [[float(row[name]) for name in columns] for row in csv.DictReader(ours().splitlines())]
    assert np.allclose(found, theirs(), rtol=0.02), "the measures differ"
    times = race(ours, theirs, 3)
    versus("The DVH of 20 structures on a 512x512x150 CT", times[0], "dicompyler-core", times[1])


def run_and_mask(frames: int) -> tuple[Path, Path]:
    head, affine = inputs.head(64, 40).T + 1000, np.diag([3.0, 3, 3, 1])

    def write_run(path: Path) -> None:
        noise = np.random.default_rng(1).integers(-20, 21, (*head.shape, frames), np.int16)
        nibabel.Nifti1Image(head[..., None] + noise, affine).to_filename(path)

    mask = nibabel.Nifti1Image((head > 500).astype(np.uint8), affine)
    run = inputs.made(f"carpet{frames}.nii", write_run)
    return run, inputs.made("carpet_mask.nii", mask.to_filename)


def carpet_words(frames: int) -> tuple[object, ...]:
    run, mask = run_and_mask(frames)
    flags = ("--plot", "carpet", "--size", "1000x500", "--out", inputs.DATA / "picture.png")
    return VIEWER, run, "--overlay", mask, *flags


def carpet() -> None:
    def theirs() -> None:
        figure = plt.figure(figsize=(10, 5))
        plotting.plot_carpet(*run_and_mask(200), figure=figure)
        figure.savefig(inputs.DATA / "peer.png", dpi=100)
        plt.close(figure)

    times = race(partial(output, *carpet_words(200)), theirs, 5)
    versus("A carpet of 64x64x40x200, to PNG", times[0], "nilearn", times[1])


def studies() -> None:
    dvh()
    carpet()
