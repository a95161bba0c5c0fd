"""A series of a gigabyte, of which only what is needed may be read or held."""

import shutil
import sys
from functools import partial
from pathlib import Path

import inputs
import nibabel
import nibabel.openers
import numpy as np
from imaging import program
from measuring import (
    VIEWER,
    command_row,
    in_turns,
    on_a_display,
    output,
    peak_megabytes,
    row,
    versus,
)

SHAPE, FRAMES = (104, 104, 72), 660


def run_of(frames: int, extension: str) -> Path:
    """The phantom with new noise in each frame, and 0 outside the head."""

    def write(path: Path) -> None:
        head = inputs.head(SHAPE[0], SHAPE[2]) + 1000
        header = nibabel.Nifti1Image(head.T, np.diag([2, 2, 2, 1])).header
        header.set_data_shape((*SHAPE, frames))
        header["vox_offset"] = 352
        noise = np.random.default_rng(1)
        with nibabel.openers.Opener(path, "wb") as file:
            header.write_to(file)
            for _ in range(frames):
                frame = head + noise.integers(-20, 21, head.shape, np.int16)
                file.write(np.where(head > 100, frame, 0).tobytes())

    return inputs.made(f"run{frames}{extension.replace('.', '-')}{extension}", write)


def memory() -> None:
    out = inputs.DATA / "series"
    out.mkdir(exist_ok=True)
    jobs: tuple[tuple[object, ...], ...] = (
        ("--info",),
        ("--header",),
        ("--frame", 50, "--out", out / "frame.png"),
        ("--frame", 50, "--probe"),
        ("--timecourse",),
        ("--over-time", "tsnr", "--out", out / "tsnr.nii"),
        ("--out", out / "copy.nii"),
    )
    for extension in (".nii", ".nii.gz"):
        short, long = (
            max(peak_megabytes(VIEWER, run_of(frames, extension), *job) for job in jobs)
            for frames in (FRAMES // 10, FRAMES)
        )
        row(
            f"Most memory of seven jobs on a 1 GB `{extension}`",
            f"{long:.0f} MB",
            f"a tenth of the frames, {short:.0f} MB",
            "",
        )
    shutil.rmtree(out)


def one_frame() -> None:
    words = (run_of(FRAMES, ".nii"), "--frame", 500, "--out", inputs.DATA / "picture.png")
    command_row("Its frame 500, to a PNG", *words)


def time_course() -> None:
    path = run_of(FRAMES, ".nii")
    ours = partial(output, VIEWER, path, "--voxel", "50,50,30", "--timecourse")

    def theirs() -> object:
        return nibabel.Nifti1Image.from_filename(path).dataobj[50, 50, 30, :]

    values = [float(line.split(",")[2]) for line in ours().splitlines()[1:]]
    assert np.array_equal(values, np.asarray(theirs()))
    times = in_turns(ours, theirs)
    versus("A voxel's time course from the `.nii`", times[0], "nibabel's `dataobj`", times[1])
    script = "import sys, nibabel; print(nibabel.load(sys.argv[1]).dataobj[50, 50, 30, :])"
    times = in_turns(ours, partial(output, sys.executable, "-c", script, path))
    versus("The same, with the peer a whole process too", times[0], "nibabel", times[1])


def mean() -> None:
    path, means = run_of(FRAMES, ".nii.gz"), [inputs.DATA / f"mean{n}.nii" for n in "12"]
    ours = partial(output, VIEWER, path, "--over-time", "mean", "--out", means[0])
    theirs = partial(output, program("niimath"), path, "-Tmean", "-gz", 0, means[1])
    times = in_turns(ours, theirs, 3)
    found, expected = (nibabel.Nifti1Image.from_filename(file).get_fdata() for file in means)
    assert np.allclose(found, expected, atol=0.01)
    versus("The mean over time from the `.nii.gz`", times[0], "niimath", times[1])


def first_frame() -> None:
    scans = (run_of(frames, ".nii.gz") for frames in (FRAMES, 1))
    long, single = map(float, on_a_display("first_frame.py", VIEWER, *scans).split())
    versus("The window's first frame of the `.nii.gz`", long, "a file of one frame", single)


def series() -> None:
    for part in (memory, one_frame, time_course, mean, first_frame):
        part()
