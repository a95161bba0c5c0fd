//! The largest files under a folder.

mod search;
mod thread_pool;

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The largest file in `folder` or anywhere below it, or `None` if there are no files.
///
/// It is the first result of [`find_largest_files`], which has the rules, and which also tells
/// what could not be read.
///
/// The plain solution is below. This function recurses in the same way, and hands subfolders to
/// other threads whenever a core is free.
///
/// ```
/// use std::{fs, io, path::Path, path::PathBuf};
///
/// fn largest(path: &Path) -> io::Result<Option<(u64, PathBuf)>> {
///     if path.is_file() {
///         return Ok(Some((path.metadata()?.len(), path.to_owned())));
///     }
///     let mut best = None;
///     for entry in fs::read_dir(path)? {
///         best = best.max(largest(&entry?.path())?);
///     }
///     Ok(best)
/// }
///
/// let plain = largest("src".as_ref())?.map(|(_, path)| path);
/// assert_eq!(hw10_recursion::find_largest_file("src")?, plain);
/// # Ok::<(), io::Error>(())
/// ```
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
    find_largest_files_skipping(folder, count, |_| false)
}

/// [`find_largest_files`], leaving out each subfolder for whose path `skip` is true.
///
/// ```
/// let found = hw10_recursion::find_largest_files_skipping(".", 10, |path| path.ends_with(".git"))?;
/// assert!(found.files.iter().all(|file| !file.path.starts_with("./.git")));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If `folder` is missing, unreadable or not a folder.
pub fn find_largest_files_skipping(
    folder: impl AsRef<Path>,
    count: usize,
    skip: impl Fn(&Path) -> bool + Sync,
) -> io::Result<LargestFiles> {
    let folder = folder.as_ref();
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", folder.display()));
    fs::read_dir(folder).map_err(named)?;
    search::run(folder, count, &skip).map_err(named)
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
