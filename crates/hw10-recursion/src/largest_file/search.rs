//! The recursion of `plain_largest_file` on every core, for any number of files.

use std::cmp::Reverse;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::fork_join::Cores;
use super::found::{LargestFiles, SizedFile, Unreadable};

/// The entries of a huge folder are shared out this many at a time. The system lists about a thousand
/// at once, and with fewer the other threads would wait for that.
const BATCH: usize = 2048;

pub(super) struct Search<'a> {
    pub count: usize,
    pub skip: &'a (dyn Fn(&Path) -> bool + Sync),
    pub cores: &'a Cores,
}

impl Search<'_> {
    /// The largest of the folder's own files and of the largest in each of its subfolders.
    pub fn largest_in(&self, folder: &Path) -> LargestFiles {
        let (own, subfolders) = self.list(folder);
        let below = self.cores.map(subfolders.iter(), |subfolder| self.largest_in(subfolder));
        self.largest_of(own.into_iter().chain(below))
    }

    fn largest_of(&self, parts: impl Iterator<Item = LargestFiles>) -> LargestFiles {
        let mut all = LargestFiles::default();
        for part in parts {
            all.files.extend(part.files);
            all.unreadable.extend(part.unreadable);
        }
        all.files.sort_by(|a, b| (Reverse(a.bytes), &a.path).cmp(&(Reverse(b.bytes), &b.path)));
        all.files.truncate(self.count);
        all.unreadable.sort_by(|a, b| a.path.cmp(&b.path));
        all
    }

    /// The largest files of each batch of the folder, and its subfolders. The folder is closed
    /// before those are opened, so depth costs no handles.
    fn list(&self, folder: &Path) -> (Vec<LargestFiles>, Vec<PathBuf>) {
        let mut failures = LargestFiles::default();
        let entries = failures.readable(fs::read_dir(folder), || folder.to_owned());
        let batches = (entries.into_iter().flatten())
            .map_while(|entry| failures.readable(entry, || folder.to_owned()))
            .fuse()
            .batching(|rest| Some(rest.take(BATCH).collect_vec()).filter(|some| !some.is_empty()));
        let (mut found, subfolders): (Vec<_>, Vec<_>) =
            self.cores.map(batches, |batch| self.measure(&batch)).into_iter().unzip();
        found.push(failures);
        (found, subfolders.into_iter().flatten().filter(|path| !(self.skip)(path)).collect())
    }

    /// The largest files among `entries`, and the folders.
    fn measure(&self, entries: &[DirEntry]) -> (LargestFiles, Vec<PathBuf>) {
        let (mut found, mut folders, mut sizes) = (LargestFiles::default(), Vec::new(), Vec::new());
        for entry in entries {
            // The type comes with the listing, so this is no `stat`.
            let Some(kind) = found.readable(entry.file_type(), || entry.path()) else { continue };
            if kind.is_dir() {
                folders.push(entry.path());
            } else if kind.is_file() {
                // This looks the name up in the open folder, which is quicker than a whole path.
                let metadata = found.readable(entry.metadata(), || entry.path());
                sizes.extend(metadata.map(|metadata| (metadata.len(), entry)));
            }
        }
        let largest = sizes.iter().k_smallest_by(self.count.min(BATCH), |a, b| {
            b.0.cmp(&a.0).then_with(|| a.1.file_name().cmp(&b.1.file_name()))
        });
        found.files =
            largest.map(|&(bytes, file)| SizedFile { path: file.path(), bytes }).collect();
        (found, folders)
    }
}

impl LargestFiles {
    /// Notes a failure, unless the thing has simply gone.
    fn readable<T>(&mut self, result: io::Result<T>, path: impl FnOnce() -> PathBuf) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => self.unreadable.push(Unreadable { path: path(), error }),
        }
        None
    }
}
