"""The benchmark's seeded inputs. Each is written once, under target/bench/data."""

import random
from collections.abc import Callable
from pathlib import Path

import nibabel
import numpy as np
import pydicom
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "target/bench/data"


def made(name: str, write: Callable[[Path], object]) -> Path:
    path, draft = DATA / name, DATA / f"draft-{name}"
    if not path.exists():
        write(draft)
        draft.rename(path)
    return path


def head(side: int, slices: int) -> NDArray[np.int16]:
    """The phantom, enlarged, with a scanner's noise so that it compresses as a scan does."""
    lines = np.loadtxt(ROOT / "fixtures/head_phantom_50_50_50.csv", np.int16, delimiter=",")
    picks = (np.arange(count) * 50 // count for count in (slices, side, side))
    volume = lines.reshape(50, 50, 50)[np.ix_(*picks)]
    volume += np.random.default_rng(1).integers(-20, 21, volume.shape, np.int16)
    return volume


def nifti(side: int, slices: int, extension: str) -> Path:
    def write(path: Path) -> None:
        nibabel.Nifti1Image(head(side, slices)[::-1, ::-1, ::-1].T, np.eye(4)).to_filename(path)

    # Asked for a.nii.gz, SimpleITK reads a.nii if that is there, so the two never share a stem.
    return made(f"head{side}x{slices}{extension.replace('.', '-')}{extension}", write)


def csv(side: int, slices: int) -> Path:
    def write(path: Path) -> None:
        np.savetxt(path, head(side, slices).reshape(-1, side), "%d", ",")

    return made(f"head{side}x{slices}.csv", write)


def dicom(slices: int) -> Path:
    def write(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for index, image in enumerate(head(512, slices)):
            file = pydicom.Dataset()
            file.SOPClassUID, file.Modality = pydicom.uid.CTImageStorage, "CT"
            file.SeriesInstanceUID, file.InstanceNumber = "2.25.1", index
            file.ImagePositionPatient, file.PixelSpacing = [0, 0, -index], [0.5, 0.5]
            file.ImageOrientationPatient = [1, 0, 0, 0, 1, 0]
            file.set_pixel_data(image, "MONOCHROME2", 16)
            file.save_as(folder / f"{index}.dcm", enforce_file_format=True)

    return made(f"series{slices}", write)


def tree(files: int, folders: int) -> Path:
    """Sparse files, spread evenly over two levels of folders."""

    def write(root: Path) -> None:
        sizes = random.Random(1).sample(range(1 << 24), files)
        for number, size in enumerate(sizes):
            folder = root / str(number % folders // 100) / str(number % folders % 100)
            if number < folders:
                folder.mkdir(parents=True, exist_ok=True)
            with (folder / str(number)).open("wb") as file:
                file.truncate(size)

    return made(f"tree{files}in{folders}", write)


def word_lists(lists: int, length: int) -> Path:
    """One list a line, of 4 to 10 letters a word, from Debian's wamerican."""

    def write(path: Path) -> None:
        words = Path("/usr/share/dict/words").read_text().split()
        plain = [
            w for w in words if 4 <= len(w) <= 10 and w.isascii() and w.isalpha() and w.islower()
        ]
        samples = (random.Random(seed).sample(plain, length) for seed in range(lists))
        path.write_text("".join(",".join(sample) + "\n" for sample in samples))

    return made(f"words{lists}x{length}.txt", write)
