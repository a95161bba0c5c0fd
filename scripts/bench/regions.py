"""Scores beside MedPy's, and the memory that many segments take."""

import csv
import io
from functools import partial
from pathlib import Path

import inputs
import nibabel
import numpy as np
from measuring import VIEWER, middle, ms, ours, output, peak_megabytes, race, row, versus
from medpy.metric import binary
from pydicom import Dataset, uid
from scipy import ndimage, spatial

AAL = Path("/usr/share/mricron/templates/aal.nii.gz")
COLUMNS = ("dice", "hd95_mm", "hd_mm", "assd_mm")


def copy_of_aal(name: str, shift: tuple[int, int, int], spacing: tuple[float, ...]) -> Path:
    def write(path: Path) -> None:
        labels = np.asarray(nibabel.Nifti1Image.from_filename(AAL).dataobj)
        moved = np.roll(labels, shift, (0, 1, 2))
        nibabel.Nifti1Image(moved, np.diag([*spacing, 1])).to_filename(path)

    return inputs.made(name, write)


def their_scores(paths: list[Path]) -> list[list[float]]:
    """Each region is cropped to the box around both of its forms."""
    images = [nibabel.Nifti1Image.from_filename(path) for path in paths]
    one, other = (np.asarray(image.dataobj) for image in images)
    spacing, scores = images[0].header.get_zooms(), []
    boxes = zip(ndimage.find_objects(one), ndimage.find_objects(other), strict=True)
    for label, (a, b) in enumerate(boxes, 1):
        box = tuple(
            slice(min(p.start, q.start), max(p.stop, q.stop)) for p, q in zip(a, b, strict=True)
        )
        masks = other[box] == label, one[box] == label
        # Its public functions would each find the same distances again.
        ways = (masks, masks[::-1])
        pooled = np.hstack([binary.__surface_distances(*way, spacing) for way in ways])
        scores.append([binary.dc(*masks), np.percentile(pooled, 95), pooled.max(), pooled.mean()])
    return scores


def compare() -> None:
    # The first pair has uneven spacing, and regions that wrap round to touch the edge.
    for name, shift, spacing in (
        ("uneven", (3, 0, -14), (0.5, 1, 3)),
        ("even", (2, 1, 1), (1, 1, 1)),
    ):
        paths = [
            copy_of_aal(f"aal_{name}_{side}.nii.gz", by, spacing)
            for side, by in enumerate(((0, 0, 0), shift))
        ]
        scores = partial(output, VIEWER, paths[0], "--overlay", paths[1], "--compare")
        rows = csv.DictReader(io.StringIO(scores()))
        found = [[float(cells[column]) for column in COLUMNS] for cells in rows]
        assert np.allclose(found, their_scores(paths), rtol=1e-6, atol=1e-8), "the scores differ"
    times = race(scores, partial(their_scores, paths), 3)
    versus("Scores of `aal`'s 116 regions against a shifted copy", times[0], "MedPy", times[1])


def write_structures(path: Path) -> None:
    """A body, and 99 balls in it that overlap in hundreds of ways."""
    rng, turn = np.random.default_rng(2), np.linspace(0, 2 * np.pi, 40, endpoint=False)
    file = Dataset()
    file.SOPClassUID, file.SOPInstanceUID = uid.RTStructureSetStorage, uid.generate_uid()
    file.StructureSetROISequence, file.ROIContourSequence = [], []
    for number in range(1, 101):
        middle, radius = (rng.uniform(120, 290, 3), 50) if number > 1 else ((256, 256, 200), 250)
        roi, drawing = Dataset(), Dataset()
        roi.ROINumber = drawing.ReferencedROINumber = number
        drawing.ContourSequence = []
        for z in (z for z in range(400) if abs(z - middle[2]) < radius):
            reach, contour = np.sqrt(radius**2 - (z - middle[2]) ** 2), Dataset()
            x, y = middle[0] + reach * np.cos(turn), middle[1] + reach * np.sin(turn)
            contour.ContourGeometricType = "CLOSED_PLANAR"
            contour.ContourData = list(np.stack([x, y, 0 * x + z], 1).round(2).ravel())
            drawing.ContourSequence.append(contour)
        file.StructureSetROISequence.append(roi)
        file.ROIContourSequence.append(drawing)
    file.save_as(path, implicit_vr=True, little_endian=True, enforce_file_format=True)


def segments() -> None:
    def write(path: Path) -> None:
        voxels = np.random.default_rng(1).integers(0, 99, (512, 512, 400), np.int16)
        nibabel.Nifti1Image(voxels, np.diag([-1, -1, 1, 1])).to_filename(path)

    scan = inputs.made("noise_512x512x400.nii", write)
    structures = inputs.made("structures.dcm", write_structures)
    alone = peak_megabytes(VIEWER, scan, "--stats")
    both = peak_megabytes(VIEWER, scan, "--overlay", structures, "--stats")
    work = "Memory of a 512x512x400 scan under 100 structures that overlap"
    row(work, f"{both:.0f} MB", f"the scan alone, {alone:.0f} MB", "")


def write_organs(path: Path, scan: Path) -> None:
    """100 regions that share out an ellipsoid, as a whole-body model's do a body."""
    image = nibabel.Nifti1Image.from_filename(scan)
    centres = np.random.default_rng(3).uniform(-0.6, 0.6, (100, 3))
    x, y = np.meshgrid(*2 * [np.linspace(-1, 1, 512)], indexing="ij")
    labels, tree = np.zeros(image.shape, np.uint8), spatial.KDTree(centres)
    for number, z in enumerate(np.linspace(-1, 1, 400)):
        inside = x**2 + y**2 + z**2 < 0.7
        places = np.stack([x[inside], y[inside], np.full(inside.sum(), z)], 1)
        labels[inside, number] = tree.query(places)[1] + 1
    nibabel.Nifti1Image(labels, image.affine).to_filename(path)


def brush() -> None:
    scan = inputs.nifti(512, 400, ".nii")
    organs = inputs.made("organs_512x512x400.nii", partial(write_organs, scan=scan))
    turns = [ours("brush", scan, organs) for _ in range(3)]
    times = middle(turns, lambda turn: turn["brushing"] / turn["scrolling"])
    ratio = times["brushing"] / times["scrolling"]
    row(
        "From a brush's move to its pixels, 512x512x400 under 100 regions in three planes",
        ms(times["brushing"]),
        f"a frame of scrolling, {ms(times['scrolling'])}",
        f"{ratio:.2f} times as long",
    )
    used = ours("strokes", scan, organs)["megabytes"]
    row("Memory of 1,000 strokes there, all kept for undo", f"{used:.0f} MB", "", "")
