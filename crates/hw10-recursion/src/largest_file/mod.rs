//! findLargestFile, of Homework 10.
//!
//! Find the largest file in a folder or in any folder below it, by recursion, and give its path.
//! A tree may be huge, so do not gather all its files in a list, and measure each only once.

mod fork_join;
mod found;
mod search;

use std::path::{Path, PathBuf};
use std::{fs, io};

use fork_join::Cores;
pub use found::{LargestFiles, SizedFile, Unreadable};
use search::Search;

/// The largest file in `folder` or anywhere below it, by the statement's recursion alone.
///
/// ```
/// # std::env::set_current_dir("../../fixtures")?;
/// let largest = hw10_recursion::plain_largest_file("sampleFiles/folderA")?.unwrap();
/// assert!(largest.path.ends_with("folderA/folderC/giftwrap.txt"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// [`find_largest_file`] gives the same file sooner.
///
/// # Errors
/// If any folder or file cannot be read. The message names it.
pub fn plain_largest_file(folder: impl AsRef<Path>) -> io::Result<Option<SizedFile>> {
    let folder = folder.as_ref();
    let mut largest = None;
    for entry in fs::read_dir(folder).map_err(naming(folder))? {
        let path = entry.map_err(naming(folder))?.path();
        let metadata = fs::symlink_metadata(&path).map_err(naming(&path))?;
        if metadata.is_file() {
            largest = larger(largest, Some(SizedFile { path, bytes: metadata.len() }));
        } else if metadata.is_dir() {
            largest = larger(largest, plain_largest_file(path)?);
        }
    }
    Ok(largest)
}

/// Any file beats no file, and a tie goes to the first path in sort order.
fn larger(a: Option<SizedFile>, b: Option<SizedFile>) -> Option<SizedFile> {
    match (a, b) {
        (Some(a), Some(b)) => {
            let a_wins = a.bytes > b.bytes || (a.bytes == b.bytes && a.path < b.path);
            Some(if a_wins { a } else { b })
        }
        (file, None) | (None, file) => file,
    }
}

/// Puts `path` in an error's message, which the system leaves out.
fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// The largest file in `folder` or anywhere below it, or `None` if there are no files.
///
/// It recurses as [`plain_largest_file`] does, and forks onto a core whenever one is idle.
/// [`find_largest_files`] has the rules for what counts.
///
/// # Errors
/// If `folder` is missing or not a folder, or if it or anything below it cannot be read, as the
/// largest file might be there. The message names it. [`find_largest_files`] goes on instead.
pub fn find_largest_file(folder: impl AsRef<Path>) -> io::Result<Option<PathBuf>> {
    let LargestFiles { mut files, unreadable } = find_largest_files(folder, 1)?;
    match unreadable.into_iter().next() {
        Some(Unreadable { path, error }) => Err(naming(&path)(error)),
        None => Ok(files.pop().map(|file| file.path)),
    }
}

/// The `count` largest files in `folder` or anywhere below it, found on every core.
///
/// Regular files count, hidden ones too, by their apparent size. Links are not followed, except
/// `folder` itself. Paths start with `folder` as it was given, and ties go to the first in sort
/// order. A file that vanishes during the search is passed over, and what cannot be read is listed
/// in [`unreadable`](LargestFiles::unreadable).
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
    fs::read_dir(folder).map_err(naming(folder))?;
    Cores::share(|cores| Search { count, skip: &skip, cores }.largest_in(folder))
        .map_err(naming(folder))
}
