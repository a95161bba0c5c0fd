//! The parts of a path that readers, scenes and exports all go by.

use std::path::{Path, PathBuf};

use crate::scan::{Error, ErrorKind, Fault};

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The path without a final `.gz`.
pub fn unzipped(path: &Path) -> PathBuf {
    if extension(path) == "gz" { path.with_extension("") } else { path.to_owned() }
}

/// The path without its extension, where `.nii.gz` counts as one. A folder's name is kept whole.
pub fn without_extensions(path: &Path) -> PathBuf {
    if path.is_dir() { path.components().collect() } else { unzipped(path).with_extension("") }
}

/// Refuses to write `path` if it is one of `sources`, under any name.
pub fn check_is_no_input<'a>(
    path: &Path,
    sources: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Error> {
    let Ok(target) = path.canonicalize() else { return Ok(()) };
    if sources.into_iter().any(|source| source.canonicalize().is_ok_and(|real| real == target)) {
        let cause = "is the input, which is never written over";
        return Err(Fault::new(ErrorKind::OverwritesInput, cause).in_file(path));
    }
    Ok(())
}

/// The error for a file that could not be written, or else the one that its contents met.
pub fn unwritable(path: &Path, error: std::io::Error) -> Error {
    error.downcast().unwrap_or_else(|error| {
        let cause = format!("cannot write it: {error}");
        Fault::new(ErrorKind::Io(error.kind()), cause).in_file(path)
    })
}
