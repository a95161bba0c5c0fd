//! The largest files under a folder.

mod fork_join;
mod search;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fs, io};

use fork_join::Cores;
use search::Search;

/// The largest file in `folder` or anywhere below it, by the statement's recursion alone.
///
/// [`find_largest_file`] gives the same file sooner, and goes on past what it cannot read.
///
/// # Errors
/// If any folder or file cannot be read.
pub fn plain_largest_file(folder: impl AsRef<Path>) -> io::Result<Option<SizedFile>> {
    let mut candidates = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, metadata) = (entry.path(), entry.metadata()?);
        if metadata.is_file() {
            candidates.push(SizedFile { path, bytes: metadata.len() });
        } else if metadata.is_dir() {
            candidates.extend(plain_largest_file(path)?);
        }
    }
    Ok(candidates.into_iter().min_by_key(|file| (Reverse(file.bytes), file.path.clone())))
}

/// The largest file in `folder` or anywhere below it, or `None` if there are no files.
///
/// It recurses as [`plain_largest_file`] does, and forks onto a core whenever one is idle. It is
/// the first result of [`find_largest_files`], which has the rules.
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
    Cores::share(|cores| Search { count, skip: &skip, cores }.largest_in(folder)).map_err(named)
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
