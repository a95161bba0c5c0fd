//! The other scans that the window can switch to, which are loaded on threads of their own.

use std::sync::Arc;
use std::time::Duration;

use crate::figure::Layer;
use crate::scan::{Error, Progress};
use crate::ui::task::Task;

/// Loads a subject's layers, with the base from the given series if there is one.
pub type Loader = Arc<dyn Fn(usize, Option<usize>, &Progress) -> Loaded + Send + Sync>;
type Loaded = Result<Vec<Layer>, Error>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub subject: usize,
    pub series: Option<usize>,
}

pub struct Subjects {
    pub count: usize,
    loader: Loader,
    /// What was last asked for. It may still be loading, or have failed.
    pub choice: Choice,
    pub is_waiting: bool,
    /// It has no choice once it is cancelled.
    load: Option<(Option<Choice>, Task<Loaded>)>,
    direction: isize,
}

impl Subjects {
    /// `first` is the subject that is already shown.
    pub fn new(count: usize, first: usize, loader: Loader) -> Self {
        let choice = Choice { subject: first, series: None };
        Self { count, loader, choice, is_waiting: false, load: None, direction: 1 }
    }

    pub fn move_by(&mut self, step: isize) {
        if let Some(next) = self.subject_after(step) {
            self.direction = step;
            self.choose(next);
        }
    }

    pub fn choose(&mut self, choice: Choice) {
        self.choice = choice;
        self.is_waiting = true;
    }

    fn subject_after(&self, step: isize) -> Option<Choice> {
        let subject =
            self.choice.subject.checked_add_signed(step).filter(|&subject| subject < self.count)?;
        Some(Choice { subject, series: None })
    }

    /// The chosen layers, once they are loaded. Meanwhile, and afterwards, it keeps one load going:
    /// the chosen one, or else that of the subject who is likely to be next.
    pub fn poll(&mut self) -> Option<Loaded> {
        let wanted =
            if self.is_waiting { Some(self.choice) } else { self.subject_after(self.direction) };
        let Some((choice, task)) = &mut self.load else {
            let (choice, loader) = (wanted?, Arc::clone(&self.loader));
            let task = Task::start(move |progress| loader(choice.subject, choice.series, progress));
            self.load = Some((wanted, task));
            return None;
        };
        if *choice != wanted {
            // It is left to end before the next begins, so that two never take memory at once.
            *choice = None;
            task.progress().cancel();
        }
        let is_chosen = choice.is_some();
        if is_chosen && !self.is_waiting {
            return None;
        }
        let loaded = task.wait(Duration::ZERO)?;
        self.load = None;
        self.is_waiting &= !is_chosen;
        is_chosen.then_some(loaded)
    }

    /// How far the chosen scan has been read.
    pub fn percent(&self) -> Option<u64> {
        self.load.as_ref().filter(|(choice, _)| choice.is_some())?.1.progress().percent()
    }
}
