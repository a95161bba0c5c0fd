"""Formulas and steps beside niimath, and their kernels beside SciPy, numexpr and SimpleITK."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import inputs
import nibabel
import numexpr
import numpy as np
import series
import SimpleITK as sitk
from imaging import CH2, TEMPLATES, program
from measuring import (
    VIEWER,
    in_turns,
    median_ms,
    middle,
    ms,
    ours,
    output,
    peak_megabytes,
    row,
    versus,
)
from numpy.typing import NDArray
from scipy import ndimage

OURS, THEIRS = inputs.DATA / "ours.nii", inputs.DATA / "theirs.nii"
SIGMA = 6 / np.sqrt(8 * np.log(2))
Words = tuple[object, ...]


def values(path: Path) -> NDArray[Any]:
    return np.asarray(nibabel.Nifti1Image.from_filename(path, mmap=False).dataobj)


def plain_copy(name: str, source: Path, is_mask: bool) -> Path:
    def write(path: Path) -> None:
        voxels = (
            (values(source) > 0).astype("uint8") if is_mask else values(source).astype("float32")
        )
        affine = nibabel.Nifti1Image.from_filename(source).affine
        nibabel.Nifti1Image(voxels, affine).to_filename(path)

    return inputs.made(name, write)


def beside_niimath(work: str, mine: Words, theirs: Words, dtype: str = "float") -> None:
    """niimath weighs the grid's edges in its own way, so values are compared away from those."""
    niimath = ("env", "FSLOUTPUTTYPE=NIFTI", program("niimath"))
    times = in_turns(
        partial(output, VIEWER, *mine, "--out", OURS),
        partial(output, *niimath, *theirs, THEIRS, "-odt", dtype),
    )
    inner = (slice(12, -12),) * 3
    assert np.allclose(values(OURS)[inner], values(THEIRS)[inner], 1e-3, 0.05), f"{work} differs"
    versus(work, times[0], "niimath", times[1])


def kernel(work: str, words: Words, peer: str, theirs: Callable[[], object]) -> None:
    turns = [(ours("kernel", *words)["time"], median_ms(theirs, 3)) for _ in range(3)]
    our_ms, peer_ms = middle(turns, lambda turn: turn[1] / turn[0])
    versus(work, our_ms, peer, peer_ms)


def computing() -> None:
    head = plain_copy("ch2_floats.nii", CH2, is_mask=False)
    mask = plain_copy("ch2bet_mask.nii", TEMPLATES / "ch2bet.nii.gz", is_mask=True)
    a, b = values(head), values(mask).astype("float32")
    beside_niimath("Copying `ch2` as floats", (head,), (head,))
    beside_niimath("Smoothing it by 6 mm", (head, "--smooth", 6), (head, "-s", SIGMA))
    smooth = partial(ndimage.gaussian_filter, a, SIGMA)
    kernel("Its kernel alone", ("smooth", head), "SciPy", smooth)

    formula = "((a - 10) * b)^2"
    mine = (head, "--overlay", mask, "--calc", formula)
    beside_niimath(f"`{formula}`", mine, (head, "-sub", 10, "-mul", mask, "-sqr"))
    evaluate = partial(numexpr.evaluate, "((a - 10) * b)**2", {"a": a, "b": b})
    words = ("formula", head, mask, formula)
    kernel("The same in memory, as a new layer", words, "numexpr", evaluate)

    by_edt = (mask, "-binv", "-edt", "-uthr", 3.001, "-add", mask, "-bin")
    beside_niimath("Dilating `ch2bet`'s mask by 3 mm", (mask, "--dilate", 3), by_edt, "char")

    output(VIEWER, head, "--resample", 0.7, "--out", OURS)
    old, new = sitk.ReadImage(head), sitk.ReadImage(OURS)
    resample = partial(sitk.Resample, old, new)
    assert np.allclose(sitk.GetArrayFromImage(resample()), sitk.GetArrayFromImage(new), atol=0.02)
    kernel("Resampling `ch2` to 0.7 mm, in memory", ("resample", head), "SimpleITK", resample)


def long_series() -> None:
    def write_run(path: Path) -> None:
        noise = np.random.default_rng(1).integers(900, 1100, (64, 64, 40, 200), np.int16)
        nibabel.Nifti1Image(noise, np.diag([3, 3, 3, 1])).to_filename(path)

    def write_map(path: Path) -> None:
        noise = np.random.default_rng(1).normal(size=(91, 109, 91)).astype("float32")
        nibabel.Nifti1Image(noise, np.diag([-2, 2, 2, 1])).to_filename(path)

    frame_ms = ours("seeds", inputs.made("rest.nii", write_run))["time"]
    row("1280x800 frame, a new seed's map on 64x64x40x200", ms(frame_ms), "", "")
    maps = [inputs.made("z.nii", write_map)] * 1000
    jobs: dict[str, Words] = {
        "`--smooth 6` on the 1 GB series": (series.run_of(series.FRAMES, ".nii"), "--smooth", 6),
        "the mean of 1,000 stacked maps": (*maps, "--stack", "--over-time", "mean"),
    }
    for work, words in jobs.items():
        peak = peak_megabytes(VIEWER, *words, "--out", OURS)
        row(f"Memory of {work}", f"{peak:.0f} MB", "", "")
        OURS.unlink()
