//! What a reader is asked for, and how it says how far it has come.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::scan::Adjustments;

/// What the user said about a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LoadOptions {
    /// Of a CSV volume.
    pub shape: Option<[usize; 3]>,
    /// In a DICOM folder.
    pub series: Option<usize>,
    pub adjustments: Adjustments,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub path: &'a Path,
    pub options: LoadOptions,
    pub progress: &'a Progress,
}

/// How far the current stage of some work has come.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    pub fn begin(&self, total: usize) {
        self.done.store(0, Relaxed);
        self.total.store(total as u64, Relaxed);
    }

    pub fn advance(&self, amount: usize) {
        self.done.fetch_add(amount as u64, Relaxed);
    }

    /// `None` until a stage has begun.
    pub fn percent(&self) -> Option<u64> {
        let percent = (100 * self.done.load(Relaxed)).checked_div(self.total.load(Relaxed))?;
        Some(percent.min(100))
    }
}
