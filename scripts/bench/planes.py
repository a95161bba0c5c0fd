"""Oblique planes: the kernel against VTK's, and the window's frames against straight ones."""

import os
from typing import Any

import inputs
import numpy as np
from imaging import AAL, CH2
from measuring import median_ms, middle, ms, ours, row, versus
from numpy.typing import NDArray

SIDE, PIXELS, SLAB = 512, 800, 20


def vtk_reslice(
    volume: NDArray[np.int16], axes: NDArray[np.float64], count: int, is_trilinear: bool
) -> tuple[float, NDArray[Any]]:
    """The median time and the image of `vtkImageReslice`, about the volume's middle."""
    import vtk
    from vtk.util import numpy_support

    image = vtk.vtkImageData()
    image.SetDimensions(volume.shape[::-1])
    image.GetPointData().SetScalars(numpy_support.numpy_to_vtk(volume.ravel()))
    pixel = SIDE / PIXELS
    reslice = vtk.vtkImageReslice()
    reslice.SetInputData(image)
    reslice.SetResliceAxesDirectionCosines(axes.ravel())
    reslice.SetResliceAxesOrigin(image.GetCenter())
    reslice.SetOutputSpacing(pixel, pixel, 1)
    reslice.SetOutputOrigin(*2 * [-pixel * (PIXELS - 1) / 2], 0)
    reslice.SetOutputExtent(0, PIXELS - 1, 0, PIXELS - 1, 0, 0)
    reslice.SetSlabModeToMax()
    reslice.SetSlabNumberOfSlices(count)
    if is_trilinear:
        reslice.SetInterpolationModeToLinear()

    def update() -> None:
        reslice.Modified()
        reslice.Update()

    elapsed = median_ms(update, 25)
    return elapsed, numpy_support.vtk_to_numpy(reslice.GetOutput().GetPointData().GetScalars())


def kernel() -> None:
    from scipy.spatial.transform import Rotation

    volume, raw = inputs.head(SIDE, SIDE), inputs.DATA / "oblique.i16"
    volume.tofile(raw)
    # Otherwise the system writes it out while the first turns run.
    os.sync()
    axes = Rotation.from_euler("xyz", [20, 30, 10], degrees=True).as_matrix().T
    across, down = axes[:2] * SIDE / PIXELS
    for kind, count in (("slice", 1), ("slab", SLAB)):
        first = (SIDE - 1) / 2 - (across + down) * (PIXELS - 1) / 2 - axes[2] * (count - 1) / 2
        vectors = ",".join(map(str, np.concatenate([first, down, across, axes[2]])))
        turns = [
            (
                ours("oblique", raw, vectors),
                vtk_reslice(volume, axes, count, is_trilinear=False),
                vtk_reslice(volume, axes, count, is_trilinear=True),
            )
            for _ in range(3)
        ]
        for way, slack in (("nearest", 0.0), ("trilinear", 0.51)):
            results = [(a[f"{kind} {way}"], *(c if slack else b)) for a, b, c in turns]
            our_ms, peer_ms, theirs = middle(results, lambda turn: turn[1] / turn[0])
            mine = np.fromfile(f"{raw}.{kind}.{way}")
            inside = ~np.isnan(mine)
            assert inside.mean() > 0.8 and (abs(mine - theirs)[inside] <= slack).mean() > 0.999
            what = "slice" if count == 1 else f"maximum slab of {count}"
            work = f"Oblique 800x800 {what} of 512³ `i16`, {way}"
            versus(work, our_ms, "`vtkImageReslice`", peer_ms)


def frames() -> None:
    from nilearn import datasets

    layers = ["layers", CH2, AAL, datasets.load_sample_motor_activation_image()]
    turns = [
        (ours(*layers, "--oblique", "20,30,10")["frame"], ours(*layers)["frame"]) for _ in range(5)
    ]
    turned, straight = middle(turns, lambda turn: turn[0] / turn[1])
    work = "1280x800 frame, three oblique planes with two overlays"
    peer = f"straight ones, {ms(straight)}"
    row(work, ms(turned), peer, f"{straight / turned:.2f}x")


def oblique() -> None:
    kernel()
    frames()
