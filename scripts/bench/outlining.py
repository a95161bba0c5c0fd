"""The kernels of the drawing tools, beside SimpleITK, ITK and VTK."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import inputs
import numpy as np
import SimpleITK as sitk
from computing import kernel, values
from imaging import AAL, CH2, TEMPLATES
from measuring import ours, output, row, versus
from numpy.typing import NDArray

RAW, THEIRS = inputs.DATA / "outlined.u8", inputs.DATA / "outlined.npy"
THALAMI = (77, 78)
SEED, WHITE_MATTER = (60, 110, 100), (100, 130)


def by_slices(path: Path) -> NDArray[Any]:
    return np.ascontiguousarray(values(path).T)


def our_mask(like: NDArray[Any]) -> NDArray[np.bool_]:
    return np.fromfile(f"{RAW}.out", np.bool_).reshape(like.shape)


def dice(a: NDArray[Any], b: NDArray[Any]) -> float:
    return float(2 * (a & b).sum() / (a.sum() + b.sum()))


def grow() -> None:
    head = by_slices(CH2).astype("uint8")
    head.tofile(RAW)
    theirs = partial(sitk.ConnectedThreshold, sitk.GetImageFromArray(head), [SEED], *WHITE_MATTER)
    words = ("grow", RAW, *SEED, *WHITE_MATTER)
    kernel("Growing `ch2`'s white matter", words, "SimpleITK", theirs)
    assert np.array_equal(our_mask(head), sitk.GetArrayFromImage(theirs()) > 0)


def fill() -> None:
    whole = np.isin(by_slices(AAL), THALAMI)
    slices = np.flatnonzero(whole.any((1, 2)))[::4]
    whole[slices[-1] + 1 :] = False
    drawn = np.zeros(whole.shape, "uint8")
    drawn[slices] = whole[slices]
    drawn.tofile(RAW)
    np.save(THEIRS, drawn)
    their_ms = float(output(sys.executable, Path(__file__).with_name("itk_filling.py"), THEIRS))
    our_ms = ours("kernel", "fill", RAW)["time"]
    versus("Filling between every fourth slice of the thalami", our_ms, "ITK", their_ms)
    our_dice, their_dice = dice(our_mask(whole), whole), dice(np.load(THEIRS) > 0, whole)
    row("Its Dice", f"{our_dice:.3f}", f"ITK, {their_dice:.3f}", "")


def surface() -> None:
    import vtk
    from vtk.util import numpy_support

    mask = (by_slices(TEMPLATES / "ch2bet.nii.gz") > 0).astype("uint8")
    mask.tofile(RAW)
    image = vtk.vtkImageData()
    image.SetDimensions(mask.shape[::-1])
    image.GetPointData().SetScalars(numpy_support.numpy_to_vtk(mask.ravel(), deep=True))

    def theirs() -> None:
        edges, smoothing = vtk.vtkFlyingEdges3D(), vtk.vtkWindowedSincPolyDataFilter()
        edges.SetInputData(image)
        edges.SetValue(0, 0.5)
        edges.ComputeNormalsOff()
        edges.ComputeScalarsOff()
        smoothing.SetInputConnection(edges.GetOutputPort())
        smoothing.SetNumberOfIterations(20)
        smoothing.Update()

    assert np.isclose(ours("kernel", "surface", RAW)["volume"], mask.sum(), rtol=1e-4)
    kernel("The smooth surface of `ch2bet`'s mask", ("surface", RAW), "VTK", theirs)


def outlining() -> None:
    grow()
    fill()
    surface()
