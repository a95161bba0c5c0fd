//! What a search for large files gives back.

use std::io;
use std::path::PathBuf;

/// What [`find_largest_files`](crate::find_largest_files) found.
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
