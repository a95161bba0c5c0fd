//! The largest files under a folder.

mod crew;
mod search;

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The largest file in `folder` or anywhere below it, or `None` if there are no files.
///
/// It is the first result of [`find_largest_files`], which has the rules, and which also tells
/// what could not be read.
///
/// # Errors
/// If `folder` is missing, unreadable or not a folder.
pub fn find_largest_file(folder: impl AsRef<Path>) -> io::Result<Option<PathBuf>> {
    Ok(find_largest_files(folder, 1)?.files.pop().map(|file| file.path))
}

/// The `count` largest files in `folder` or anywhere below it, found on every core.
///
/// Regular files count, hidden ones too, by their apparent size. Links are not followed, except
/// `folder` itself. Paths start with `folder` as it was given, and ties go to the first in sort
/// order. A file that vanishes during the search is passed over.
///
/// # Errors
/// If `folder` is missing, unreadable or not a folder.
pub fn find_largest_files(folder: impl AsRef<Path>, count: usize) -> io::Result<LargestFiles> {
    let folder = folder.as_ref();
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", folder.display()));
    fs::read_dir(folder).map_err(named)?;
    search::run(folder, count).map_err(named)
}

/// What [`find_largest_files`] found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct LargestFiles {
    /// The files, largest first.
    pub files: Vec<SizedFile>,
    /// What could not be searched, in sort order. Larger files may be in there.
    pub unreadable: Vec<Unreadable>,
}

/// A file and its size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizedFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its apparent size.
    pub bytes: u64,
}

/// A folder that could not be listed, or a file that could not be measured.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unreadable {
    /// Where it is.
    pub path: PathBuf,
    /// Why: usually no permission, or a path that is too long for the system.
    pub error: io::Error,
}
