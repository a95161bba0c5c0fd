//! The recursive walk. Each thread runs it, and offers part of its work whenever another may want it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::{io, mem};

use itertools::Itertools;

use super::crew::{self, Crew};
use super::{LargestFiles, SizedFile, Unreadable};

/// The files of a huge folder are shared out this many at a time.
const BATCH: usize = 256;

enum Job {
    Folder(PathBuf),
    Files(Vec<DirEntry>),
}

/// What one thread has found.
struct Search {
    count: usize,
    /// At most `count` files, with the least deserving on top.
    best: BinaryHeap<(Reverse<u64>, PathBuf)>,
    unreadable: Vec<Unreadable>,
}

pub(super) fn run(root: &Path, count: usize) -> io::Result<LargestFiles> {
    let searches = crew::run(Job::Folder(root.to_owned()), |crew| {
        let mut search = Search { count, best: BinaryHeap::new(), unreadable: Vec::new() };
        crew.serve(|job| search.work(job, crew));
        (search.best, search.unreadable)
    })?;
    let (best, unreadable): (Vec<_>, Vec<_>) = searches.into_iter().unzip();
    let files = best.into_iter().flatten().sorted().take(count);
    Ok(LargestFiles {
        files: files.map(|(Reverse(bytes), path)| SizedFile { path, bytes }).collect(),
        unreadable: unreadable
            .into_iter()
            .flatten()
            .sorted_by(|a, b| a.path.cmp(&b.path))
            .collect(),
    })
}

impl Search {
    /// Does `job`, and every job that it leads to that no other thread takes.
    fn work(&mut self, job: Job, crew: &Crew<Job>) {
        match job {
            Job::Files(files) => files.iter().for_each(|file| self.measure(file)),
            Job::Folder(folder) => {
                for subfolder in self.list(&folder, crew) {
                    self.share_or_work(Job::Folder(subfolder), crew);
                }
            }
        }
    }

    fn share_or_work(&mut self, job: Job, crew: &Crew<Job>) {
        if let Some(declined) = crew.offer(job) {
            self.work(declined, crew);
        }
    }

    /// Measures a folder's files and returns its subfolders. The folder is closed before those are
    /// opened, so depth costs no handles.
    fn list(&mut self, folder: &Path, crew: &Crew<Job>) -> Vec<PathBuf> {
        let (mut subfolders, mut files) = (Vec::new(), Vec::new());
        let entries = self.readable(fs::read_dir(folder), || folder.to_owned());
        for entry in entries.into_iter().flatten() {
            let Some(entry) = self.readable(entry, || folder.to_owned()) else { break };
            // The type comes with the listing, so this is no `stat`.
            match self.readable(entry.file_type(), || entry.path()) {
                Some(kind) if kind.is_dir() => subfolders.push(entry.path()),
                Some(kind) if kind.is_file() => files.push(entry),
                _ => {}
            }
            if files.len() == BATCH {
                self.share_or_work(Job::Files(mem::take(&mut files)), crew);
            }
        }
        self.work(Job::Files(files), crew);
        subfolders
    }

    fn measure(&mut self, file: &DirEntry) {
        // This looks the name up in the open folder, which is quicker than following a whole path.
        let Some(metadata) = self.readable(file.metadata(), || file.path()) else { return };
        let size = Reverse(metadata.len());
        if self.best.len() < self.count || self.best.peek().is_some_and(|worst| size <= worst.0) {
            self.best.push((size, file.path()));
            if self.best.len() > self.count {
                self.best.pop();
            }
        }
    }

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
