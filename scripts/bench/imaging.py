"""Figures, shaded volumes, conversion, statistics and cohorts, against the field's own tools."""

import base64
import csv
import io
import os
import re
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Any

import inputs
import nibabel
import numpy as np
import SimpleITK as sitk
from measuring import (
    VIEWER,
    Timed,
    frame_rows,
    in_turns,
    median_ms,
    middle,
    on_a_display,
    one_core,
    ours,
    output,
    race,
    row,
    timed,
    versus,
)
from numpy.typing import NDArray
from PIL import Image

TEMPLATES = Path("/usr/share/mricron/templates")
CH2, AAL = TEMPLATES / "ch2.nii.gz", TEMPLATES / "aal.nii.gz"
PICTURE, PEERS_PICTURE = inputs.DATA / "picture.png", inputs.DATA / "peer.png"


def program(name: str) -> Path:
    """The binary inside a Python package, without the launcher that would add to its time."""
    folder = Path(__import__(name).__file__ or "").parent
    return next(path for path in folder.rglob(name) if path.is_file())


def assert_alike(our_picture: Path | io.BytesIO, peers_picture: Path) -> None:
    """The layouts differ, so the two must only hold as much grey and colour, to within half."""

    def shares(picture: Path | io.BytesIO) -> NDArray[np.float64]:
        pixels = np.asarray(Image.open(picture).convert("RGB"), int)
        is_colour = np.ptp(pixels, 2) > 40
        is_grey = ~is_colour & (pixels.min(2) > 40)
        return np.array([is_grey.mean() + 0.01, is_colour.mean() + 0.01])

    ratios = shares(our_picture) / shares(peers_picture)
    assert ((ratios > 0.5) & (ratios < 2)).all(), f"the pictures differ: {ratios}"


def figures() -> None:
    for work, our_flags, peers_flags in (
        ("Three planes of `ch2` under `aal`", ["--overlay", AAL, "--row"], [AAL, "-a"]),
        ("Nine slices of `ch2`", ["--montage", 9, "--columns", 3], ["-m"]),
    ):
        peer = partial(
            output, program("niimath"), CH2, "-bitmap", *peers_flags, "-s", 2, PEERS_PICTURE
        )
        peer()
        size = "{}x{}".format(*Image.open(PEERS_PICTURE).size)
        draw = partial(output, VIEWER, CH2, *our_flags, "--size", size, "--out", PICTURE)
        our_ms, peer_ms = race(draw, peer)
        assert_alike(PICTURE, PEERS_PICTURE)
        versus(f"{work}, {size}", our_ms, "niimath", peer_ms)

    os.environ["MPLBACKEND"] = "agg"
    from nilearn import datasets, plotting

    motor = datasets.load_sample_motor_activation_image()
    layouts: list[tuple[str, list[object], dict[str, Any]]] = [
        ("three planes", ["--row", "--world", "39,-22,55"], {"cut_coords": (39, -22, 55)}),
        (
            "twelve slices",
            ["--montage", 12, "--columns", 12],
            {"display_mode": "z", "cut_coords": 12},
        ),
    ]
    for work, our_flags, choices in layouts:
        peer = partial(
            plotting.plot_stat_map, motor, CH2, threshold=3, output_file=PEERS_PICTURE, **choices
        )
        peer()
        size = "{}x{}".format(*Image.open(PEERS_PICTURE).size)
        flags = ["--overlay", motor, "--threshold", 3, *our_flags, "--size", size, "--out", PICTURE]
        our_ms, peer_ms = race(partial(output, VIEWER, CH2, *flags), peer, 5)
        assert_alike(PICTURE, PEERS_PICTURE)
        versus(f"A map over `ch2`, {work}, {size}", our_ms, "nilearn", peer_ms)
    frame_rows("1280x800 {}, three planes with two overlays", "layers", CH2, AAL, motor)


BONE = "200,600"
SKIN_AND_BONE = (
    "-600:#ffb090:0,-450:#ffb090:0.5,-250:#ffb090:0.5,-130:#ffb090:0,200:#fff1d8:0,600:#fff1d8:0.6"
)


def vtk_frames(
    volume: NDArray[np.int16], spacing: list[float], function: str
) -> tuple[float, list[NDArray[np.uint8]]]:
    """The median time and the pictures of VTK's CPU ray caster, set as in `rendering.rs`."""
    import vtk
    from vtk.util import numpy_support

    # Our axes are left-handed, so the slices are reversed, or VTK would draw a mirror image.
    image = vtk.vtkImageData()
    image.SetDimensions(volume.shape[::-1])
    image.SetSpacing(spacing)
    image.GetPointData().SetScalars(numpy_support.numpy_to_vtk(volume[::-1].ravel(), deep=True))
    mapper = vtk.vtkFixedPointVolumeRayCastMapper()
    mapper.SetInputData(image)
    mapper.AutoAdjustSampleDistancesOff()
    mapper.SetSampleDistance(min(spacing))
    mapper.SetNumberOfThreads(os.cpu_count())
    actor = vtk.vtkVolume()
    actor.SetMapper(mapper)
    opacity, colours = vtk.vtkPiecewiseFunction(), vtk.vtkColorTransferFunction()
    if ":" in function:
        for value, colour, share in (stop.split(":") for stop in function.split(",")):
            opacity.AddPoint(float(value), float(share))
            colours.AddRGBPoint(float(value), *(part / 255 for part in bytes.fromhex(colour[1:])))
        actor.GetProperty().SetColor(colours)
    else:
        for end, value in enumerate(function.split(",")):
            opacity.AddPoint(float(value), end)
        actor.GetProperty().SetScalarOpacityUnitDistance(min(spacing))
    actor.GetProperty().SetScalarOpacity(opacity)
    actor.GetProperty().SetInterpolationTypeToLinear()
    actor.GetProperty().ShadeOn()

    renderer, window = vtk.vtkRenderer(), vtk.vtkRenderWindow()
    renderer.AddVolume(actor)
    window.SetOffScreenRendering(True)
    window.SetSize(800, 800)
    window.AddRenderer(renderer)
    camera, centre = renderer.GetActiveCamera(), np.array(image.GetCenter())
    camera.ParallelProjectionOn()
    camera.SetParallelScale(135)
    camera.SetFocalPoint(centre)
    camera.SetViewUp(0, 0, 1)
    times, pictures = [], []
    for step in range(-1, 12):
        angle = np.radians(30 * step)
        camera.SetPosition(centre + 600 * np.array([np.sin(angle), -np.cos(angle), 0]))
        renderer.ResetCameraClippingRange()
        times.append(median_ms(window.Render, 1))
        pixels = vtk.vtkUnsignedCharArray()
        window.GetPixelData(0, 0, 799, 799, 0, pixels, 0)
        pictures.append(numpy_support.vtk_to_numpy(pixels).reshape(800, 800, 3)[::-1, :, 0].copy())
    return float(np.median(times[1:])), pictures[1:]


def shade(name: str, volume: NDArray[np.int16], spacing: list[float], rate: int) -> None:
    """`rate` is the frames a second that turning it should reach."""
    raw, nifti = inputs.DATA / "shaded.i16", inputs.DATA / "shaded.nii"
    volume.tofile(raw)
    nibabel.Nifti1Image(volume.T, np.diag([*(-size for size in spacing), 1])).to_filename(nifti)
    os.sync()
    shape, sizes = (",".join(map(str, three)) for three in (volume.shape[::-1], spacing))

    def beside_vtk(function: str) -> tuple[dict[str, float], float]:
        words = ("render", raw, shape, sizes, nifti, function)
        turns = [(ours(*words), *vtk_frames(volume, spacing, function)) for _ in range(3)]
        times, peer_ms, pictures = middle(turns, lambda turn: turn[1] / turn[0]["frame"])
        for step, theirs in enumerate(pictures):
            mine = np.fromfile(f"{raw}.{step}", np.uint8).reshape(800, 800)
            overlap = ((mine > 8) & (theirs > 8)).sum() / ((mine > 8) | (theirs > 8)).sum()
            likeness = np.corrcoef(mine.ravel(), theirs.ravel())[0, 1]
            assert overlap > 0.95 and likeness > 0.8, (overlap, likeness)
        return times, peer_ms

    times, peer_ms = beside_vtk(SKIN_AND_BONE)
    work = f"{name}, {'x'.join(map(str, volume.shape[::-1]))}"
    translucent = f"The viewer's 800x800 frame of translucent skin and bone in {work}"
    versus(translucent, times["frame"], "VTK", peer_ms)
    times, peer_ms = beside_vtk(BONE)
    versus("Its frame of opaque bone", times["frame"], "VTK", peer_ms)
    versus("Its first frame, with preparation", times["first"], "VTK's later frames", peer_ms)
    versus("`render_tissue` alone", times["kernel"], "VTK", peer_ms)
    versus("`render_tissue` with a ray for every pixel", times["every ray"], "VTK", peer_ms)
    moving = ours("turning", nifti)
    for action in ("turning", "moving the ramp"):
        side = moving[f"{action} blocks"]
        look = "sharp" if side == 1 else f"in blocks of {side:.0f} pixels"
        wanted = rate if action == "turning" else 30
        work = f"Its 1280x800 frame while {action}, {look}"
        versus(work, moving[action], f"{wanted} frames a second", 1000 / wanted)
    versus("From letting go to its sharp frame", moving["sharp"], "VTK at 800x800", peer_ms)


def rendering(scan: Path | None = None) -> None:
    """On a CT in Hounsfield units, and on the same enlarged to 512x512x400."""
    if scan is None:
        output(VIEWER, "--out", inputs.DATA / "phantom.nii")
    image = sitk.DICOMOrient(
        sitk.ReadImage(scan or inputs.DATA / "phantom.nii", sitk.sitkInt16), "LPI"
    )
    name = f"`{scan.name}`" if scan else "the phantom"
    shade(name, sitk.GetArrayFromImage(image), list(image.GetSpacing()), 60)
    size = (512, 512, 400)
    spacing = [
        mm * (old - 1) / new
        for mm, old, new in zip(image.GetSpacing(), image.GetSize(), size, strict=True)
    ]
    larger = sitk.Resample(
        image,
        size,
        sitk.Transform(),
        sitk.sitkLinear,
        image.GetOrigin(),
        spacing,
        image.GetDirection(),
    )
    shade("the same enlarged", sitk.GetArrayFromImage(larger), spacing, 30)


def conversion(series: Path | None = None) -> None:
    folder = series or inputs.dicom(28)
    for extension, zipping in ((".nii", "n"), (".nii.gz", "i")):
        mine, theirs = (inputs.DATA / f"{name}-{zipping}{extension}" for name in ("ours", "peer"))
        flags = ["-z", zipping, "-b", "n", "-w", 1, "-f", f"peer-{zipping}", "-o", inputs.DATA]
        our_ms, peer_ms = race(
            partial(
                subprocess.check_call, [VIEWER, folder, "--out", mine], stderr=subprocess.DEVNULL
            ),
            partial(output, program("dcm2niix"), *flags, folder),
        )
        a, b = (nibabel.as_closest_canonical(nibabel.load(path)) for path in (mine, theirs))
        assert np.array_equal(a.get_fdata(), b.get_fdata()) and np.allclose(
            a.affine, b.affine, atol=0.01
        )
        size = f"{mine.stat().st_size / theirs.stat().st_size:.2f} of the size"
        work = f"`{folder.name}` to `{extension}`, {size}"
        versus(work, our_ms, f"`dcm2niix -z {zipping}`", peer_ms)


def statistics() -> None:
    measure = sitk.LabelStatisticsImageFilter()
    measure.UseHistogramsOff()
    tabulate = partial(output, VIEWER, CH2, "--overlay", AAL, "--stats")
    our_ms, peer_ms = in_turns(
        tabulate, lambda: measure.Execute(sitk.ReadImage(CH2), sitk.ReadImage(AAL))
    )
    lines = list(csv.DictReader(tabulate().splitlines()))
    assert len(lines) == measure.GetNumberOfLabels() - 1
    for line in lines:
        label = int(line["label"])
        theirs = measure.GetCount(label), measure.GetMean(label), measure.GetSigma(label)
        assert np.allclose([float(line[name]) for name in ("voxels", "mean", "sd")], theirs, 1e-6)
    versus("Statistics of `ch2` in `aal`, with loading", our_ms, "SimpleITK", peer_ms)


def subjects() -> list[Path]:
    def write_mask(path: Path) -> None:
        brain = nibabel.load(TEMPLATES / "ch2bet.nii.gz")
        nibabel.Nifti1Image((brain.get_fdata() > 0).astype(np.uint8), brain.affine).to_filename(
            path
        )

    def write_subjects(root: Path) -> None:
        for number in range(100):
            (root / f"sub-{number:03}").mkdir(parents=True)
            shutil.copy(CH2, root / f"sub-{number:03}/t1.nii.gz")
            shutil.copy(inputs.made("mask.nii.gz", write_mask), root / f"sub-{number:03}")

    return sorted(inputs.made("cohort", write_subjects).glob("*/t1.nii.gz"))


def cohort() -> None:
    scans = subjects()
    page, peak = inputs.DATA / "qc.html", inputs.DATA / "peak"
    for count in (10, 100):
        start = time.perf_counter()
        for scan in scans[:count]:
            output(
                program("niimath"),
                scan,
                "-bitmap",
                scan.with_name("mask.nii.gz"),
                "-a",
                "-s",
                2,
                PEERS_PICTURE,
            )
        peer_ms = 1000 * (time.perf_counter() - start)
        flags = [
            "--overlay",
            "{dir}/mask.nii.gz",
            "--size",
            "{}x{}".format(*Image.open(PEERS_PICTURE).size),
        ]
        measured = ["/usr/bin/time", "--format", "%M", "--output", peak, VIEWER, *scans[:count]]
        write = partial(output, *measured, *flags, "--out", page)
        with one_core():
            alone = median_ms(write, 1)
        our_ms = Timed(median_ms(write, 3), alone)
        pictures = re.findall('base64,([^"]*)', page.read_text())
        assert len(pictures) == count
        assert_alike(io.BytesIO(base64.b64decode(pictures[-1])), PEERS_PICTURE)
        work = f"A page of {count} scans with masks, in {int(peak.read_text()) // 1024} MB"
        versus(work, our_ms, "a loop of niimath", peer_ms)


def png() -> None:
    for work, words in (
        ("a scan", [CH2, "--planes", "--size", "1280x800"]),
        ("a fractal", ["kimchee", "--level", 9, "--size", "1280x800"]),
        ("a sheet", ["wordsearch", "--size", "1200x1600"]),
    ):
        our_ms = timed("png", "png", PICTURE, *words)
        picture = Image.open(PICTURE)
        assert picture.tobytes() == Path(f"{PICTURE}.rgb").read_bytes()
        theirs = io.BytesIO()
        picture.save(theirs, "png")
        size = PICTURE.stat().st_size / theirs.tell()
        peer_ms = median_ms(partial(picture.save, io.BytesIO(), "png"))
        versus(f"PNG of {work}, {size:.2f} of the size", our_ms, "Pillow", peer_ms)


def idle() -> None:
    share = on_a_display("idle.py", VIEWER)
    row("An idle window", f"{float(share):.1%} of a core", "", "")
