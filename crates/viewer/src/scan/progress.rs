//! How far some work has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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
