//! Tells what a file is from its first bytes, and calls its loader.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::progress::Progress;
use super::{Scan, csv, nifti, phantom};
use crate::failure::{Failure, printable};
use crate::file_name::{extension, name_of};

/// What the user said about the file.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub shape: Option<[usize; 3]>,
    pub series: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Csv,
    Nifti,
    Gzip,
    Dicom,
}

/// The first bytes of formats that people may bring, and their names.
const UNSUPPORTED: [(&[u8], &str); 9] = [
    (b"NRRD", "NRRD"),
    (b"ObjectType", "MetaImage"),
    (b"\x93NUMPY", "NumPy's .npy"),
    (b"\x89HDF", "HDF5 or MINC"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"II*\0", "TIFF"),
    (b"MM\0*", "TIFF"),
    (b"PK\x03\x04", "a ZIP archive or a spreadsheet"),
];

/// Loads the file or folder, or makes the phantom if there is none.
pub fn load(path: Option<&Path>, hints: Hints) -> Result<Scan, Failure> {
    let format = path
        .map(|path| recognise(path).map_err(|cause| Failure::in_file(path, cause)))
        .transpose()?;
    if hints.shape.is_some() && format != Some(Format::Csv) {
        return Err(Failure::Usage("--shape is only for CSV files".into()));
    }
    if hints.series.is_some() && format != Some(Format::Dicom) {
        return Err(Failure::Usage("--series is only for DICOM".into()));
    }
    let Some((path, format)) = path.zip(format) else { return Ok(phantom::scan()) };
    let name = name_of(path);
    let mut scan = Progress::watch(&printable(&name), |progress| match format {
        Format::Csv => csv::load(path, hints.shape),
        Format::Nifti => nifti::load(path, progress).map_err(|cause| Failure::in_file(path, cause)),
        #[cfg(feature = "scans")]
        Format::Gzip => {
            nifti::load_compressed(path, progress).map_err(|cause| Failure::in_file(path, cause))
        }
        #[cfg(feature = "scans")]
        Format::Dicom => super::dicom::load(path, hints.series, progress),
        #[cfg(not(feature = "scans"))]
        Format::Gzip | Format::Dicom => Err(Failure::in_file(
            path,
            "DICOM and .nii.gz need the scans feature; build it in with: cargo build --release --features scans",
        )),
    })?;
    scan.name = name;
    scan.sources.push(path.to_owned());
    Ok(scan)
}

fn recognise(path: &Path) -> Result<Format, String> {
    let kind = fs::metadata(path)
        .map_err(|error| format!("{error}; check the name, or see viewer --help"))?;
    if kind.is_dir() {
        return Ok(Format::Dicom);
    }
    if !kind.is_file() {
        return Err("is not a regular file; save it as one first".into());
    }
    let mut head = Vec::new();
    File::open(path)
        .and_then(|file| file.take(1024).read_to_end(&mut head))
        .map_err(|error| error.to_string())?;
    let supported = "convert it to NIfTI, DICOM or CSV";
    // DICOM comes first, because its preamble may hold another format's header.
    if dicom_start(&head).is_some() {
        Ok(Format::Dicom)
    } else if head.starts_with(b"\x1f\x8b") {
        Ok(Format::Gzip)
    } else if nifti::starts_header(&head) || extension(path) == "img" {
        Ok(Format::Nifti)
    } else if let Some((_, name)) = UNSUPPORTED.iter().find(|(magic, _)| head.starts_with(magic)) {
        Err(format!("is {name}, which is not supported; {supported}"))
    } else if let name @ ("nii" | "dcm" | "gz") = extension(path).as_str() {
        Err(format!(
            "is damaged: it does not start as a .{name} file does; copy or export it again"
        ))
    } else if head.contains(&0) {
        Err(format!("is neither a known scan format nor UTF-8 text; {supported} in UTF-8"))
    } else {
        Ok(Format::Csv)
    }
}

/// Where the first element of a DICOM file is. Old files have no preamble, and start with one from
/// group 2 or 8.
pub(super) fn dicom_start(head: &[u8]) -> Option<usize> {
    match head {
        _ if head.get(128..132) == Some(b"DICM") => Some(132),
        [2 | 8, 0, 0..=0x20, 0, ..] => Some(0),
        _ => None,
    }
}
