"""Counts the planted faults that `--qc` finds in cohorts of real heads, and its false alarms.

    python scripts/check_quality.py target/release/viewer --voxel 2 --seed 100

It makes a pool of heads from Debian's mricron-data, which differ in size, shape, pose, brightness,
shading and noise. Each cohort is 30 of them, with one of each fault. A fault is found if its scan
has a concern, and named if a sentence gives its cause. A healthy cohort goes with each.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import nibabel as nib
import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage
from scipy.spatial.transform import Rotation

Array = NDArray[np.float32]
Random = np.random.Generator

TEMPLATES = Path("/usr/share/mricron/templates")
FIELD_MM = np.array([216, 256, 208])
COHORT, HEALTHY_IN_POOL, VERSIONS_OF_A_FAULT = 30, 40, 3
AIR_HU = -1000

# Each fault, and some words of the sentence that names it.
WORDS = {
    "noise": "is noisy",
    "ghost": "ghosts or ringing",
    "ringing": "ghosts or ringing",
    "bias": "bias field",
    "wrap": "wraps around",
    "cut": "cuts off",
    "stripping": "stripped",
    "contrast": "another contrast",
    "axes": "axes",
    "mask_size": "for this head",
    "mask_part": "part of the mask",
    "mask_other": "another subject's",
}
# A stripped scan has no air to show these in, and a CT has none of them.
LACKS = {
    "whole": set(),
    "stripped": {"ghost", "ringing", "wrap"},
    "ct": {"ghost", "ringing", "wrap", "bias", "contrast"},
}


@dataclass
class Head:
    """Values above the air's, in RAS order. `middle` is the voxel at the field's middle."""

    image: Array
    brain: Array
    spacing: Array
    middle: Array


def read_head(path: Path | None, kind: str, voxel: float) -> Head:
    def read(path: Path) -> tuple[Array, Array]:
        image = nib.as_closest_canonical(nib.Nifti1Image.from_filename(path))
        return image.get_fdata(dtype=np.float32), np.array(image.header.get_zooms())

    image, spacing = read(path or TEMPLATES / "ch2.nii.gz")
    if kind == "ct":
        parts, _ = ndimage.label(ndimage.binary_erosion((image > -20) & (image < 90), iterations=4))
        brain = parts == np.bincount(parts[parts > 0]).argmax()
        brain, image = ndimage.binary_dilation(brain, iterations=4), image - AIR_HU
    else:
        brain = read(path or TEMPLATES / "ch2bet.nii.gz")[0] > 0
    brain = ndimage.binary_fill_holes(brain)
    middle = np.array(ndimage.center_of_mass(brain)) + np.array([0, 8, -4]) / spacing
    # A border of air on every side but the neck's, which goes on.
    border = ((1, 1), (1, 1), (0, 1))
    image = np.pad(ndimage.gaussian_filter(image, 0.35 * voxel / spacing), border)
    brain = np.pad(brain, border).astype(np.float32)
    brain[..., 0] = 0
    return Head(image, brain, spacing, middle + [1, 1, 0])


def posed(head: Head, voxel: float, rng: Random) -> tuple[Array, Array]:
    """Another subject: the head in another size, shape and pose, and its brain's mask."""
    shape = np.round(FIELD_MM / voxel).astype(int)
    turn = Rotation.from_euler("xyz", rng.normal(0, [6, 3, 3]), degrees=True).as_matrix()
    size = np.exp(np.clip(rng.normal(-0.02, 0.04), -0.1, 0.06) + rng.normal(0, 0.02, 3))
    matrix = (turn * voxel) / (size * head.spacing)[:, None]
    offset = head.middle + rng.normal(0, 3, 3) / head.spacing - matrix @ (shape / 2)
    image, brain = (
        ndimage.affine_transform(volume, matrix, offset, tuple(shape), order=1, mode="nearest")
        for volume in (head.image, head.brain)
    )
    return image, (brain > 0.5).astype(np.float32)


def shading(shape: tuple[int, ...], strength: float, rng: Random) -> Array:
    """A smooth gain, whose logarithm changes by `strength` over 100 mm in some direction."""
    direction = rng.normal(size=3)
    slopes = strength * direction / np.linalg.norm(direction) * FIELD_MM / 100
    x, y, z = np.ix_(*(np.linspace(-s / 2, s / 2, n) for s, n in zip(slopes, shape, strict=True)))
    return np.asarray(np.exp(x + y + z), np.float32)


def moved(image: Array, voxel: float, rng: Random) -> Array:
    """As if the head nodded while some of the lines of k-space were taken, which makes it ring."""
    axis = int(rng.integers(2))
    lines = np.abs(fft.fftfreq(image.shape[axis], voxel))
    is_late = (lines > 0.015) & (rng.random(len(lines)) < 0.4)
    other = np.roll(image, round(rng.uniform(6, 10) / voxel), axis)
    is_late = is_late.reshape([-1 if each == axis else 1 for each in range(3)])
    spectrum = np.where(is_late, fft.fft(other, axis=axis), fft.fft(image, axis=axis))
    return np.asarray(np.abs(fft.ifft(spectrum, axis=axis)), np.float32)


def pushed_out(volumes: list[Array], wraps: bool, voxel: float, rng: Random) -> list[Array]:
    """The field misses 20 to 35 mm of the brain on one side, which may come in at the other."""
    axis, way = [(0, 1), (0, -1), (1, 1), (1, -1), (2, 1)][rng.integers(4 if wraps else 5)]
    reached = np.nonzero(volumes[1])[axis]
    room = volumes[1].shape[axis] - reached.max() if way > 0 else reached.min()
    shift = np.eye(3)[axis] * way * round(room + rng.uniform(20, 35) / voxel)
    mode = "grid-wrap" if wraps else "nearest"
    return [ndimage.shift(volume, shift, order=0, mode=mode) for volume in volumes]


def spoiled_mask(mask: Array, fault: str, head: Head, voxel: float, rng: Random) -> Array:
    if fault == "mask_other":
        return posed(head, voxel, rng)[1]
    if fault == "mask_size":
        change = ndimage.binary_dilation if rng.random() < 0.5 else ndimage.binary_erosion
        return np.asarray(change(mask, iterations=round(rng.uniform(7, 10) / voxel)), np.float32)
    if fault == "mask_part":
        voxels = np.argwhere(mask)
        along = voxels @ rng.normal(size=3)
        mask = mask.copy()
        mask[tuple(voxels[along < np.quantile(along, rng.uniform(0.15, 0.5))].T)] = 0
    return mask


def subject(head: Head, kind: str, fault: str, voxel: float, rng: Random) -> list[Array]:
    """A scan and its mask."""
    image, mask = posed(head, voxel, rng)
    level = float(np.median(image[mask > 0]))
    if fault == "contrast":
        # As in T2: fluid is bright, and white matter is dark.
        inverse = np.clip(2.2 * level - 1.3 * image, 0.3 * level, None)
        image = np.where(ndimage.binary_dilation(mask), inverse, 0.7 * image)
    if fault == "ghost":
        axis = int(rng.integers(2))
        image = image + rng.uniform(0.1, 0.2) * np.roll(image, image.shape[axis] // 2, axis)
    if fault == "ringing":
        image = moved(image, voxel, rng)
    if fault in ("wrap", "cut"):
        image, mask = pushed_out([image, mask], fault == "wrap", voxel, rng)

    def noise(sigma: float) -> Array:
        times = rng.uniform(4, 6) if fault == "noise" else np.exp(rng.normal(0, 0.2))
        return sigma * times * rng.standard_normal((2, *image.shape), dtype=np.float32)

    if kind == "ct":
        image = np.maximum(image + noise(8)[0] + rng.normal(0, 3), -24)
    else:
        strength = rng.uniform(0.4, 0.7) if fault == "bias" else rng.uniform(0, 0.08)
        real, imaginary = noise(0.03 * level)
        image = np.hypot(image * shading(image.shape, strength, rng) + real, imaginary)
        image *= 400 / level * np.exp(rng.normal(0, 0.15))
    if (kind == "stripped") != (fault == "stripping"):
        image = image * mask
    mask = spoiled_mask(mask, fault, head, voxel, rng)
    if fault == "axes":
        order = [(1, 0, 2), (0, 2, 1), (2, 1, 0), (1, 2, 0)][rng.integers(4)]
        image, mask = image.transpose(order), mask.transpose(order)
    return [image + (AIR_HU if kind == "ct" else 0), mask]


def make_pool(folder: Path, faults: list[str], options: argparse.Namespace) -> None:
    head = read_head(options.head, options.kind, options.voxel)
    rng, affine = np.random.default_rng(options.seed), np.diag([options.voxel] * 3 + [1])
    names = [("healthy", number) for number in range(HEALTHY_IN_POOL)]
    names += [(fault, number) for fault in faults for number in range(VERSIONS_OF_A_FAULT)]
    folder.mkdir(parents=True, exist_ok=True)
    for fault, number in names:
        image, mask = subject(head, options.kind, fault, options.voxel, rng)
        for suffix, volume in (("", image.round().astype("i2")), ("_mask", mask.astype("u1"))):
            nib.save(nib.Nifti1Image(volume, affine), folder / f"{fault}-{number}{suffix}.nii")


def concerns(viewer: Path, folder: Path, names: list[str]) -> list[tuple[str, str]]:
    """Each scan's fault, and what was said of it."""
    scans = [f"{name}.nii" for name in names]
    words = [str(viewer.resolve()), *scans, "--overlay", "{stem}_mask.nii", "--qc", "--json"]
    printed = subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True).stdout
    rows = map(json.loads, printed.splitlines())
    return [(row["file"].split("-")[0], " ".join(row["concerns"])) for row in rows]


def check(folder: Path, faults: list[str], options: argparse.Namespace) -> bool:
    rng = np.random.default_rng(options.seed)
    totals: Counter[str] = Counter()

    def healthy(count: int) -> list[str]:
        return [f"healthy-{number}" for number in rng.choice(HEALTHY_IN_POOL, count, replace=False)]

    for _ in range(options.cohorts):
        planted = [f"{fault}-{rng.integers(VERSIONS_OF_A_FAULT)}" for fault in faults]
        rows = concerns(options.viewer, folder, planted + healthy(COHORT - len(faults)))
        found = sum(fault != "healthy" and bool(said) for fault, said in rows)
        alarms = sum(fault == "healthy" and bool(said) for fault, said in rows)
        passes = found >= len(faults) - 2 and alarms <= 1
        totals.update(found=found, alarms=alarms, passed=int(passes))
        calm = concerns(options.viewer, folder, healthy(COHORT))
        totals.update(healthy_alarms=sum(bool(said) for _, said in calm))
        for fault, said in rows + calm:
            is_right = not said if fault == "healthy" else WORDS[fault] in said
            totals.update(named=is_right and fault != "healthy")
            if not is_right:
                print(f"  {fault}: {said or 'no concern'}")
    print(
        f"{folder.name}: {totals['passed']} of {options.cohorts} cohorts pass. "
        f"Of {len(faults) * options.cohorts} faults, {totals['found']} are found and "
        f"{totals['named']} named, with {totals['alarms']} false alarms, "
        f"and {totals['healthy_alarms']} in as many healthy cohorts."
    )
    return bool(totals["passed"] == options.cohorts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("viewer", type=Path)
    parser.add_argument("--kind", choices=LACKS, default="whole")
    parser.add_argument("--head", type=Path, help="a CT, or a stripped brain in place of ch2's")
    parser.add_argument("--voxel", type=float, default=3.0, help="in millimetres")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cohorts", type=int, default=5)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the pools")
    options = parser.parse_args()
    if options.kind == "ct" and not options.head:
        parser.error("mricron-data has no CT, so give one as --head")
    faults = [fault for fault in WORDS if fault not in LACKS[options.kind]]
    if options.kind == "stripped" and options.head:
        faults.remove("stripping")
    source = options.head.name.split(".")[0] if options.head else "ch2"
    with tempfile.TemporaryDirectory() as scratch:
        name = f"{source}_{options.kind}_{options.voxel:g}mm_seed{options.seed}"
        folder = (options.cache or Path(scratch)) / name
        if not folder.exists():
            draft = folder.with_name(f"{name}_draft")
            make_pool(draft, faults, options)
            draft.rename(folder)
        return 0 if check(folder, faults, options) else 1


if __name__ == "__main__":
    sys.exit(main())
