//! Tells whether a file is still the one whose header was read.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::SystemTime;

use crate::scan::{ErrorKind, Fault};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    modified: Option<SystemTime>,
    /// The inode and when it last changed, which a copy that keeps the times cannot forge.
    #[cfg(unix)]
    identity: (u64, i64, i64),
}

impl Stamp {
    pub fn new(found: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: found.len(),
            modified: found.modified().ok(),
            #[cfg(unix)]
            identity: (found.ino(), found.ctime(), found.ctime_nsec()),
        }
    }

    pub fn of(path: &Path) -> Result<Self, Fault> {
        Ok(Self::new(&fs::metadata(path)?))
    }

    pub fn check(self, path: &Path) -> Result<(), Fault> {
        match Self::of(path) == Ok(self) {
            true => Ok(()),
            false => Err(Fault::new(ErrorKind::Changed, "has changed or gone since it was opened")),
        }
    }

    /// What was read from the file, unless that has changed by now.
    pub fn vouch_for<T>(self, path: &Path, outcome: Result<T, Fault>) -> Result<T, Fault> {
        self.check(path).and(outcome)
    }
}
