"""A map's clusters beside SciPy's, and a figure for a paper beside nilearn's."""

import csv
import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cc3d
import inputs
import matplotlib.pyplot as plt
import nibabel
import numpy as np
from measuring import VIEWER, output, race, versus
from nilearn import datasets, plotting
from numpy.typing import NDArray
from scipy import ndimage

CH2 = Path("/usr/share/mricron/templates/ch2.nii.gz")
THRESHOLD = 3
Label = Callable[[NDArray[np.bool_]], Any]


def smooth_noise() -> Path:
    def write(path: Path) -> None:
        noise = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=(182, 218, 182)), 3)
        nibabel.Nifti1Image((noise / noise.std()).astype(np.float32), np.eye(4)).to_filename(path)

    return inputs.made("noise.nii", write)


def their_clusters(path: Path, label: Label) -> list[tuple[float, int]]:
    """Each cluster's peak value and voxels."""
    values = np.asarray(nibabel.Nifti1Image.from_filename(path).dataobj)
    found = []
    for sign in (1, -1):
        labels = label(values >= THRESHOLD if sign > 0 else values <= -THRESHOLD)
        for number, box in enumerate(ndimage.find_objects(labels), 1):
            inside = sign * values[box][labels[box] == number]
            found.append((sign * float(inside.max()), inside.size))
    return sorted(found)


def by_scipy(neighbours: int) -> Label:
    structure = ndimage.generate_binary_structure(3, {6: 1, 18: 2, 26: 3}[neighbours])
    return lambda mask: ndimage.label(mask, structure)[0]


def clusters() -> None:
    ours = partial(output, VIEWER, "--threshold", THRESHOLD, "--clusters")
    for path in (Path(datasets.load_sample_motor_activation_image()), smooth_noise()):
        for neighbours in (6, 18, 26):
            rows = csv.DictReader(io.StringIO(ours(path, "--connectivity", neighbours)))
            found = sorted((float(r["value"]), int(r["voxels"])) for r in rows if r["peak"] == "1")
            theirs = their_clusters(path, by_scipy(neighbours))
            assert np.allclose(found, theirs, rtol=1e-6, atol=0), "the clusters differ"
    for peer, label in (
        ("SciPy", by_scipy(6)),
        ("cc3d", partial(cc3d.connected_components, connectivity=6)),
    ):
        times = race(partial(ours, path), partial(their_clusters, path, label))
        versus("The clusters of a 182x218x182 map, with loading", times[0], peer, times[1])


def paper() -> None:
    motor = datasets.load_sample_motor_activation_image()
    flags = "--threshold 3 --row --world 39,-22,55 --background white --size 180x70mm"

    def theirs(path: Path) -> None:
        figure = plt.figure(figsize=(180 / 25.4, 70 / 25.4))
        plotting.plot_stat_map(
            motor, CH2, (39, -22, 55), threshold=3, black_bg=False, figure=figure
        )
        figure.savefig(path, dpi=300)
        plt.close(figure)

    for kind in ("png", "pdf"):
        path = inputs.DATA / f"paper.{kind}"
        ours = partial(output, VIEWER, CH2, "--overlay", motor, *flags.split(), "--out", path)
        times = race(ours, partial(theirs, path), 5)
        versus(f"A 180 mm figure at 300 dpi, as {kind.upper()}", times[0], "nilearn", times[1])
