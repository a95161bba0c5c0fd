//! How far some work has come, over all its stages, and whether it is still wanted.

use std::io;
use std::sync::{Mutex, MutexGuard};

use super::error::{ErrorKind, Fault};
use super::locking::lock;

#[derive(Default)]
pub struct Progress(Mutex<Stage>);

#[derive(Default)]
struct Stage {
    /// The shares of the whole that are done at its start and at its end.
    span: [f64; 2],
    done: usize,
    total: usize,
    to_come: usize,
    is_cancelled: bool,
}

impl Progress {
    /// So many stages are still to begin, and they share what is left alike.
    pub fn expect(&self, stages: usize) {
        self.stage().to_come = stages;
    }

    /// Begins the next stage, which has `total` steps.
    pub fn begin(&self, total: usize) {
        self.begin_part(total, 1.0);
        let mut stage = self.stage();
        stage.to_come = stage.to_come.saturating_sub(1);
    }

    /// Begins some work that takes about this share of the next stage.
    pub fn begin_part(&self, total: usize, share: f64) {
        let mut stage = self.stage();
        let start = stage.span[1];
        let end = start + (1.0 - start) * share / stage.to_come.max(1) as f64;
        *stage = Stage { span: [start, end], done: 0, total, ..*stage };
    }

    pub fn advance(&self, steps: usize) {
        self.stage().done += steps;
    }

    /// `None` until a stage has begun. It is never 100, as only the work's end shows that.
    pub fn percent(&self) -> Option<u64> {
        let Stage { span: [start, end], done, total, .. } = *self.stage();
        let share = start + (end - start) * done.min(total) as f64 / total as f64;
        (total > 0).then_some(((100.0 * share) as u64).min(99))
    }

    pub fn cancel(&self) {
        self.stage().is_cancelled = true;
    }

    /// Fails once the work is no longer wanted.
    pub fn go_on(&self) -> Result<(), Fault> {
        match self.stage().is_cancelled {
            true => Err(Fault::new(ErrorKind::Io(io::ErrorKind::Interrupted), "was left unread")),
            false => Ok(()),
        }
    }

    fn stage(&self) -> MutexGuard<'_, Stage> {
        lock(&self.0)
    }
}
