//! What tells one scan from another, however its path is spelled.

use std::path::{Path, PathBuf};

use crate::scan::Scan;

/// A scan's real path, and its series. The phantom has neither.
pub type Identity = (Option<PathBuf>, Option<usize>);

pub fn identity(path: Option<&Path>, series: Option<usize>) -> Identity {
    (path.map(|path| path.canonicalize().unwrap_or_else(|_| path.to_owned())), series)
}

pub fn identity_of(scan: &Scan) -> Identity {
    identity(scan.details().path.as_deref(), scan.details().open_series)
}
