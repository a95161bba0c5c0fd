"""Runs ours and the peers on the same work, checks that they agree, and prints Markdown tables."""

import argparse
import statistics
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cohorts
import computing
import imaging
import inputs
import measuring
import numpy as np
import outlining
import papers
import planes
import regions
import series
import SimpleITK as sitk
import studies
from measuring import (
    BENCH,
    DISKUS,
    LARGEST,
    VIEWER,
    command_row,
    frame_rows,
    in_turns,
    median_ms,
    ms,
    one_core,
    ours,
    output,
    peak_megabytes,
    race,
    row,
    versus,
)

# Grey levels, in the mean of any channel over any square of 4 by 4 pixels. The two sides smooth the
# sun's thinnest rays differently, by up to 15.3. Without its smallest discs it differs by 19.9.
PICTURES_DIFFER = 17.5


def mip() -> None:
    for name, kind in (("i16", np.int16), ("u8", np.uint8), ("f32", np.float32)):
        volume = inputs.head(512, 512).astype(kind)
        raw = inputs.made(f"cube.{name}", volume.tofile)
        times = ours("mip", name, raw)
        with one_core():
            alone = ours("mip", name, raw)
        for axis in "012":
            project = partial(np.max, volume, 2 - int(axis))
            assert np.array_equal(np.fromfile(f"{raw}.{axis}", kind), project().ravel())
            numpy_ms, over_reading = median_ms(project), times[axis] / times[f"read {axis}"]
            row(
                f"MIP of 512³ `{name}`, axis {axis}",
                f"{ms(times[axis])}, {over_reading:.2f} of only reading it",
                f"NumPy, {ms(numpy_ms)}",
                f"{numpy_ms / times[axis]:.2f}x; one thread {numpy_ms / alone[axis]:.2f}x",
            )


def frames() -> None:
    command_row("From start to the phantom's picture", "--out", inputs.DATA / "picture.png")
    frame_rows("1280x800 frame, {}", "frames", inputs.nifti(512, 512, ".nii"))
    frame_rows("Spinning MIP of 512³, {} angle", "spin", inputs.nifti(512, 512, ".nii"))


def load(work: str, path: Path) -> None:
    read: Callable[[], Any]
    if path.suffix == ".csv":
        read = partial(np.loadtxt, path, np.int16, delimiter=",")
        peer = "`numpy.loadtxt` as `int16`"
        lines = read()
        volume = lines.reshape(-1, lines.shape[1], lines.shape[1])
    else:
        names = sitk.ImageSeriesReader.GetGDCMSeriesFileNames
        read = (
            (lambda: sitk.ReadImage(names(str(path))))
            if path.is_dir()
            else partial(sitk.ReadImage, path)
        )
        peer = "SimpleITK"
        volume = sitk.GetArrayFromImage(sitk.DICOMOrient(read(), "LPI"))
    image = inputs.DATA / "mean.csv"
    output(VIEWER, path, "--mean", "--axis", 1, "--out", image)
    assert np.allclose(np.loadtxt(image, delimiter=","), volume.mean(1, dtype=float), atol=1e-3)
    our_ms, peer_ms = race(partial(output, VIEWER, path, "--probe"), read, 7)
    versus(work, our_ms, peer, peer_ms)


def loading() -> None:
    load("Loading a 256³ CSV", inputs.csv(256, 256))
    load("Loading a 256³ `.nii.gz`", inputs.nifti(256, 256, ".nii.gz"))
    load("Loading 100 DICOM slices of 512²", inputs.dicom(100))


def drawing() -> None:
    times = ours("drawing")

    assert times["sun spoilt"] > PICTURES_DIFFER, "the check cannot see the smallest discs"
    for scene, work in (("sun", "Sun, level 4, 1000x1000"), ("stars", "1,000 stars")):
        assert times[f"{scene} difference"] < PICTURES_DIFFER, "the pictures differ"
        versus(work, times[f"{scene} ours"], "vello_cpu", times[f"{scene} peer"])
    for scene, value in ours("zoomed").items():
        row(f"`{scene}` at level 30, slowest zoomed frame", ms(value), "", "")


def knight() -> None:
    times = ours("knight")
    row("Knight's tour, n = 8", ms(times["8"]), "", "")
    versus("Knight's tour, n = 4,000", times["4000"], "only filling the board", times["fill"])


def largest() -> None:
    for folders in (10_000, 1):
        root = inputs.tree(200_000, folders)
        find = ["find", str(root), "-type", "f", "-printf", "%s %p\n"]
        _, path = max(
            (int(size), path)
            for size, path in (line.split(" ", 1) for line in output(*find).splitlines())
        )
        assert output(LARGEST, root, "-n", 1).endswith(f" {path}\n")
        commands = (
            [str(LARGEST), str(root), "-n", "1"],
            find,
            [str(DISKUS), "--apparent-size", str(root)],
        )
        our_run, find_run, diskus_run = (
            partial(subprocess.check_call, command, stdout=subprocess.DEVNULL)
            for command in commands
        )
        work = f"Largest of 200,000 files in {folders:,} folder{'s' * (folders > 1)}"
        our_ms, find_ms = race(our_run, find_run)
        versus(work, our_ms, "`find -printf`", find_ms)
        times = in_turns(our_run, diskus_run)
        versus(work, times[0], "diskus", times[1])


def words() -> None:
    lists = inputs.word_lists(25, 100)
    found = ours("words", lists)
    times, sides = ([found[f"{name} {index}"] for index in range(25)] for name in ("time", "side"))
    row("Word search of 100 words, median of 25 lists", ms(statistics.median(times)), "", "")
    row("Word search of 100 words, slowest of 25 lists", ms(max(times)), "", "")
    row(
        "The side of those boards",
        f"at most {max(sides):.0f}",
        "",
        f"{sum(s <= 26 for s in sides)} of 25 within 26",
    )
    sudokus = ("sudoku", "--clues", 28, "--count", 30, "--with-key")
    command_row(
        "30 sudokus of 28 clues with keys, to PDF", *sudokus, "-o", inputs.DATA / "class.pdf"
    )


def cost(*command: object) -> tuple[float, float]:
    """A whole process's milliseconds and peak megabytes."""
    return median_ms(partial(output, *command), 3), peak_megabytes(*command)


def scaling() -> None:
    picture = ("--out", inputs.DATA / "picture.png")
    volume = ("--out", inputs.DATA / "ours.nii")

    def on_head(size: int, *words: object) -> tuple[object, ...]:
        return VIEWER, inputs.nifti(256, 100 * size, ".nii"), *words

    jobs: dict[str, Callable[[int], tuple[object, ...]]] = {
        "CSV of 256x256x100, to a picture": lambda n: (VIEWER, inputs.csv(256, 100 * n), *picture),
        "`.nii` of 512x512x100, to a spun MIP": lambda n: (
            VIEWER,
            inputs.nifti(512, 100 * n, ".nii"),
            "--spin",
            70,
            *picture,
        ),
        "`.nii.gz` of 256x256x100, to a picture": lambda n: (
            VIEWER,
            inputs.nifti(256, 100 * n, ".nii.gz"),
            *picture,
        ),
        "100 DICOM slices, to a picture": lambda n: (VIEWER, inputs.dicom(100 * n), *picture),
        "Kimchee at level 30, a million pixels": lambda n: (
            VIEWER,
            "kimchee",
            "--level",
            30,
            "--size",
            "{0}x{0}".format(round(1000 * n**0.5)),
            *picture,
        ),
        "Word search of 100 words": lambda n: (
            VIEWER,
            "wordsearch",
            inputs.word_lists(1, 100 * n),
            "--out",
            inputs.DATA / "letters.csv",
        ),
        "30 sudokus with keys": lambda n: (
            VIEWER,
            "sudoku",
            "--count",
            30 * n,
            "--with-key",
            "--out",
            inputs.DATA / "class.pdf",
        ),
        "Time course of 66 frames of `.nii.gz`": lambda n: (
            VIEWER,
            series.run_of(66 * n, ".nii.gz"),
            "--timecourse",
        ),
        "Clusters of 256x256x100": lambda n: (
            VIEWER,
            inputs.nifti(256, 100 * n, ".nii.gz"),
            "--threshold",
            300,
            "--clusters",
        ),
        "`--qc` of 10 scans with masks": lambda n: (
            VIEWER,
            *imaging.subjects()[: 10 * n],
            "--overlay",
            "{dir}/mask.nii.gz",
            "--qc",
        ),
        "`--compare` of 10 pairs": lambda n: (
            VIEWER,
            *imaging.subjects()[: 10 * n],
            "--overlay",
            "{dir}/mask.nii.gz",
            "--overlay",
            imaging.AAL,
            "--as",
            "mask",
            "--compare",
        ),
        "A 180 mm PDF figure at 300 dpi, by its pixels": lambda n: (
            VIEWER,
            imaging.CH2,
            "--row",
            "--size",
            "180mm",
            "--dpi",
            round(300 * n**0.5),
            "--out",
            inputs.DATA / "paper.pdf",
        ),
        "`--smooth 6` of 256x256x100": lambda n: on_head(n, "--smooth", 6, *volume),
        "A formula on it": lambda n: on_head(n, "--calc", "sqrt(abs(a)) * 2", *volume),
        "Its bone, dilated by 3 mm": lambda n: on_head(
            n, "--calc", "a > 300", "--dilate", 3, *volume
        ),
        "Its bone, as STL": lambda n: on_head(
            n, "--calc", "a > 300", "--out", inputs.DATA / "a.stl"
        ),
        "Its skin and bone, rendered": lambda n: on_head(
            n, "--render", imaging.SKIN_AND_BONE, *picture
        ),
        "The DVH of 20 structures on 512x512x15": lambda n: studies.dvh_words(15 * n),
        "A carpet of 200 frames": lambda n: studies.carpet_words(200 * n),
        "Largest of 20,000 files": lambda n: (LARGEST, inputs.tree(20_000 * n, 1000 * n)),
        "Knight's tour of 16 million squares": lambda n: (BENCH, "once", "knight", 16_000_000 * n),
        "King's tour check of a million cells": lambda n: (BENCH, "once", "king", 1_000_000 * n),
        "Wildcard search of a million cells": lambda n: (BENCH, "once", "wildcards", 1_000_000 * n),
        "`make_word_search` of 100 words": lambda n: (BENCH, "once", "make", 100 * n),
        "`my_join` of a million items": lambda n: (BENCH, "once", "join", 1_000_000 * n),
        "10,000 stars": lambda n: (BENCH, "once", "stars", 10_000 * n),
    }
    print()
    row("Usual job", "Time", "At ten times the size", "Peak memory", "At ten times the size")
    row(*["---"] * 5)
    for name, command in jobs.items():
        (small_ms, small_mb), (large_ms, large_mb) = cost(*command(1)), cost(*command(10))
        row(
            name,
            ms(small_ms),
            f"{large_ms / small_ms:.1f}x",
            f"{small_mb:.0f} MB",
            f"{large_mb / small_mb:.1f}x",
        )


def main() -> None:
    imaging_parts = (
        imaging.figures,
        planes.oblique,
        papers.clusters,
        papers.paper,
        regions.compare,
        studies.studies,
        regions.segments,
        regions.brush,
        outlining.outlining,
        computing.computing,
        computing.long_series,
        cohorts.ranking,
        cohorts.folder,
        imaging.rendering,
        imaging.conversion,
        imaging.statistics,
        imaging.cohort,
        imaging.png,
        imaging.idle,
    )
    all_parts: tuple[Callable[[], None], ...] = (
        mip,
        frames,
        loading,
        series.series,
        *imaging_parts,
        drawing,
        knight,
        largest,
        words,
        scaling,
    )
    parts = {part.__name__: part for part in all_parts}
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(parts)}; all by default")
    parser.add_argument(
        "--scan",
        action="append",
        type=Path,
        default=[],
        help="also time loading this evenly spaced scan",
    )
    parser.add_argument("--ct", type=Path, help="shade this CT in place of the phantom")
    parser.add_argument("--series", type=Path, help="convert this DICOM folder of one series")
    parser.add_argument("--against", metavar="COMMIT", help="also time frames beside this commit")
    args = parser.parse_args()
    measuring.against = args.against
    parts["rendering"] = partial(imaging.rendering, args.ct)
    parts["conversion"] = partial(imaging.conversion, args.series)
    parts["folder"] = partial(cohorts.folder, args.series)
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no part is called {unknown.pop()}")
    sitk.ProcessObject.SetGlobalWarningDisplay(False)
    inputs.DATA.mkdir(parents=True, exist_ok=True)
    print("| Work | Ours | Peer | Speed-up |\n|---|---|---|---|")
    for path in args.scan:
        load(f"Loading `{path.name}`", path)
    for name in args.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
