//! The other scans that the window can switch to, which are loaded on threads of their own.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::figure::Layer;
use crate::scan::Error;

/// Loads a subject's layers, with the base from the given series if there is one.
pub type Loader = Arc<dyn Fn(usize, Option<usize>) -> Result<Vec<Layer>, Error> + Send + Sync>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    loads: HashMap<Choice, JoinHandle<Result<Vec<Layer>, Error>>>,
    direction: isize,
}

impl Subjects {
    /// `first` is the subject that is already shown.
    pub fn new(count: usize, first: usize, loader: Loader) -> Self {
        let choice = Choice { subject: first, series: None };
        Self { count, loader, choice, is_waiting: false, loads: HashMap::new(), direction: 1 }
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
    pub fn poll(&mut self) -> Option<Result<Vec<Layer>, Error>> {
        if self.is_waiting && self.loads.get(&self.choice).is_some_and(JoinHandle::is_finished) {
            self.is_waiting = false;
            return self.loads.remove(&self.choice)?.join().ok();
        }
        let wanted =
            if self.is_waiting { Some(self.choice) } else { self.subject_after(self.direction) };
        self.loads.retain(|&choice, load| Some(choice) == wanted || !load.is_finished());
        if let Some(choice) = wanted.filter(|_| self.loads.is_empty()) {
            let loader = Arc::clone(&self.loader);
            self.loads.insert(choice, thread::spawn(move || loader(choice.subject, choice.series)));
        }
        None
    }
}
