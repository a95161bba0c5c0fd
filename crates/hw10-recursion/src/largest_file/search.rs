//! The recursive walk. Each thread runs it, and hands part of its work over when another is idle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::{io, mem};

use itertools::Itertools;

use super::thread_pool::{self, ThreadPool};
use super::{LargestFiles, SizedFile, Unreadable};

/// The files of a huge folder are shared out this many at a time.
const BATCH: usize = 256;

enum Job {
    Folders(Vec<PathBuf>),
    Files(Vec<DirEntry>),
}

type Skip<'a> = &'a (dyn Fn(&Path) -> bool + Sync);

/// What one thread has found.
struct Search<'a> {
    pool: &'a ThreadPool<Job>,
    skip: Skip<'a>,
    count: usize,
    /// At most `count` files, with the least deserving on top.
    best: BinaryHeap<(Reverse<u64>, PathBuf)>,
    unreadable: Vec<Unreadable>,
}

pub(super) fn run(root: &Path, count: usize, skip: Skip) -> io::Result<LargestFiles> {
    let searches = thread_pool::run(Job::Folders(vec![root.to_owned()]), |pool| {
        let mut search =
            Search { pool, skip, count, best: BinaryHeap::new(), unreadable: Vec::new() };
        pool.serve(|job| match job {
            Job::Folders(folders) => search.search_folders(folders),
            Job::Files(files) => search.measure_all(&files),
        });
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

impl Search<'_> {
    /// Measures the files in each folder, and calls itself for that folder's subfolders.
    fn search_folders(&mut self, mut folders: Vec<PathBuf>) {
        while let Some(folder) = folders.pop() {
            if !folders.is_empty() && self.pool.has_idle_thread() {
                self.pool.submit(Job::Folders(folders.split_off(folders.len() / 2)));
            }
            let subfolders = self.list(&folder);
            self.search_folders(subfolders);
        }
    }

    /// Measures a folder's files and returns its subfolders. The folder is closed before those are
    /// opened, so depth costs no handles.
    fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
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
                let batch = mem::take(&mut files);
                if self.pool.has_room() {
                    self.pool.submit(Job::Files(batch));
                } else {
                    self.measure_all(&batch);
                }
            }
        }
        self.measure_all(&files);
        subfolders.retain(|subfolder| !(self.skip)(subfolder));
        subfolders
    }

    fn measure_all(&mut self, files: &[DirEntry]) {
        files.iter().for_each(|file| self.measure(file));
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
